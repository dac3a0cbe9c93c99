import { textOf } from '../support/api.ts'
import { calling } from '../support/replies.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { test, testOnEitherDatabase } from './support/cluster.ts'
import { expectOutcome, ofType, toolResults } from './support/outcome.ts'

async function replace(cluster, worker) {
  await worker.kill()
  await cluster.expireLeases()
  return cluster.start('worker')
}

testOnEitherDatabase(
  'a lone node that is killed in mid-stream carries on when it is started again',
  async ({ cluster, expect }) => {
    const node = await cluster.start()
    const task = await cluster.ask(node.api, stalling('Half an'), 'A whole answer')
    await task.stream.untilText('Half an')
    await node.kill()

    const { api } = await cluster.start()
    const stream = api.followTask(task.id)
    const events = await expectOutcome(
      expect,
      api,
      { ...task, stream },
      { text: 'A whole answer', lost: [true, false] },
    )
    expect(events.slice(0, task.stream.events.length)).toEqual(task.stream.events)
  },
)

test('after a kill between a response and its tools, they run once and the model is not asked again', async ({
  cluster,
  expect,
}) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.startBehindProxy('worker')])
  const aboutToStart = worker.proxy.silenceAt('ToolCallStarted')
  const task = await cluster.ask(api, calling(['pay']), 'Paid.')
  await aboutToStart
  expect(cluster.tools.names()).toEqual([])
  await replace(cluster, worker)

  await (await cluster.tools.call(1)).answer('Receipt')
  await task.stream.all()
  expect(task.model.requests).toHaveLength(2)
  const events = await expectOutcome(expect, api, task, { text: 'Paid.', lost: [true, false] })
  expect(toolResults(events)).toMatchObject([{ output: 'Receipt', error: null }])
  expect(cluster.tools.names()).toEqual(['pay'])
})

test('a read-only tool that a kill cut off runs again, and one that had finished does not', async ({
  cluster,
  expect,
}) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.start('worker')])
  const task = await cluster.ask(api, calling(['pay'], ['look']), 'Done.')
  await (await cluster.tools.call(1)).answer('Receipt')
  await cluster.tools.call(2)
  await replace(cluster, worker)

  await (await cluster.tools.call(3)).answer('Seen')
  const events = await expectOutcome(expect, api, task, { text: 'Done.', lost: [true, false] })
  expect(toolResults(events)).toMatchObject([{ output: 'Receipt' }, { output: 'Seen' }])
  expect(cluster.tools.names()).toEqual(['pay', 'look', 'look'])
})

test('a writing tool that a kill cut off is not repeated, and the model is told', async ({ cluster, expect }) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.start('worker')])
  const task = await cluster.ask(api, calling(['pay']), 'Please check.')
  await cluster.tools.call(1)
  await replace(cluster, worker)

  const events = await expectOutcome(expect, api, task, { text: 'Please check.', lost: [true, false] })
  expect(toolResults(events)).toMatchObject([{ error: expect.stringContaining('Outcome unknown') }])
  expect(task.model.requests[1].messages.at(-1).content).toMatchObject([{ type: 'tool_result', is_error: true }])
  expect(cluster.tools.names()).toEqual(['pay'])
})

// The job's fourth delivery ends the task, and that is one more than pg-boss allows by default.
test('the third lost run fails the task with RUNTIME_LOST', async ({ cluster, expect }) => {
  let [api, worker] = await Promise.all([cluster.startApi(), cluster.start('worker')])
  const tries = ['First', 'Second', 'Third']
  const task = await cluster.ask(api, ...tries.map((text) => stalling(text)))
  for (const text of tries) {
    await task.stream.untilText(text)
    worker = await replace(cluster, worker)
  }
  const events = await expectOutcome(expect, api, task, { text: 'Third', lost: [true, true, true], status: 'FAILED' })
  expect(events.at(-1).task.error.code).toBe('RUNTIME_LOST')
  expect(textOf(events)).toBe('FirstSecondThird')
  expect(ofType(events, 'DraftDiscarded')).toHaveLength(2)
})
