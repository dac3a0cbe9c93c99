import { adds, eventsOf, is } from './events.ts'

const readingTool = 'look'

/** A call of an idempotent tool has one key, and one effect, whose receipt is its result unless its task was cut short. */
function* checkIdempotentCall(history, task, call, result) {
  const keys = new Set(history.requests.flatMap(({ toolUseId, key }) => (toolUseId === call.id ? [key] : [])))
  if (keys.size === 0) return
  if (keys.size > 1) yield ['one effect a key', `${call.id} was sent with ${keys.size} keys`]
  if (task.status === 'COMPLETED' && result?.output !== `receipt ${call.id}`)
    yield ['one effect a key', `${call.id} had its effect, and gave: ${result?.error ?? result?.output}`]
}

function* checkCall(history, task, events, call) {
  const own = events.filter((event) => (event.toolUse ?? event.message?.toolUse)?.id === call.id)
  const [starts, finishes, results] = [is('ToolCallStarted'), is('ToolCallFinished'), adds('ToolResult')].map((kind) =>
    own.filter(kind),
  )
  if (results.length !== 1 || finishes.length !== 1 || own.at(-1) !== results[0] || own.at(-2) !== finishes[0]) {
    yield ['one result a call', `${call.id} has [${own.map(({ __typename }) => __typename)}]`]
  }

  // A built-in tool leaves no record of its own.
  if (call.toolName === 'remember') return

  const runs = history.executions.filter(({ toolUseId }) => toolUseId === call.id).length
  const error = results[0]?.message.error
  const fault = (rule, what) => [rule, `${call.id} (${call.toolName}) ${what}`]
  if (runs > starts.length) yield fault('calls are recorded', `ran ${runs} times, with ${starts.length} starts`)
  if (error === null && runs === 0) yield fault('true results', 'succeeded and never ran')
  if (error && runs > 0 && !/outcome unknown/i.test(error)) yield fault('true results', `ran, but says: ${error}`)

  yield* checkIdempotentCall(history, task, call, results[0]?.message)
  if (call.toolName === readingTool) {
    if (error && task.status === 'COMPLETED') yield fault('reads run again', `was given up: ${error}`)
    return
  }
  if (runs > 1) yield fault('writes run once', `ran ${runs} times`)
  const asks = history.agents.find(({ id }) => id === task.agent.id).writePolicy === 'ASK'
  const approval = own.find(({ approved }) => approved)
  const approved = history.decisions[call.id] && approval?.sequence < starts[0]?.sequence
  if (asks && runs > 0 && !approved) yield fault('writes are approved', 'ran without an approval')
}

export function* checkCalls(history) {
  const stored = new Set()
  for (const task of history.tasks) {
    const events = eventsOf(history, task)
    for (const { message: call } of events.filter(adds('ToolUse'))) {
      stored.add(call.id)
      yield* checkCall(history, task, events, call)
    }
  }
  for (const { toolUseId } of history.executions) {
    if (!stored.has(toolUseId)) yield ['calls are recorded', `${toolUseId} ran and is not stored`]
  }
}
