import { expect, test } from 'vitest'
import { check } from '../chaos/checker/check.ts'
import { checkSteering } from '../chaos/checker/steering.ts'
import { emptyHistory } from '../chaos/history.ts'

const at = (ms) => new Date(ms).toISOString()
const event = (__typename, fields = {}) => ({ __typename, ...fields })
const added = (__typename, id, fields = {}) => event('MessageAdded', { message: { __typename, id, ...fields } })
const started = (number, ms) => event('RunStarted', { run: { number }, createdAt: at(ms) })
const delta = (messageId, text) => event('TextDelta', { messageId, text })
const answer = (id, text, stopReason = 'END_TURN') =>
  added('AssistantMessage', id, { text, stopReason, content: [{ __typename: 'TextBlock', text }] })

/** A task that loses a worker, waits for an approval and writes; then the session's closing message. */
function goodEvents() {
  const toolUse = { id: 'call' }
  const first = {
    queued: event('TaskQueued'),
    firstRun: started(1, 100),
    prompt: added('UserMessage', 'prompt'),
    lostDelta: delta('lost', '@110'),
    discarded: event('DraftDiscarded', { messageId: 'lost' }),
    secondRun: started(2, 200),
    askingDelta: delta('asking', '@210'),
    asking: answer('asking', '@210', 'TOOL_USE'),
    call: added('ToolUse', 'call', { toolName: 'charge' }),
    requested: event('InputRequested'),
    decided: event('ToolUseDecided', { toolUse, approved: true }),
    thirdRun: started(3, 300),
    callStarted: event('ToolCallStarted', { toolUse }),
    callFinished: event('ToolCallFinished', { toolUse }),
    result: added('ToolResult', 'result', { toolUse, output: '@310', error: null }),
    lastDelta: delta('last', '@320'),
    last: answer('last', '@320'),
    finished: event('TaskFinished'),
  }
  const closing = {
    closingQueued: event('TaskQueued'),
    closingRun: started(1, 400),
    closingPrompt: added('UserMessage', 'more'),
    closingDelta: delta('closing', '@410'),
    closingAnswer: answer('closing', '@410'),
    closingFinished: event('TaskFinished'),
  }
  for (const one of Object.values(first)) one.taskId = 'first'
  for (const one of Object.values(closing)) one.taskId = 'closing'
  return { ...first, ...closing }
}

const task = (id, result, starts) => ({
  id,
  idempotencyKey: id,
  source: 'API',
  status: 'COMPLETED',
  result,
  error: null,
  createdAt: at(0),
  completedAt: at(500),
  agent: { id: 'agent' },
  session: { id: 'session' },
  runs: starts.map((ms) => ({ startedAt: at(ms), endedAt: at(ms + 100), lost: ms === 100 })),
})

function historyOf(events) {
  const log = events.map((one, index) => ({ ...one, sequence: index + 1 }))
  const ofFirst = log.filter(({ taskId }) => taskId === 'first')
  return {
    ...emptyHistory(),
    agents: [{ id: 'agent', writePolicy: 'ASK', maxConcurrentTasks: 1 }],
    sends: [
      { key: 'first', taskIds: ['first', 'first'], providerErrors: 1 },
      { key: 'closing', taskIds: ['closing'], closing: true },
    ],
    streams: [
      { sessionId: 'session', events: structuredClone(log) },
      { sessionId: 'session', taskId: 'first', events: structuredClone(ofFirst) },
    ],
    decisions: { call: true },
    executions: [{ toolUseId: 'call' }],
    clientErrors: [{ operation: 'send', code: 'UNAVAILABLE' }],
    tasks: [task('first', '@320', [100, 200, 300]), task('closing', '@410', [400])],
    logs: { session: log },
  }
}

const rulesBrokenBy = (history) => check(history).map(({ rule }) => rule)
const set = Object.assign
const failed = (code) => (h) => set(h.tasks[0], { status: 'FAILED', error: { code } })

test('a good history has no violation', () => {
  expect(check(historyOf(Object.values(goodEvents())))).toEqual([])
})

test.each([
  ['a seen event was lost', 'seen is stored', (h) => h.logs.session.pop()],
  ['a seen event has other text', 'seen is stored', (h) => set(h.streams[0].events[3], { text: 'other' })],
  ['the log has a gap', 'gapless log', (h) => h.logs.session.splice(3, 1)],
  ['a client missed an event', 'exact resume', (h) => h.streams[1].events.splice(3, 1)],
  ['a client got an event twice', 'exact resume', (h) => h.streams[1].events.splice(3, 0, h.streams[1].events[3])],
  ['a client got events out of order', 'exact resume', (h) => h.streams[0].events.reverse()],
  ['a stream stalled', 'exact resume', (h) => h.streams[0].events.pop()],
  ['a key gave two answers', 'one task a key', (h) => h.sends[0].taskIds.push('other')],
  ['a key has two tasks', 'one task a key', (h) => h.tasks.push({ ...h.tasks[0], id: 'twin' })],
  ['an accepted task is gone', 'one task a key', (h) => h.tasks.shift()],
  ['a task still runs', 'ends once', (h) => set(h.tasks[0], { status: 'RUNNING' })],
  ['two tasks share one slot', 'maxConcurrentTasks', (h) => set(h.tasks[1].runs[0], { startedAt: at(399) })],
  ['a task failed with INTERNAL', 'explicable outcomes', failed('INTERNAL')],
  ['a task gave up after one lost run', 'explicable outcomes', failed('RUNTIME_LOST')],
  ['a task gave up after one provider error', 'explicable outcomes', failed('PROVIDER_ERROR')],
  ['nobody cancelled a cancelled task', 'explicable outcomes', (h) => set(h.tasks[0], { status: 'CANCELLED' })],
  ['a result is not the last answer', 'explicable outcomes', (h) => set(h.tasks[0], { result: 'other' })],
  ['the closing message failed', 'not poisoned', (h) => set(h.tasks[1], { status: 'FAILED' })],
  ['a writing call ran twice', 'writes run once', (h) => h.executions.push(h.executions[0])],
  [
    'a call changed its key',
    'one effect a key',
    (h) => h.requests.push(...['a', 'b'].map((key) => ({ toolUseId: 'call', key }))),
  ],
  ['an effect gave no receipt', 'one effect a key', (h) => h.requests.push({ toolUseId: 'call', key: 'call' })],
  ['a refused call ran', 'writes are approved', (h) => set(h.decisions, { call: false })],
  ['a call ran that is not stored', 'calls are recorded', (h) => h.executions.push({ toolUseId: 'other' })],
  ['a call succeeded and never ran', 'true results', (h) => h.executions.pop()],
  ['the provider refused a request', 'valid requests', (h) => h.refusals.push('roles must alternate')],
  ['a node crashed', 'no crash', (h) => h.crashes.push('node-1 ended by itself')],
  ['a client got INTERNAL', 'explicable errors', (h) => set(h.clientErrors[0], { code: 'INTERNAL' })],
])('%s: "%s" is broken', (_, rule, corrupt) => {
  const history = historyOf(Object.values(goodEvents()))
  corrupt(history)
  expect(rulesBrokenBy(history)).toContain(rule)
})

// Each of these replaces named events. The clients saw just what is stored, so only the log itself gives it away.
test.each([
  ['a task ends twice', 'ends once', (e) => ({ finished: [e.finished, e.finished] })],
  ['an event follows the end', 'nothing after the end', (e) => ({ finished: [e.finished, e.lastDelta] })],
  ['a recovery repeats the prompt', 'one prompt', (e) => ({ secondRun: [e.secondRun, e.prompt] })],
  ['two tasks overlap', 'one task at a time', (e) => ({ finished: [], closingRun: [e.closingRun, e.finished] })],
  ['a draft is left open', 'drafts end', () => ({ discarded: [] })],
  ['a message holds less than its deltas', 'drafts end', (e) => ({ lastDelta: [e.lastDelta, e.lastDelta] })],
  ['a discarded draft goes on', 'drafts end', (e) => ({ discarded: [e.discarded, e.lostDelta, e.discarded] })],
  ['an old run streams on', 'old run is fenced', (e) => ({ secondRun: [e.secondRun, e.lostDelta] })],
  ['a run writes while its task waits', 'old run is fenced', (e) => ({ decided: [e.decided, e.lastDelta] })],
  ['a call has no result', 'one result a call', () => ({ result: [] })],
  ['a call has two results', 'one result a call', (e) => ({ result: [e.result, e.result] })],
  ['a call ran with no start', 'calls are recorded', () => ({ callStarted: [] })],
  ['a call ran with no decision', 'writes are approved', () => ({ decided: [] })],
  ['a call that ran says "not run"', 'true results', (e) => void set(e.result.message, { error: 'Not run' })],
  [
    'a read that was cut off is given up',
    'reads run again',
    (e) => {
      e.call.message.toolName = 'look'
      e.result.message.error = 'Outcome unknown'
    },
  ],
])('%s: "%s" is broken', (_, rule, corrupt) => {
  const events = goodEvents()
  const replaced = corrupt(events)
  expect(rulesBrokenBy(historyOf(Object.values({ ...events, ...replaced }).flat()))).toContain(rule)
})

test('a steering message must be stored once, and be read before the answer', () => {
  const rulesFor = (keys, copies = 1) => {
    const steering = Array(copies).fill(added('UserMessage', 'steer', { text: 'key-1' }))
    const log = [...steering, answer('last', '@320')].map((one) => ({ ...one, taskId: 'task' }))
    const sends = [{ key: 'key-1', whenBusy: 'STEER', taskIds: ['task'] }]
    const tasks = [{ id: 'task', status: 'COMPLETED', session: { id: 'session' } }]
    return [...checkSteering({ sends, tasks, logs: { session: log }, heard: [{ stamp: '@320', keys }] })].length
  }
  expect([rulesFor(['key-1']), rulesFor([]), rulesFor(['key-1', 'key-1']), rulesFor(['key-1'], 2)]).toEqual([
    0, 1, 1, 1,
  ])
})
