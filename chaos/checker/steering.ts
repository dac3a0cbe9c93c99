import { adds, eventsOf } from './events.ts'

/** Whether this message was given to a task that was under way, and so has no task of its own. */
export const isSteering = ({ sends, tasks }, key) =>
  sends.some((send) => send.key === key && send.whenBusy === 'STEER') &&
  !tasks.some(({ idempotencyKey }) => idempotencyKey === key)

/** An accepted message is stored once, stands in no request twice, and is in the request that its task's answer is to. */
export function* checkSteering(history) {
  for (const { stamp, keys } of history.heard)
    if (new Set(keys).size < keys.length) yield ['heard once', `the request ${stamp} repeats a message: ${keys}`]

  for (const { key, taskIds } of history.sends.filter(({ key }) => isSteering(history, key))) {
    const task = history.tasks.find(({ id }) => id === taskIds[0])
    const stored = (history.logs[task?.session.id] ?? []).filter(
      (event) => adds('UserMessage')(event) && event.message.text === key,
    )
    if (stored.length !== 1 || taskIds.some((id) => id !== stored[0].taskId)) {
      yield ['heard once', `${key} was answered with [${taskIds}] and is stored ${stored.length} times`]
    } else if (task.status === 'COMPLETED') {
      const [answered] = eventsOf(history, task).findLast(adds('AssistantMessage')).message.text.match(/@\d+/)
      if (!history.heard.some(({ stamp, keys }) => stamp === answered && keys.includes(key)))
        yield ['heard once', `${task.id} ended without its model having read ${key}`]
    }
  }
}

export function* checkEvals({ evals }) {
  for (const { id, finished, passed, failed, errored, cases } of evals)
    if (!finished || passed + failed + errored !== cases)
      yield ['evals end', `${id} has ${passed + failed + errored} of ${cases} results`]
}
