import type { Conversation, Message, Task } from './conversation.js'

/** A task that failed or was cancelled. */
export interface Unanswered {
  __typename: 'Unanswered'
  /** The task's. */
  id: string
  task: Task
  /** The user's message that it was to answer. Null if it never started, when only its `prompt` has the text. */
  messageId: string | null
}

/** The messages, with each unanswered task at the end of its own turn, or of the one behind which it waited. */
export function timelineOf(
  conversation: Pick<Conversation, 'messages' | 'unanswered'> & { hasEarlier?: boolean },
): (Message | Unanswered)[] {
  const { messages, unanswered = [], hasEarlier } = conversation
  const questions = messages.filter((message) => message.__typename === 'UserMessage')
  const before = new Map<Message | undefined, Unanswered[]>()
  for (const task of unanswered) {
    // The last, since a task that was steered has several.
    const own = questions.findLast((question) => question.task?.id === task.id)
    const next = own
      ? questions[questions.indexOf(own) + 1]
      : questions.find(({ createdAt }) => Date.parse(createdAt) >= Date.parse(task.completedAt ?? ''))
    // Its turn was replaced by an edit, or is not loaded.
    if (!own && (task.startedAt || (hasEarlier && next === questions[0]))) continue
    const entry: Unanswered = { __typename: 'Unanswered', id: task.id, task, messageId: own?.id ?? null }
    const others = before.get(next) ?? []
    before.set(next, own ? [entry, ...others] : [...others, entry])
  }
  return [...messages.flatMap((message) => [...(before.get(message) ?? []), message]), ...(before.get(undefined) ?? [])]
}
