import { describe, expect, test } from 'vitest'
import { codeOf, createTenant } from '../access/support/tenant.ts'
import { callBack, httpToolInput, startBackend } from '../support/backend.ts'
import { examplesIn } from '../support/docs.ts'
import { png } from '../support/images.ts'
import { freePort } from '../support/postgres-server.ts'
import { startProcess } from '../support/processes.ts'
import { calling } from '../support/replies.ts'
import { gate } from '../support/stand-in/stand-in.ts'
import { api, runwire } from './server.ts'

const answering =
  (status, body = '', headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(body)

async function send(name, { agent = {} } = {}) {
  const { agentId } = await runwire.agent([calling([name])], { tools: [name], writePolicy: 'ALLOW', ...agent })
  return api.send({ agentId })
}

const outcomeOf = async ({ session }) => (await api.messages(session.id)).findLast(({ toolUse }) => toolUse)

async function untilCompleted(task) {
  await api.followTask(task.id).until('TaskFinished')
  return outcomeOf(task)
}

describe('an HTTP tool', () => {
  test('is posted a signed call, with its exact arguments and who it is for', async () => {
    const tenant = await createTenant(runwire)
    const backend = await startBackend(tenant.owner, answering(200, '{"refunded":true}'))
    const calls = calling([backend.name, '{"order":7300000000000000123,"note":"é"}'])
    const { agentId } = await tenant.agent([calls], { tools: ['remote_*'], writePolicy: 'ALLOW' })
    const customer = await tenant.endUser({ id: 'c-1', agentIds: [agentId], groups: ['acme'] })
    const task = await customer.turn({ agentId })
    const { output, toolUse } = await outcomeOf(task)
    expect(output).toBe('{"refunded":true}')
    expect(await backend.payload()).toEqual({
      toolUseId: toolUse.id,
      tool: backend.name,
      input: { order: expect.any(Number), note: 'é' },
      workspaceId: tenant.id,
      agentId,
      sessionId: task.session.id,
      taskId: task.id,
      user: { id: (await customer.gql('{ viewer { id } }')).id, endUserId: 'c-1', groups: ['acme'] },
      callbackUrl: expect.stringContaining(`${api.url}/`),
    })
    expect(backend.requests).toMatchObject([
      { headers: { 'idempotency-key': toolUse.id }, body: expect.stringContaining('"order":7300000000000000123') },
    ])
    expect(await tenant.owner.gql('{ tools { name } }')).toContainEqual({ name: backend.name })
    expect(await api.gql('{ tools { name } }')).not.toContainEqual({ name: backend.name })
  })

  const silent = () => {}
  const dripping = (response) => response.writeHead(200).write('Half')
  const hangingUp = (response) => response.destroy()
  test.each([
    ['a refusal', answering(422, 'It has shipped.'), { idempotent: true }, /^It has shipped\.$/, 1],
    ['an empty refusal', answering(403), {}, /answered 403/, 1],
    ['a failure', answering(500, 'db.internal:5432'), {}, /^Outcome unknown: .* answered 500\. It may/, 1],
    ['a 429', answering(429), {}, /^Outcome unknown/, 1],
    ['a hang-up', hangingUp, {}, /^Outcome unknown/, 1],
    ['silence', silent, { timeoutSeconds: 1 }, /^Outcome unknown: .*within 1 s/, 1],
    ['half an answer', dripping, { timeoutSeconds: 1 }, /^Outcome unknown: .*No whole answer/, 1],
    ['silence, twice', silent, { timeoutSeconds: 1, readOnly: true }, /^No result: .*within 1 s/, 2],
    ['a redirect', answering(307, '', { location: '/else' }), { idempotent: true }, /redirects are not followed/, 1],
    ['a huge answer', answering(200, 'x'.repeat(5e6)), {}, /succeeded with 200.*RUNWIRE_MAX_TOOL_OUTPUT_BYTES/, 1],
    ['a long wait', answering(503, '', { 'retry-after': '3600' }), { idempotent: true }, /^Outcome unknown/, 1],
    ['failure after failure', answering(503), { idempotent: true }, /^Outcome unknown: .*503/, 5],
  ])('gives a clear error for %s', async (_what, answer, settings, error, tries) => {
    const backend = await startBackend(api, answer, settings)
    expect((await untilCompleted(await send(backend.name))).error).toMatch(error)
    expect(backend.requests).toHaveLength(tries)
  })

  test('that is idempotent is sent again with the same key and body, until it answers', async () => {
    const answers = [answering(503), hangingUp, answering(200, 'Done')]
    const backend = await startBackend(api, (response) => answers.shift()(response), { idempotent: true })
    expect((await untilCompleted(await send(backend.name))).output).toBe('Done')
    expect(new Set(backend.requests.map(({ headers, body }) => headers['idempotency-key'] + body)).size).toBe(1)
  })

  test('that nothing listens for has not run, and an image is shown to the model', async () => {
    await api.mutate('createHttpTool', httpToolInput('absent', `http://127.0.0.1:${await freePort()}`), 'secret')
    expect((await untilCompleted(await send('absent'))).error).toMatch(/^Not run: .*ECONNREFUSED\.$/)
    const backend = await startBackend(api, answering(200, png(3, 2), { 'content-type': 'image/png' }))
    const { agentId, model } = await runwire.agent([calling([backend.name])], { tools: ['*'], writePolicy: 'ALLOW' })
    await api.turn({ agentId })
    expect(JSON.stringify(model.requests[1].messages.at(-1))).toContain('"type":"image"')
  })

  test('whose endpoint hangs holds only so many workers', async () => {
    const hung = await startBackend(api, silent)
    const tasks = await Promise.all([1, 2, 3, 4].map(() => send(hung.name)))
    await hung.payload(2)
    const healthy = await startBackend(api, answering(200, 'Fine'))
    expect((await untilCompleted(await send(healthy.name))).output).toBe('Fine')
    expect((await Promise.race(tasks.map(untilCompleted))).error).toMatch(/^Not run: .*RUNWIRE_MAX_HTTP_TOOL_CALLS/)
    expect(hung.requests).toHaveLength(3)
    for (const { id } of tasks) await api.cancel(id)
    await expect.poll(() => hung.requests.every(({ response }) => response.destroyed)).toBe(true)
  })

  test('signs with both secrets after a rotation, and is gone once deleted', async () => {
    const backend = await startBackend(api, answering(204))
    const { secret } = await api.gql(`mutation { rotateSecret(id: "${backend.id}") { secret } }`)
    expect((await untilCompleted(await send(backend.name))).output).toBe('')
    expect(await backend.payload()).toEqual(await Object.assign(backend, { secret }).payload())
    await api.remove('deleteHttpTool', backend.id)
    expect((await untilCompleted(await send(backend.name))).error).toContain('There is no tool named')
  })

  test.each([
    [{ name: 'delegate' }, 'CONFLICT'],
    [{ name: 'mcp__x__y' }, 'BAD_USER_INPUT'],
    [{ inputSchema: { type: 'string' } }, 'BAD_USER_INPUT'],
    [{ url: 'http://localhost:1/' }, 'BAD_USER_INPUT'],
    [{ url: 'https://user:password@tools.invalid/' }, 'BAD_USER_INPUT'],
  ])('with %j is refused', async (input, code) => {
    expect(
      await codeOf(api.mutate('createHttpTool', httpToolInput('odd', 'https://tools.invalid/', input), 'secret')),
    ).toBe(code)
  })

  test('is never replaced by a client tool, even one that had its name first', async () => {
    const { agentId } = await runwire.agent([calling(['shared_name'])], {
      tools: ['shared_name'],
      writePolicy: 'ALLOW',
    })
    const clientTools = [{ name: 'shared_name', description: 'Mine.', inputSchema: { type: 'object' } }]
    const sessionId = await api.createSession({ agentId, clientTools })
    await startBackend(api, answering(200, 'From the backend'), { name: 'shared_name' })
    expect((await outcomeOf(await api.turn({ sessionId }))).output).toBe('From the backend')
    expect(await codeOf(api.createSession({ agentId, clientTools }))).toBe('BAD_USER_INPUT')
  })
})

describe('a call that is answered with 202', () => {
  test('waits with no worker, through a restart, and takes its first callback', async () => {
    const backend = await startBackend(api, answering(202))
    const task = await send(backend.name)
    expect(await api.settled(task.id, 'status pendingToolUses { status awaiting }')).toEqual({
      status: 'WAITING',
      pendingToolUses: [{ status: 'PENDING', awaiting: 'CALLBACK' }],
    })
    await expect.poll(() => api.metric('runwire_active_runs')).toBe(0)
    await runwire.restart({ PORT: new URL(api.url).port })

    const { callbackUrl, toolUseId } = await backend.payload()
    expect(await codeOf(api.submit(toolUseId, { output: 'Forged' }))).toBe('CONFLICT')
    const refused = [
      [`${callbackUrl}x`, { output: 'A' }],
      ...['{}', '[]', 'no', '{"output":1,"error":"a"}'].map((body) => [callbackUrl, body]),
    ]
    const statuses = await Promise.all(refused.map(async (request) => (await callBack(...request))[0]))
    expect(statuses).toEqual([404, 400, 400, 400, 400])
    expect(await callBack(callbackUrl, '{"output":{"id":7300000000000000123}}')).toEqual([200, { accepted: true }])
    expect(await callBack(callbackUrl, { error: 'Late' })).toEqual([200, { accepted: false }])
    expect((await untilCompleted(task)).output).toBe('{"id":7300000000000000123}')
    expect(backend.requests).toHaveLength(1)
  })

  test.each([202, 200, 500])('keeps a callback that comes before its endpoint answers %i', async (status) => {
    const calledBack = gate()
    const backend = await startBackend(api, (response) =>
      calledBack.opened.then(() => answering(status, 'Second')(response)),
    )
    const task = await send(backend.name)
    calledBack.open(await callBack((await backend.payload()).callbackUrl, { error: 'First' }))
    await untilCompleted(task)
    expect(await api.results(task.session.id)).toEqual(['First'])
  })

  test('is as the docs show it, and takes their callback', async () => {
    const backend = await startBackend(api, answering(202))
    const task = await send(backend.name)
    const call = await backend.payload()
    expect(Object.keys(call)).toEqual(Object.keys(JSON.parse(examplesIn('docs/http-tools.md', 'json')[0])))
    await startProcess(
      ['-c', ...examplesIn('docs/http-tools.md', 'sh')],
      { CALLBACK_URL: call.callbackUrl },
      { program: 'bash' },
    ).exited
    expect((await untilCompleted(task)).output).toBe('{"shipped":true}')
  })

  test('has an unknown outcome once the wait runs out, or its task is cancelled', async () => {
    const backend = await startBackend(api, answering(202))
    const timed = await send(backend.name, { agent: { inputTimeoutSeconds: 1 } })
    expect((await untilCompleted(timed)).error).toMatch(/^Outcome unknown: .*did not call back/)
    const cancelled = await api.settled((await send(backend.name)).id)
    await api.cancel(cancelled.id)
    expect((await outcomeOf(cancelled)).error).toMatch(/^Outcome unknown/)
    expect(await callBack((await backend.payload(1)).callbackUrl, { output: 'Late' })).toEqual([
      200,
      { accepted: false },
    ])
  })
})
