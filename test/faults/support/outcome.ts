import { textOf } from '../../support/api.ts'

/** The text that a client is left with, having dropped the drafts that it was told to. */
function shownText(events) {
  const discarded = events.filter((event) => event.__typename === 'DraftDiscarded').map((event) => event.messageId)
  return textOf(events.filter((event) => !discarded.includes(event.messageId)))
}

export const ofType = (events, type) => events.filter((event) => event.__typename === type)

export const toolResults = (events) =>
  ofType(
    ofType(events, 'MessageAdded').map(({ message }) => message),
    'ToolResult',
  )

/**
 * What must hold after any fault: the subscriber saw exactly the stored log, with no gap and one ending; the task
 * ended with this text, after runs that were lost or not as `lost` lists; and the session takes another message.
 */
export async function expectOutcome(expect, api, task, { text, lost = [false], status = 'COMPLETED' }) {
  const events = await task.stream.all()
  expect(await api.storedEvents(task.sessionId)).toEqual(events)
  expect(events.map(({ sequence }) => sequence)).toEqual(events.map((_, index) => index + 1))
  expect(ofType(events, 'TaskFinished')).toEqual([events.at(-1)])
  expect(shownText(events)).toBe(text)
  const messages = await api.messages(task.sessionId)
  expect(ofType(messages, 'UserMessage')).toHaveLength(1)
  expect(ofType(messages, 'AssistantMessage').reduce((all, message) => all + message.text, '')).toBe(text)
  expect(await api.read('task', task.id, 'status runs { lost }')).toEqual({
    status,
    runs: lost.map((lost) => ({ lost })),
  })
  expect(await api.turn({ sessionId: task.sessionId, text: 'And now?' })).toMatchObject({ status: 'COMPLETED' })
  return events
}
