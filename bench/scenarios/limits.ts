import { setTimeout as sleep } from 'node:timers/promises'
import { bodyOf, requests, seed } from '../../test/limits/support/requests.ts'
import { inTurn, medians } from '../rounds.ts'
import { startRunwire } from '../subjects/runwire.ts'
import { printTable } from '../table.ts'

const rate = 100
const restMs = 300

export async function limits(lab) {
  const runwire = await startRunwire(lab)
  const { url, token } = runwire.api
  const seeded = await seed(runwire.api)
  const bystander = await runwire.connect()
  const sessionId = await runwire.createSession()
  // An hour's worth, which is cut short below.
  const order = { deltas: rate * 3600, rate }
  const reply = bystander.follow(sessionId)(order)
  const nextDelta = () =>
    Promise.race([
      reply.done,
      new Promise((resolve) => {
        reply.onDelta = resolve
      }),
    ])
  await Promise.all([nextDelta(), bystander.send(order, sessionId)])

  async function worstDelayDuring(work) {
    const from = reply.delays.length
    await Promise.all([work(), sleep(restMs)])
    await nextDelta()
    return Math.max(...reply.delays.slice(from))
  }

  async function measure(body) {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` }
    let refusalMs = 0
    const atRest = await worstDelayDuring(() => {})
    const meanwhile = await worstDelayDuring(async () => {
      const began = performance.now()
      const { errors } = await (await fetch(`${url}/graphql`, { method: 'POST', headers, body })).json()
      refusalMs = performance.now() - began
      if (errors?.[0].extensions.code !== 'LIMIT_EXCEEDED') throw new Error('A request was not refused for its size.')
    })
    return { refusalMs, atRest, meanwhile }
  }

  const results = []
  for (const [limit, { beyond }] of Object.entries(requests)) {
    for (const [shape, make] of Object.entries(beyond)) {
      // Encoding holds up this process, which also times the deltas, so those that it delayed are left out.
      const body = Buffer.from(bodyOf(make, seeded))
      await sleep(restMs)
      results.push({ label: `${limit}: ${shape}`, ...medians(await inTurn(lab.options.rounds, () => measure(body))) })
    }
  }
  const column = (name, figure) => ({ ...results.map((result) => result[figure]), name })
  const rows = (rest = {}) => results.map(({ label }, key) => ({ label, key, ...rest }))
  printTable('Time to refusal, the upload included', [column('ms', 'refusalMs')], rows({ most: 1000 }))
  printTable(
    `The worst delay of another client's stream of ${rate} deltas a second, ms`,
    [column('At rest', 'atRest'), column('Meanwhile', 'meanwhile')],
    rows(),
  )
}
