import { adds, eventsOf, is, placeOf } from './events.ts'
import { isSteering } from './steering.ts'

const mostLostRuns = 3

export function* checkKeys({ sends, tasks }) {
  for (const { key, taskIds } of sends) {
    if (isSteering({ sends, tasks }, key)) continue
    const stored = tasks.filter(({ idempotencyKey }) => idempotencyKey === key).map(({ id }) => id)
    if (stored.length === 1 && taskIds.every((id) => id === stored[0])) continue
    yield ['one task a key', `${key} was answered with [${taskIds}] and is stored as [${stored}]`]
  }
}

export function* checkEndings(history) {
  for (const task of history.tasks) {
    const events = eventsOf(history, task)
    const ends = events.filter(is('TaskFinished'))
    if (ends.length !== 1 || !['COMPLETED', 'FAILED', 'CANCELLED'].includes(task.status)) {
      yield ['ends once', `${task.id} is ${task.status}, with ${ends.length} TaskFinished`]
    }
    const late = ends[0] && events.find(({ sequence }) => sequence > ends[0].sequence)
    if (late) yield ['nothing after the end', `${placeOf(task.session.id, late)} follows TaskFinished`]
    const asked = events.filter(adds('UserMessage'))
    const prompts = asked.filter(({ message }) => !isSteering(history, message.text)).length
    if (prompts !== Math.min(1, task.runs.length + asked.length - prompts))
      yield ['one prompt', `${task.id} has ${prompts} user messages`]
  }
}

/** Only the oldest unfinished task of a session may do anything but join the line or leave it. */
export function* checkOrder({ logs }) {
  for (const [sessionId, log] of Object.entries(logs)) {
    let line = []
    for (const event of log) {
      if (is('TaskQueued')(event)) line.push(event.taskId)
      else if (is('TaskFinished')(event)) line = line.filter((id) => id !== event.taskId)
      else if (event.taskId !== (line[0] ?? null))
        yield ['one task at a time', `${placeOf(sessionId, event)} is out of turn`]
    }
  }
}

/** Chat turns take no slot. */
export function* checkConcurrency({ agents, tasks }) {
  for (const { id, maxConcurrentTasks } of agents) {
    const spans = tasks
      .filter(({ agent, source }) => agent.id === id && source !== 'CHAT')
      .flatMap((task) => task.runs.map((run) => ({ ...run, taskId: task.id })))
    for (const { startedAt: moment } of spans) {
      const open = spans.filter(({ startedAt, endedAt }) => startedAt <= moment && (!endedAt || moment < endedAt))
      const running = new Set(open.map(({ taskId }) => taskId)).size
      if (running > maxConcurrentTasks) yield ['maxConcurrentTasks', `${id} ran ${running} tasks at ${moment}`]
    }
  }
}

function isExplicable(history, task) {
  const sendsOf = (taskId) => history.sends.filter(({ taskIds }) => taskIds.includes(taskId))
  const events = eventsOf(history, task)
  if (task.status === 'COMPLETED') {
    const answer = events.findLast(adds('AssistantMessage'))?.message
    return answer?.stopReason === 'END_TURN' && answer.text === task.result
  }
  if (task.status === 'CANCELLED') {
    const later = history.logs[task.session.id].filter(({ sequence }) => sequence > events.at(-1).sequence)
    return (
      sendsOf(task.id).some(({ cancelled }) => cancelled) ||
      sendsOf(later.find(is('TaskQueued'))?.taskId).some(({ whenBusy }) => whenBusy === 'INTERRUPT')
    )
  }
  if (task.error?.code === 'RUNTIME_LOST') return task.runs.filter(({ lost }) => lost).length === mostLostRuns
  // A node that thaws may find its connection to the provider closed, which costs an attempt too.
  const freezes = history.faults.filter(
    ({ kind, from, to }) => kind === 'freeze' && from < Date.parse(task.completedAt) && to > Date.parse(task.createdAt),
  )
  const injected = sendsOf(task.id).reduce((sum, { providerErrors }) => sum + providerErrors, 0)
  return task.error?.code === 'PROVIDER_ERROR' && injected > 0 && injected + freezes.length > history.modelRetries
}

export function* checkOutcomes(history) {
  for (const task of history.tasks) {
    if (!task.completedAt || isExplicable(history, task)) continue
    yield ['explicable outcomes', `nothing explains that ${task.id} is ${task.status}: ${JSON.stringify(task.error)}`]
  }
}

export function* checkClosingMessages({ sends, tasks, logs }) {
  const keys = new Set(sends.filter(({ closing }) => closing).map(({ key }) => key))
  const closed = tasks.filter(({ idempotencyKey, status }) => keys.has(idempotencyKey) && status === 'COMPLETED')
  for (const id of Object.keys(logs)) {
    if (!closed.some(({ session }) => session.id === id)) yield ['not poisoned', `${id} took no further message`]
  }
}
