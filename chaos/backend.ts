import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

/** `refund` answers when it is done. `ship` answers 202, and calls back. */
export const httpTools = ['refund', 'ship']

/** A team's backend that acts once for each Idempotency-Key, and now and then loses an answer. */
export async function startBackend({ cluster, history, random: randomFor, count }) {
  const effects = new Map()

  /** The URL names the node that made the call, which may be gone. Any node takes it. */
  async function callBack(random, callbackUrl, output) {
    for (const { pathname } = new URL(callbackUrl); ; await sleep(200)) {
      const request = { method: 'POST', body: JSON.stringify({ output }), signal: AbortSignal.timeout(3000) }
      const response = await fetch((await cluster.anyApi(random)).url + pathname, request).catch(() => undefined)
      if (response?.ok) return
      if (response && response.status !== 503) return history.crashes.push(`A callback got ${response.status}`)
    }
  }

  async function respond(request, response) {
    const { toolUseId, tool: toolName, input, callbackUrl } = await json(request)
    const key = request.headers['idempotency-key']
    const random = randomFor(`backend ${history.requests.push({ toolUseId, key })}`)
    if (effects.has(key)) count('repeated key')
    else {
      history.executions.push({ toolUseId, toolName })
      const effect = sleep(input.ms, `receipt ${toolUseId}`)
      effects.set(key, effect)
      if (toolName === 'ship') void effect.then((output) => callBack(random, callbackUrl, output))
      if (random.chance(0.2)) return random.chance(0.5) ? response.destroy() : response.writeHead(503).end()
    }
    if (toolName === 'refund') return response.end(await effects.get(key))
    await sleep(random.between(0, 300))
    response.writeHead(202).end()
  }

  const server = createServer((request, response) => respond(request, response).catch(() => response.destroy()))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return `http://127.0.0.1:${server.address().port}`
}
