import type { CallFragment, EventFragment, SaidFragment, TurnFragment } from './operations.generated.js'

export type UserMessage = Extract<SaidFragment, { __typename: 'UserMessage' }> & {
  /** The task that added it, or the last that retried it. Null in an imported thread. */
  task?: { id: string } | null
}
export type AssistantMessage = Extract<SaidFragment, { __typename: 'AssistantMessage' }>
/** With its result, which is a message of its own in the API. */
export type ToolUse = CallFragment & {
  __typename: 'ToolUse'
  result: { output: string | null; error: string | null } | null
}
export type Message = UserMessage | AssistantMessage | ToolUse
export type Task = TurnFragment

export interface Draft {
  /** The id that its message will have. */
  id: string
  text: string
  thinking: string
}

export interface Conversation {
  /** Of the last event that it holds. */
  lastSequence: number
  messages: readonly Message[]
  /** The answer that is streaming. */
  draft: Draft | null
  /** The unfinished tasks, in the order that they run. Until one has `startedAt`, its prompt is in no message. */
  tasks: readonly Task[]
  /** Once no task is unfinished, the one that ended last, with its error if it failed. */
  ended: Task | null
  /** The tasks that failed or were cancelled and have not been retried. `timelineOf` puts them among the messages. */
  unanswered?: readonly Task[]
  /** The calls that wait for an approval, a client, a callback or a delegated task. */
  pending: readonly ToolUse[]
  /** The calls of delegated tasks that wait for approval. They are not among the messages. */
  delegatedApprovals?: readonly ToolUse[]
}

export const emptyConversation: Required<Conversation> = {
  lastSequence: 0,
  messages: [],
  draft: null,
  tasks: [],
  ended: null,
  unanswered: [],
  pending: [],
  delegatedApprovals: [],
}

export const pendingIn = (messages: readonly Message[]) =>
  messages.filter((message): message is ToolUse => message.__typename === 'ToolUse' && message.awaiting !== null)

export const withoutResult = (call: CallFragment): ToolUse => ({ ...call, __typename: 'ToolUse', result: null })

function withMessages(
  { tasks, delegatedApprovals }: Conversation,
  messages: readonly Message[],
): Partial<Conversation> {
  const pending = pendingIn(messages)
  // With no call of its own left, a task has no child.
  const below = pending.length === 0 && Boolean(delegatedApprovals?.length) && { delegatedApprovals: [] }
  const answered = pending.length === 0 && tasks[0]?.status === 'WAITING'
  return {
    messages,
    pending,
    ...below,
    ...(answered && { tasks: withTask(tasks, { ...(tasks[0] as Task), status: 'QUEUED' }) }),
  }
}

function withCalls(conversation: Conversation, changes: readonly (Partial<ToolUse> & { id: string })[]) {
  const changed = (message: Message) => {
    const change = changes.find(({ id }) => id === message.id)
    return change ? ({ ...message, ...change } as ToolUse) : message
  }
  return withMessages(conversation, conversation.messages.map(changed))
}

const withTask = (tasks: readonly Task[], task: Task) =>
  tasks.some(({ id }) => id === task.id)
    ? tasks.map((known) => (known.id === task.id ? task : known))
    : [...tasks, task]

/** An event's task is read as it is now, which may be later, so its state at the event is taken from the event's type. */
const underWay = (task: Task, status: Task['status']): Task => ({
  ...task,
  status,
  completedAt: null,
  stopReason: null,
  error: null,
})

type Turns = Pick<Conversation, 'messages' | 'unanswered'>

/** A retry takes over its message from the earlier tries, and how those ended no longer matters. */
export function withRetry({ messages, unanswered = [] }: Turns, { id, retryOf }: Task): Required<Turns> {
  if (!retryOf) return { messages, unanswered }
  const tries = [retryOf.id, ...unanswered.flatMap((task) => (task.retryOf?.id === retryOf.id ? task.id : []))]
  const takeOver = (message: Message) =>
    message.__typename === 'UserMessage' && tries.includes(message.task?.id ?? '')
      ? { ...message, task: { id } }
      : message
  return { messages: messages.map(takeOver), unanswered: unanswered.filter((task) => !tries.includes(task.id)) }
}

export const withEnd = (unanswered: readonly Task[], task: Task) =>
  task.status === 'FAILED' || task.status === 'CANCELLED'
    ? withTask(unanswered, task).toSorted((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt))
    : unanswered

function changesOf(conversation: Conversation, event: EventFragment): Partial<Conversation> {
  const { messages, draft, tasks, unanswered = [] } = conversation
  switch (event.__typename) {
    case 'TaskQueued':
      return {
        ...withRetry(conversation, event.task),
        tasks: withTask(tasks, { ...underWay(event.task, 'QUEUED'), startedAt: null }),
        ended: null,
      }
    case 'RunStarted':
      return { tasks: withTask(tasks, underWay(event.task, 'RUNNING')) }
    case 'TextDelta':
    case 'ThinkingDelta': {
      const open = draft?.id === event.messageId ? draft : { id: event.messageId, text: '', thinking: '' }
      const field = event.__typename === 'TextDelta' ? 'text' : 'thinking'
      return { draft: { ...open, [field]: open[field] + event.text } }
    }
    case 'DraftDiscarded':
      return { draft: null }
    case 'MessageAdded': {
      const { message } = event
      if (message.__typename === 'ToolResult') {
        return withCalls(conversation, [
          { id: message.toolUse.id, result: { output: message.output, error: message.error } },
        ])
      }
      const task = event.taskId ? { id: event.taskId } : null
      const said = message.__typename === 'UserMessage' ? { ...message, task } : message
      const added = said.__typename === 'ToolUse' ? withoutResult(said) : said
      // A steering message comes while the answer streams on.
      return {
        ...withMessages(conversation, [...messages, added]),
        draft: added.__typename === 'UserMessage' ? draft : null,
      }
    }
    case 'MessagesRemoved': {
      const removed = new Set(event.messageIds)
      return withMessages(
        conversation,
        messages.filter(({ id }) => !removed.has(id)),
      )
    }
    case 'ToolCallStarted':
    case 'ToolCallFinished':
    case 'ToolUseDecided':
      return withCalls(conversation, [event.toolUse])
    case 'InputRequested': {
      const waiting = tasks.map((task) => (task.id === event.taskId ? underWay(task, 'WAITING') : task))
      const isOwn = ({ id }: { id: string }) => messages.some((message) => message.id === id)
      const delegatedApprovals = event.toolUses
        .filter((call) => call.awaiting === 'APPROVAL' && !isOwn(call))
        .map(withoutResult)
      return {
        tasks: waiting,
        delegatedApprovals,
        ...withCalls({ ...conversation, tasks: waiting, delegatedApprovals }, event.toolUses),
      }
    }
    case 'TaskFinished': {
      const { result: _result, output: _output, ...task } = event.task
      const left = tasks.filter(({ id }) => id !== task.id)
      return { tasks: left, ended: left.length === 0 ? task : null, unanswered: withEnd(unanswered, task) }
    }
    default:
      return {}
  }
}

/** Pure, for any framework's reducer. What the event leaves alone keeps its identity, and a repeat changes nothing. */
export const applyEvent = (conversation: Conversation, event: EventFragment): Conversation =>
  event.sequence <= conversation.lastSequence
    ? conversation
    : { ...conversation, ...changesOf(conversation, event), lastSequence: event.sequence }
