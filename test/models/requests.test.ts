import { once } from 'node:events'
import { createServer } from 'node:http'
import Anthropic from '@anthropic-ai/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { useRunwire } from '../support/runwire.ts'
import { apiKey, rawOf } from '../support/stand-in/stand-in.ts'

const runwire = useRunwire({
  env: { ANTHROPIC_CUSTOM_HEADERS: 'X-Team: billing\r\nAuthorization: Bearer gateway-secret' },
})
const { api } = runwire

test("Anthropic is sent the version that its SDK sends, and the operator's headers", async () => {
  const { agentId, model } = await runwire.agent()
  await api.turn({ agentId })
  const official = new Anthropic({ apiKey, baseURL: runwire.standIn.url })
  await official.messages.stream(model.requests[0]).finalMessage()
  const [ours, theirs] = model.requests.map((request) => rawOf.get(request).headers)
  expect(ours).toMatchObject({ 'anthropic-version': theirs['anthropic-version'].toString(), 'x-team': 'billing' })
})

test('a call follows a redirect that keeps its body, drops its bearer token for another server, and ends a loop', async () => {
  let target = runwire.standIn.url
  const gateway = createServer(({ url }, response) => response.writeHead(308, { location: target + url }).end())
  await once(gateway.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void gateway.close().closeAllConnections())
  await runwire.restart({ ANTHROPIC_BASE_URL: `http://127.0.0.1:${gateway.address().port}` })
  const { agentId, model } = await runwire.agent(['Moved'])
  expect((await api.turn({ agentId })).result).toBe('Moved')
  expect(rawOf.get(model.requests[0]).headers).not.toHaveProperty('authorization')
  target = ''
  expect((await api.turn({ agentId })).error.message).toContain('answered 308')
})
