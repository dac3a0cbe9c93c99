import { expect, test } from 'vitest'
import { ProviderError } from '../../src/models/provider.ts'
import { calls, memoryLoop, toolOf } from './support/memory-loop.ts'

const tools = [toolOf('look', true), toolOf('peek', true), toolOf('pay', false)]
const failing = (remedy) => () => Promise.reject(new ProviderError('No.', remedy, 0))
const resultsOf = ({ messages }) =>
  messages.all.filter(({ kind }) => kind === 'TOOL_RESULT').map(({ body }) => body.text)

function asked(options) {
  const loop = memoryLoop({ tools, ...options })
  loop.messages.user('Hello')
  return loop
}

test('neighbouring read-only calls start together, and a writing one alone, in order', async () => {
  const loop = asked({ replies: [calls('look', 'peek', 'pay', 'missing'), 'Done'] })
  await loop.run()
  expect(loop.steps).toEqual(['answer TOOL_USE', 'start look,peek', 'start pay', 'refuse missing', 'answer END_TURN'])
  expect(loop.end).toEqual({ status: 'COMPLETED', stopReason: 'END_TURN', result: 'Done' })
})

test('nothing behind a call that waits for approval runs, and the next run carries on from the messages', async () => {
  const loop = asked({ replies: [calls('look', 'pay', 'peek'), 'Done'], agent: { writePolicy: 'ASK' } })
  await loop.run()
  expect([resultsOf(loop), loop.end]).toEqual([['look'], undefined])
  Object.assign(
    loop.messages.all.find(({ awaiting }) => awaiting === 'APPROVAL'),
    { awaiting: null, approved: true },
  )
  await loop.run()
  expect([resultsOf(loop), loop.end.result]).toEqual([['look', 'pay', 'peek'], 'Done'])
})

test.each([
  ['look', true, 'look'],
  ['pay', false, expect.stringMatching(/^Outcome unknown/)],
])('a call of %s that a lost run had started runs again only if it is read-only', async (name, repeatable, result) => {
  const loop = asked({ replies: ['Done'] })
  loop.messages.call(name, { status: 'RUNNING', repeatable })
  await loop.run()
  expect(resultsOf(loop)).toEqual([result])
})

test('the last iteration forbids tools, and its calls are not run', async () => {
  const loop = asked({ replies: [calls('look'), calls('pay')], agent: { maxIterations: 2 } })
  await loop.run()
  expect(loop.requests.map(({ forbidTools }) => forbidTools)).toEqual([false, true])
  expect([resultsOf(loop), loop.end.stopReason]).toEqual([
    ['look', expect.stringMatching(/^Not run/)],
    'MAX_ITERATIONS',
  ])
})

test('if the last response has no text, the result is the last text that the task wrote', async () => {
  const answerAndCall = (response) =>
    response.blocks.push({ type: 'text', text: 'It is 42.' }) && calls('look')(response)
  const loop = asked({ replies: [answerAndCall, ''] })
  await loop.run()
  expect(loop.end.result).toBe('It is 42.')
})

test('a passing failure voids its draft and is tried again, within bounds, and every try is recorded', async () => {
  const loop = asked({ replies: [failing('retry'), failing('retry'), 'Done'] })
  await loop.run()
  expect([loop.steps, loop.records.length]).toEqual([['discard', 'discard', 'answer END_TURN'], 3])
  await expect(asked({ replies: Array(3).fill(failing('retry')) }).run()).rejects.toThrow('No.')
  await expect(asked({ replies: [failing('none'), 'Unused'] }).run()).rejects.toThrow('No.')
})

test('an answer that does not fit the schema is corrected twice, and then the task fails', async () => {
  const task = { outputSchema: { type: 'number' } }
  const [mended, hopeless] = [asked({ task, replies: ['a', 'b', '4'] }), asked({ task, replies: ['a', 'b', 'c'] })]
  await Promise.all([mended.run(), hopeless.run()])
  expect([mended.end.outputJson, hopeless.end.code]).toEqual(['4', 'INVALID_OUTPUT'])
})

test('a history that outgrows the window is summarised, and the latest message stays whole', async () => {
  const loop = memoryLoop({ replies: ['Done'], window: 4000 })
  for (let turn = 0; turn < 10; turn++) {
    loop.messages.user('old '.repeat(300))
    loop.messages.assistant('Noted.')
  }
  loop.messages.user('The latest')
  await loop.run()
  const { turns } = loop.requests.at(-1)
  expect(loop.steps).toEqual(['compact', 'answer END_TURN'])
  expect([turns[0].parts[0].text, turns.at(-1).parts.at(-1).text]).toEqual([
    expect.stringContaining('A summary.'),
    'The latest',
  ])
})

test('unanswered messages cannot pile up without bound, though each of them fits', async () => {
  const loop = memoryLoop({ replies: ['Done'], window: 4000 })
  for (let turn = 0; turn < 30; turn++) loop.messages.user('long '.repeat(1500))
  await loop.run()
  expect(loop.leftOut.toReversed()).toEqual(loop.messages.all.slice(0, 25).map(({ id }) => id))
  expect(loop.end.result).toBe('Done')
})
