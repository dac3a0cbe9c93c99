import { byHand, calling } from '../support/replies.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { test } from './support/cluster.ts'
import { expectOutcome, ofType, toolResults } from './support/outcome.ts'

async function delegateTo(cluster, api, ...replies) {
  const helper = await cluster.agent(api, replies)
  const asks = calling(['delegate', { agent: helper.agentId, prompt: 'Help' }])
  const { agentId } = await cluster.agent(api, [asks, 'End.'], { tools: ['delegate'] })
  const { id, session } = await api.send({ agentId })
  const task = { id, sessionId: session.id, stream: api.followTask(id) }
  await task.stream.until('InputRequested')
  const { pendingToolUses } = await api.read('task', id, 'pendingToolUses { childTask { id } }')
  return { task, childId: pendingToolUses[0].childTask.id }
}

test("a client that hops between nodes misses nothing of a task or of its child's", async ({ cluster, expect }) => {
  const nodes = await Promise.all([cluster.start('all'), cluster.start('api')])
  const answer = byHand()
  const { task, childId } = await delegateTo(cluster, nodes[0].api, answer)
  let hops = 0
  async function hopToEnd(taskId) {
    const joined = []
    while (joined.at(-1)?.__typename !== 'TaskFinished') {
      const stream = nodes[hops++ % 2].api.followTask(taskId, joined.at(-1)?.sequence ?? 0)
      await stream.until(() => true)
      joined.push(...stream.events.slice(0, 1 + (hops % 3)))
      await stream.close()
    }
    return joined
  }
  const hopping = Promise.all([hopToEnd(task.id), hopToEnd(childId)])
  const pieces = Array.from({ length: 2000 }, (_, index) => `${index} `)
  const reply = await answer.begun
  reply.text(...pieces)
  reply.end()

  const [ofParent, ofChild] = await hopping
  expect(ofChild).toEqual(await nodes[1].api.followTask(childId).all())
  expect(ofParent).toEqual(await expectOutcome(expect, nodes[1].api, task, { text: 'End.', lost: [false, false] }))
  expect(toolResults(ofParent)).toMatchObject([{ output: pieces.join('') }])
})

test('a child whose worker is killed is carried on, once, and answers its parent', async ({ cluster, expect }) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.start('worker')])
  const { task, childId } = await delegateTo(cluster, api, stalling('Lost'), 'Whole')
  await api.followTask(childId).untilText('Lost')
  await worker.kill()
  await cluster.expireLeases()
  await cluster.start('worker')
  const events = await expectOutcome(expect, api, task, { text: 'End.', lost: [false, false] })
  expect([toolResults(events), ofType(events, 'ToolCallStarted')]).toMatchObject([[{ output: 'Whole' }], [{}]])
  expect(await cluster.store.sql('select from tasks where parent_call_id is not null')).toHaveLength(1)
})
