import { byHand } from '../support/replies.ts'
import { test } from './support/cluster.ts'
import { expectOutcome, ofType, toolResults } from './support/outcome.ts'

test('a locked session holds up no other run on its node', async ({ cluster, expect }) => {
  // With a time-out, a writer that did wait for the lock would be freed in the end.
  const { api } = await cluster.start('all', { RUNWIRE_QUERY_TIMEOUT_SECONDS: '3600' })
  const answer = byHand()
  const held = await cluster.ask(api, answer)
  const reply = await answer.begun
  const unlock = await cluster.lockSession(held.sessionId)
  reply.text('Held up')
  await expect.poll(() => api.metric('runwire_first_delta_seconds_count')).toBe(1)

  await expectOutcome(expect, api, await cluster.ask(api, 'Free'), { text: 'Free' })
  expect(ofType(await api.storedEvents(held.sessionId), 'TextDelta')).toEqual([])
  expect(ofType(held.stream.events, 'TextDelta')).toEqual([])
  await unlock()
  await held.stream.untilText('Held up')
  reply.end()
  await expectOutcome(expect, api, held, { text: 'Held up' })
})

test('a delta with a NUL fails neither its run nor the others of its batch', async ({ cluster, expect }) => {
  const { api } = await cluster.start()
  const answers = [byHand(), byHand()]
  const [odd, plain] = await Promise.all(answers.map((answer) => cluster.ask(api, answer)))
  const replies = await Promise.all(answers.map(({ begun }) => begun))
  replies[0].text('a\0b')
  replies[1].text('Plain')
  for (const reply of replies) reply.end()
  const { result } = await api.settled(odd.id)
  expect(result).toMatch(/^a.?b$/)
  await expectOutcome(expect, api, odd, { text: result })
  await expectOutcome(expect, api, plain, { text: 'Plain' })
})

test('deltas whose commit went unanswered are stored once, and reach subscribers on their node', async ({
  cluster,
  expect,
}) => {
  const { api, proxy } = await cluster.startBehindProxy('all')
  const answer = byHand()
  const task = await cluster.ask(api, answer)
  const reply = await answer.begun
  reply.text('Sure, ')
  await task.stream.untilText('Sure, ')
  const lost = proxy.loseAnswerTo('in doubt')
  reply.text('in doubt, ')
  await lost
  await task.stream.untilText('in doubt, ')
  reply.text('sure again.')
  reply.end()
  await expectOutcome(expect, api, task, { text: 'Sure, in doubt, sure again.' })
})

test('deltas on a silent connection are sent again, and the first copy does no harm when it arrives', async ({
  cluster,
  expect,
}) => {
  const { api, proxy } = await cluster.startBehindProxy('all', { RUNWIRE_QUERY_TIMEOUT_SECONDS: '3' })
  const answer = byHand()
  const task = await cluster.ask(api, answer)
  const reply = await answer.begun
  const silenced = proxy.silenceAt('Delayed')
  reply.text('Delayed, ')
  const link = await silenced
  await task.stream.untilText('Delayed, ')
  await link.resume()
  reply.text('prompt.')
  reply.end()
  await expectOutcome(expect, api, task, { text: 'Delayed, prompt.' })
})

test.for([
  ['opens the run', 'RunStarted'],
  ['stores a response', 'TOOL_USE'],
  ['starts a tool', 'ToolCallStarted'],
  ['stores its result', 'ToolCallFinished'],
  ['ends the task', 'TaskFinished'],
])('nothing is doubled or missed when the commit that %s goes unanswered', async ([, text], { cluster, expect }) => {
  const { api, proxy } = await cluster.startBehindProxy('all')
  const { agentId, model } = await cluster.agent(api, [])
  model.fallback = (reply, { messages }) => (messages.length === 1 ? reply.call('pay') : reply.text('Paid.'))
  await api.updateAgent(agentId, { paused: true })
  const { id, session } = await api.send({ agentId })
  const task = { id, sessionId: session.id, stream: api.followTask(id) }
  await task.stream.until('TaskQueued')
  const lost = proxy.loseAnswerTo(text)
  await api.updateAgent(agentId, { paused: false })
  await (await cluster.tools.call(1)).answer('Receipt')
  await lost
  await task.stream.all()
  await expect.poll(() => api.metric('runwire_active_runs')).toBe(0)

  expect(model.requests).toHaveLength(2)
  expect(await api.read('task', id, 'usage { outputTokens }')).toEqual({ usage: { outputTokens: 10 } })
  expect(model.requests.filter(({ messages }) => messages.length > 1)).toHaveLength(1)
  const events = await expectOutcome(expect, api, task, { text: 'Paid.' })
  expect(ofType(events, 'ToolCallStarted')).toHaveLength(1)
  expect(toolResults(events)).toMatchObject([{ output: 'Receipt' }])
  expect(cluster.tools.names()).toEqual(['pay'])
})

test('a message whose commit went unanswered gives UNAVAILABLE, and its key makes a retry safe', async ({
  cluster,
  expect,
}) => {
  const { api, proxy } = await cluster.startBehindProxy('all')
  const { agentId } = await cluster.agent(api, ['Once'])
  const sessionId = await api.createSession({ agentId })
  const message = { sessionId, idempotencyKey: 'first' }
  const lost = proxy.loseAnswerTo('TaskQueued')
  await expect(api.send(message)).rejects.toMatchObject({ code: 'UNAVAILABLE' })
  await lost
  const { id } = await api.send(message)
  // That commit also opened a run, which nobody knew to work on.
  await expectOutcome(expect, api, { id, sessionId, stream: api.followTask(id) }, { text: 'Once', lost: [true, false] })
})
