import { adds, eventsOf, is, isDelta, placeOf } from './events.ts'

const joined = (items, type) => items.map((item) => (item.__typename === type ? item.text : '')).join('')

const holdsExactly = ({ content }, deltas) =>
  joined(content, 'TextBlock') === joined(deltas, 'TextDelta') &&
  joined(content, 'ThinkingBlock') === joined(deltas, 'ThinkingDelta')

/** A draft ends in its message or is discarded, before its task does anything else. */
export function* checkDrafts(history) {
  for (const task of history.tasks) {
    let deltas = []
    const ended = new Set()
    for (const event of eventsOf(history, task)) {
      // A steering message is stored at once, whatever is streaming.
      if (adds('UserMessage')(event)) continue
      const fault = (what) => ['drafts end', `${placeOf(task.session.id, event)} ${what}`]
      const id = event.messageId ?? event.message?.id
      if (deltas.length > 0 && id !== deltas[0].messageId) {
        yield fault('cuts into an open draft')
        deltas = []
      }
      if (ended.has(id)) yield fault('belongs to a draft that has ended')
      if (isDelta(event)) {
        deltas.push(event)
        continue
      }
      if (adds('AssistantMessage')(event) && !holdsExactly(event.message, deltas))
        yield fault('differs from its deltas')
      if (is('DraftDiscarded')(event) && deltas.length === 0) yield fault('discards nothing')
      if (id) ended.add(id)
      deltas = []
    }
  }
}

/** The model and the tools stamp their output with the time at which they were called. */
function stampsIn({ text, preview, message }) {
  const output = text ?? preview ?? message?.text ?? message?.output ?? ''
  return [...output.matchAll(/@(\d+)/g)].map(([, time]) => Number(time))
}

/** What was called before the latest run opened is an older run's, and must not be written after it. */
export function* checkFencing(history) {
  for (const task of history.tasks) {
    let runs = 0
    let openedAt = Number.POSITIVE_INFINITY
    for (const event of eventsOf(history, task)) {
      const fault = (what) => ['old run is fenced', `${placeOf(task.session.id, event)} ${what}`]
      if (is('RunStarted')(event)) {
        if (event.run.number !== ++runs) yield fault(`opens run ${event.run.number}, not ${runs}`)
        openedAt = Date.parse(event.createdAt)
      }
      if (is('InputRequested')(event)) openedAt = Number.POSITIVE_INFINITY
      if (stampsIn(event).some((time) => time < openedAt)) yield fault('was written by a run that had ended')
    }
  }
}
