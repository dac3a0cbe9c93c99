import type { CallFragment, EventFragment, SaidFragment, TurnFragment } from './operations.generated.js'

export type UserMessage = Extract<SaidFragment, { __typename: 'UserMessage' }>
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
  /** The latest task once it has ended, with its error if it failed. */
  ended: Task | null
  /** The calls that wait for an approval, a client or a delegated task. */
  pending: readonly ToolUse[]
  /** The calls of delegated tasks that wait for approval. They are not among the messages. */
  delegatedApprovals?: readonly ToolUse[]
}

export const emptyConversation: Conversation = {
  lastSequence: 0,
  messages: [],
  draft: null,
  tasks: [],
  ended: null,
  pending: [],
}

export const pendingIn = (messages: readonly Message[]) =>
  messages.filter((message): message is ToolUse => message.__typename === 'ToolUse' && message.awaiting !== null)

function withMessages({ tasks }: Conversation, messages: readonly Message[]): Partial<Conversation> {
  const pending = pendingIn(messages)
  // With no call of its own left, a task has no child.
  const below = pending.length === 0 && { delegatedApprovals: undefined }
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
const underWay = (task: Task, status: Task['status']): Task => ({ ...task, status, stopReason: null, error: null })

function changesOf(conversation: Conversation, event: EventFragment): Partial<Conversation> {
  const { messages, draft, tasks } = conversation
  switch (event.__typename) {
    case 'TaskQueued':
      return { tasks: withTask(tasks, { ...underWay(event.task, 'QUEUED'), startedAt: null }), ended: null }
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
      const added = message.__typename === 'ToolUse' ? { ...message, result: null } : message
      return { ...withMessages(conversation, [...messages, added]), draft: null }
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
        .map((call): ToolUse => ({ ...call, __typename: 'ToolUse', result: null }))
      const below = delegatedApprovals.length > 0 ? delegatedApprovals : undefined
      return {
        tasks: waiting,
        delegatedApprovals: below,
        ...withCalls({ ...conversation, tasks: waiting }, event.toolUses),
      }
    }
    case 'TaskFinished': {
      const { result: _result, output: _output, ...task } = event.task
      const isLatest = tasks.length === 0 || (tasks.at(-1)?.id === task.id && !conversation.ended)
      return { tasks: tasks.filter(({ id }) => id !== task.id), ...(isLatest && { ended: task }) }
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
