import { onTestFinished } from 'vitest'
import { startReceiver } from '../webhooks/support/receiver.ts'

export const httpToolInput = (name, url, rest = {}) => ({
  name,
  description: `The ${name} tool.`,
  inputSchema: { type: 'object' },
  url,
  ...rest,
})

let count = 0

/** A team's backend with one HTTP tool, for the length of a test. `answer` is as for a webhook's receiver. */
export async function startBackend(api, answer, input = {}) {
  const backend = await startReceiver(answer)
  onTestFinished(() => backend.close())
  const given = httpToolInput(`remote_${++count}`, backend.url, input)
  const { httpTool, secret } = await api.mutate('createHttpTool', given, 'httpTool { id } secret')
  return Object.assign(backend, { id: httpTool.id, name: given.name, secret })
}

/** Gives the status and the body of the answer. */
export async function callBack(url, body) {
  const response = await fetch(url, { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) })
  return [response.status, await response.json()]
}
