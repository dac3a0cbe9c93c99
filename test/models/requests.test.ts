import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { brotliCompressSync, gzipSync } from 'node:zlib'
import Anthropic from '@anthropic-ai/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { useRunwire } from '../support/runwire.ts'
import { apiKey, rawOf } from '../support/stand-in/stand-in.ts'

const runwire = useRunwire({
  env: { ANTHROPIC_CUSTOM_HEADERS: 'X-Team: billing\r\nAuthorization: Bearer gateway-secret' },
})
const { api } = runwire

async function throughGateway(handle) {
  const gateway = createServer(handle)
  await once(gateway.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void gateway.close().closeAllConnections())
  await runwire.restart({ ANTHROPIC_BASE_URL: `http://127.0.0.1:${gateway.address().port}` })
}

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
  await throughGateway(({ url }, response) => response.writeHead(308, { location: target + url }).end())
  const { agentId, model } = await runwire.agent(['Moved'])
  expect((await api.turn({ agentId })).result).toBe('Moved')
  expect(rawOf.get(model.requests[0]).headers).not.toHaveProperty('authorization')
  target = ''
  expect((await api.turn({ agentId })).error.message).toContain('answered 308')
})

test('an answer or a refusal that a gateway compresses, or begins with a BOM, reads the same', async () => {
  let form
  await throughGateway(async (request, response) => {
    const { url, method } = request
    const body = (await text(request)) || undefined
    const answer = await fetch(runwire.standIn.url + url, { method, body, headers: { 'x-api-key': apiKey } })
    const [encoding, encode] = form
    response.writeHead(answer.status, { 'Content-Encoding': encoding }).end(encode(await answer.text()))
  })
  const withBom = (body) => `\uFEFF${body}`
  for (form of [
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
    ['identity', withBom],
  ]) {
    const { agentId } = await runwire.agent(['Tea 🍵', (reply) => reply.refuse(400, 'No more')])
    const { id, result } = await api.turn({ agentId })
    expect([result, await api.read('task', id, 'usage { inputTokens }')]).toEqual([
      'Tea 🍵',
      { usage: { inputTokens: 10 } },
    ])
    expect((await api.turn({ agentId })).error.message).toMatch(/400: No more$/)
  }
})
