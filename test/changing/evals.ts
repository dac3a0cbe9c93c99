import { writeFileSync } from 'node:fs'
import { describe, expect, onTestFinished, test } from 'vitest'
import { codeOf, createTenant, openFeed } from '../access/support/tenant.ts'
import { startHttpServer } from '../mcp/support/http-server.ts'
import { startBackend } from '../support/backend.ts'
import { byHand, calling } from '../support/replies.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { deliveriesOf, startReceiver } from '../webhooks/support/receiver.ts'
import { api, effects, mcpConfig, runwire } from './server.ts'
import { createCase, draft, finished, linesOf, publishedId, runEval, startEval } from './support.ts'

const verdict = (holds, reason = 'Because.') => JSON.stringify({ statement1: { reason, holds } })
const notRun = expect.stringMatching(/^Not run: this is a test/)

describe('an eval', () => {
  test('changes nothing outside, with every kind of tool, and replays what was recorded', async () => {
    const tenant = await createTenant(runwire)
    const { owner } = tenant
    const remote = await startHttpServer()
    const hooks = await (await startReceiver()).register(owner)
    onTestFinished(() => [remote, hooks].forEach((one) => void one.close()))
    writeFileSync(mcpConfig, JSON.stringify({ mcpServers: { far: { url: remote.url, workspaces: '*' } } }))
    await api.gql('mutation { reloadMcp { servers } }')
    const backend = await startBackend(owner, (response) => response.end('Shipped'))
    const helper = await tenant.agent()
    await owner.mutate('loadKnowledge', { files: [{ path: 'walrus.md', content: 'A walrus has tusks.' }] }, 'created')
    const everyKind = (word) => [
      ['refund', { order: word }],
      ['look', { at: word }],
      [backend.name, { word }],
      ['mcp__far__echo', { message: word }],
      ['save_knowledge', { key: word, content: 'Saved' }],
      ['remember', { text: word }],
      ['delegate', { agent: helper.agentId, prompt: word }],
      ['pick', { word }],
    ]
    const { agentId, model } = await tenant.agent([calling(...everyKind('old'))], {
      tools: ['*', 'remember'],
      writePolicy: 'ALLOW',
    })
    const sessionId = await owner.createSession({
      agentId,
      clientTools: [{ name: 'pick', description: 'Picks.', inputSchema: { type: 'object' } }],
    })
    const source = await owner.turn({ sessionId })
    await owner.submit((await owner.messages(sessionId)).find(({ toolName }) => toolName === 'pick').id, {
      output: 'Red',
    })
    await owner.followTask(source.id).all()
    await expect
      .poll(async () => (await deliveriesOf(owner, hooks)).filter(({ topic }) => topic === 'TASK_COMPLETED').length)
      .toBe(2)
    await createCase(owner, { agentId, taskId: source.id, checks: [{ callsTool: 'refund' }] })
    const versionId = await draft(owner, agentId, {
      writePolicy: 'ASK',
      toolPolicies: [{ tools: '*', policy: 'ASK', approver: 'STAFF' }],
      runtimeConfig: { webSearch: true },
    })

    const outside = async () => [
      [...effects],
      backend.requests.length,
      remote.requests.filter(({ method }) => method === 'tools/call').length,
      helper.model.requests.length,
      (await deliveriesOf(owner, hooks)).length,
      await owner.raw(`{ knowledgeDocs { nodes { updatedAt } } memories { nodes { text } } sessions { totalCount } tasks { totalCount }
        approvalRequests { totalCount } searchTasks(query: "Hello") { id } searchMessages(query: "Hello") { message { id } } }`),
    ]
    const before = await outside()
    const memoryId = (await owner.gql('{ memories { nodes { id } } }')).nodes[0].id
    await owner.updateAgent(agentId, { tools: ['*', 'remember', 'forget'] })
    const feed = await openFeed(runwire, tenant, owner)
    model.add(calling(...everyKind('old'), ...everyKind('new'), ['search_knowledge', { query: 'walrus' }]))
    const { results, passed, usage } = await runEval(owner, versionId)
    const recorded = await owner.results(sessionId)
    const replayed = await owner.results(results[0].task.session.id)
    expect(replayed.slice(8)).toEqual([...Array(8).fill(notRun), expect.stringContaining('tusks')])
    expect(new Set(replayed.slice(0, 8))).toEqual(new Set(recorded))
    expect([passed, usage.inputTokens]).toEqual([1, 20])
    expect(JSON.stringify(model.requests.at(-1).tools)).not.toContain('web_search')

    model.add(calling(['forget', { id: memoryId }]))
    expect(
      await owner.results((await runEval(owner, await publishedId(owner, agentId))).results[0].task.session.id),
    ).toEqual([notRun])
    expect(await outside()).toEqual(before)
    expect(feed.events.filter(({ type }) => type !== 'AGENT')).toEqual([])
    expect(await codeOf(owner.send({ sessionId: results[0].task.session.id }))).toBe('CONFLICT')
    writeFileSync(mcpConfig, '{"mcpServers":{}}')
    await api.gql('mutation { reloadMcp { servers } }')
  })

  test("asks as the bad answer was asked, with its end user's rights, though they have regenerated it and signed out", async () => {
    const tenant = await createTenant(runwire)
    const { owner } = tenant
    for (const group of ['ours', 'theirs'])
      await owner.mutate(
        'loadKnowledge',
        { groups: [group], files: [{ path: `${group}.md`, content: `The walrus of ${group}.` }] },
        'created',
      )
    const looks = [calling(['look']), calling(['look'])]
    const { agentId, model } = await tenant.agent(['Hi.', ...looks, 'Bad.', 'Regenerated.'], {
      tools: ['look', 'search_knowledge'],
    })
    const customer = await tenant.endUser({ agentIds: [agentId], groups: ['ours'] })
    const { session } = await customer.turn({ agentId })
    const bad = await customer.turn({
      sessionId: session.id,
      text: 'Tell me of the walrus',
      pageContext: 'The zoo page',
    })
    const asked = model.requests[1]
    await customer.settled((await customer.retry(bad.id)).id)
    await createCase(owner, {
      agentId,
      taskId: bad.id,
      checks: [{ contains: 'GOOD' }, { lacks: 'sorry' }, { avoidsTool: 'lo*' }, { callsTool: 'refund' }],
    })
    await customer.remove('deleteSession', session.id)
    await owner.remove('revokeToken', customer.tokenId)
    await owner.updateAgent(agentId, { paused: true })

    const calls = model.requests.length
    model.add(...looks, calling(['look'], ['search_knowledge', { query: 'walrus' }]), 'Good, sorry.')
    const { results } = await runEval(owner, await publishedId(owner, agentId))
    expect(model.requests[calls]).toEqual(asked)
    const [first, second, third, found] = await owner.results(results[0].task.session.id)
    expect([first, second, [third, found].sort()]).toEqual([
      'Look 1',
      'Look 2',
      ['Look 2', expect.stringMatching(/^(?!.*theirs).*ours/)],
    ])
    expect(results[0]).toMatchObject({
      passed: false,
      error: null,
      failures: ['The answer contains "sorry".', 'The agent called lo*.', 'The agent did not call refund.'],
    })
  })

  test('tells a judge or an agent that fails from a pass and from a failure', async () => {
    const { agentId, model } = await runwire.agent([], { instructions: 'Secret sauce' })
    const judge = runwire.standIn.script()
    model.fallback = (reply, request) =>
      linesOf(request)[0].endsWith('down') ? reply.refuse(403, 'No') : reply.text('An answer.')
    const byStatement = { holds: verdict(true), fails: verdict(false, 'It is curt.'), rambles: 'Looks fine to me!' }
    judge.fallback = (reply, { messages }) => {
      const text = byStatement[JSON.parse(messages[0].content.at(-1).text).statements.statement1]
      return text ? reply.text(text) : reply.refuse(401, 'Bad key')
    }
    for (const word of ['holds', 'fails', 'rambles', 'breaks', 'down'])
      await createCase(api, { agentId, prompt: word, checks: [{ rubric: word }] })
    const outcome = await runEval(api, await publishedId(api, agentId), { judgeModel: judge.id })
    expect(outcome).toMatchObject({ finished: true, passed: 1, failed: 1, errored: 3 })
    expect(outcome.results).toMatchObject([
      { passed: true, error: null, failures: [] },
      { passed: false, error: null, failures: ['"fails" does not hold: It is curt.'] },
      { passed: null, error: expect.stringMatching(/^The judge, \S+, failed. INVALID_OUTPUT.*another judge/) },
      { passed: null, error: expect.stringMatching(/^The judge, \S+, failed. PROVIDER_ERROR/) },
      { passed: null, error: expect.stringMatching(/^The agent gave no answer. PROVIDER_ERROR/) },
    ])
    expect(JSON.stringify(judge.requests)).not.toMatch(/Secret sauce|"tools"/)
  })

  test('runs four cases at once beside chat and background work, outlasts a restart, and can be stopped', async () => {
    const { agentId, model } = await runwire.agent(Array(4).fill(stalling()))
    const ids = []
    for (let count = 0; count < 6; count++) ids.push(await createCase(api, { agentId, prompt: 'Hi' }))
    const agentVersionId = await publishedId(api, agentId)
    const id = await startEval(api, { agentVersionId })
    await expect.poll(() => model.requests.length).toBe(4)
    const others = [await api.turn({ agentId }), await api.createTask({ agentId, waitSeconds: 50 })]
    expect([...others.map(({ status }) => status), model.requests.length]).toEqual(['COMPLETED', 'COMPLETED', 6])
    await api.remove('deleteEvalCase', ids[5])
    await runwire.restart()
    expect(await finished(api, id)).toMatchObject({ finished: true, passed: 5, errored: 1 })

    const reply = byHand()
    model.add(reply)
    const stopped = await startEval(api, { agentVersionId, caseIds: [ids[0]] })
    const { closed } = await reply.begun
    await api.gql(`mutation { stopEval(id: "${stopped}") { __typename } }`)
    await closed
    expect((await finished(api, stopped)).results).toMatchObject([{ passed: null, error: 'The eval was stopped.' }])
  })

  test('is refused where it could not run or could not fail', async () => {
    const agentId = await api.createAgent()
    const agentVersionId = await publishedId(api, agentId)
    const runtimeId = (await api.mutate('createRuntime', { name: 'Laptop' }, 'runtime { id }')).runtime.id
    const attempts = [
      () => startEval(api, { agentVersionId }),
      () => createCase(api, { agentId, prompt: 'Hi', checks: [] }),
      () => createCase(api, { agentId, prompt: 'Hi', checks: [{ contains: 'a', lacks: 'b' }] }),
      () => createCase(api, { agentId }),
      () => createCase(api, { agentId, taskId: 'tsk_none' }),
      () => createCase(api, { agentId, prompt: 'Hi' }),
      () => api.updateAgent(agentId, { runtimeId }).then(() => startEval(api, { agentVersionId })),
    ]
    const codes = []
    for (const attempt of attempts) codes.push(await codeOf(attempt()))
    expect(codes).toEqual(['CONFLICT', ...Array(3).fill('BAD_USER_INPUT'), 'NOT_FOUND', 'ok', 'BAD_USER_INPUT'])
  })
})
