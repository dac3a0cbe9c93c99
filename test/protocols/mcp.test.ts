import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { describe, expect, onTestFinished, test } from 'vitest'
import { byHand, calling } from '../support/replies.ts'
import { scratchDir } from '../support/store.ts'
import { headersOf, mcp, post } from './support/clients.ts'
import { heardBy, useProtocols } from './support/server.ts'

const { api, agent, endUser, tasksOf, paid } = useProtocols()

describe.each([
  ['2025', undefined],
  ['2026', '2026-07-28'],
])('in the revision of %s', (year, revision) => {
  test('an agent is a tool that keeps a session, and whose failure is an error result', async () => {
    const { model } = await agent(['One', 'Two', (reply) => reply.refuse(400, 'No')], { name: `Café ${year}` })
    const host = await mcp(api, revision)
    const name = `ask_cafe_${year}`
    expect((await host.listTools()).tools.map((tool) => tool.name)).toContain(name)
    const { sessionId } = (await host.call(name, { message: '1' })).structuredContent
    expect((await host.call(name, { message: '2', sessionId })).content[0].text).toBe('Two')
    expect(heardBy(model)).toEqual(['user: 1', 'assistant: One', 'user: 2'])
    for (const input of [{ message: '3' }, { message: ' ' }, { message: '4', sessionId: 'nope' }, {}])
      expect((await host.call(name, input)).isError).toBe(true)
  })

  test('cancelling the call cancels its task', async () => {
    const reply = byHand()
    const { agentId } = await agent([reply], { name: `Slow ${year}` })
    const leaving = new AbortController()
    ;(await mcp(api, revision)).call(`ask_slow_${year}`, { message: 'Hi' }, { signal: leaving.signal }).catch(() => {})
    const { closed } = await reply.begun
    leaving.abort()
    await closed
    expect(await tasksOf(agentId)).toMatchObject([{ status: 'CANCELLED' }])
  })
})

test('a task that waits or takes long is polled, and no tool approves', async () => {
  const { agentId } = await agent([calling(['pay']), 'Paid'], { name: 'Clerk' })
  const host = await mcp(await endUser(agentId, { canApprove: true }))
  expect((await host.listTools()).tools.map(({ name }) => name)).toEqual(['ask_clerk', 'get_task', 'cancel_task'])
  const { taskId } = (await host.call('ask_clerk', { message: 'Pay', waitSeconds: 0 })).structuredContent
  expect([(await host.call('get_task', { taskId })).structuredContent.status, paid]).toEqual(['WAITING', []])
  await api.decide((await tasksOf(agentId))[0].pendingToolUses[0].id, true)
  expect((await host.call('get_task', { taskId })).content[0].text).toBe('Paid')
  const other = await mcp(await endUser(agentId, { id: 'other' }))
  for (const name of ['get_task', 'cancel_task'])
    expect((await other.call(name, { taskId })).content[0].text).toContain('NOT_FOUND')
})

test('members search the knowledge', async () => {
  await api.mutate(
    'loadKnowledge',
    { files: [{ path: 'returns.md', content: '# Returns\nMugs go back within 30 days.' }] },
    '__typename',
  )
  expect((await (await mcp(api)).call('search_knowledge', { query: 'mugs' })).content[0].text).toContain('30 days')
})

test('a page of another origin, and a caller with no token, are refused', async () => {
  const ping = { jsonrpc: '2.0', id: 1, method: 'ping' }
  const accept = 'application/json, text/event-stream'
  const statusOf = async (caller, origin) => (await post(caller, '/mcp', ping, { accept, origin })).status
  expect([
    await statusOf(api, 'https://shop.example'),
    await statusOf(api, 'https://other.example'),
    await statusOf(api.as('wrong'), api.url),
  ]).toEqual([200, 403, 401])
})

/** The suite's other scenarios call tools, prompts and resources that only its own example server has. */
test.for(['server-initialize', 'ping', 'tools-list', 'server-sse-multiple-streams', 'dns-rebinding-protection'])(
  "the official conformance suite's scenario %s passes",
  async (scenario, { skip }) => {
    skip(Number.parseInt(process.versions.node, 10) < 22, 'The conformance suite needs Node 22 or later.')
    // The suite cannot send a token. Its own origin is the proxy's, which stands for the server's.
    const proxy = createServer((incoming, response) => {
      const headers = { ...incoming.headers, ...headersOf(api) }
      if (headers.origin === own) headers.origin = api.url
      const onward = request(api.url + incoming.url, { method: incoming.method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      )
      incoming.pipe(onward.on('error', () => response.destroy()))
    })
    await once(proxy.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void proxy.close().closeAllConnections())
    const own = `http://127.0.0.1:${proxy.address().port}`
    const suite = fileURLToPath(
      new URL('../../node_modules/@modelcontextprotocol/conformance/dist/index.js', import.meta.url),
    )
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [suite, 'server', '--url', `${own}/mcp`, '--scenario', scenario],
      { cwd: scratchDir() },
    )
    expect(stdout).toMatch(/Passed: [1-9]\d*\/\d+, 0 failed/)
  },
)
