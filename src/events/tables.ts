interface Delta {
  messageId: string
  text: string
}

/** What each type of event stores. Objects stand in it by id. */
export interface EventData {
  TaskQueued: Record<string, never>
  RunStarted: { runId: string }
  MessageAdded: { messageId: string }
  MessagesRemoved: { messageIds: string[] }
  ContextCompacted: { tokensBefore: number; tokensAfter: number }
  TextDelta: Delta
  ThinkingDelta: Delta
  DraftDiscarded: { messageId: string; reason: string }
  ToolCallStarted: { toolUseId: string }
  ToolCallFinished: { toolUseId: string; isError: boolean; thrown?: true; preview: string }
  /** `delegatedIds` are the calls of tasks below this one that wait for approval. */
  InputRequested: { toolUseIds: string[]; delegatedIds?: string[] }
  ToolUseDecided: { toolUseId: string; approved: boolean }
  TaskFinished: Record<string, never>
}

export type EventType = keyof EventData
export type DeltaType = 'TextDelta' | 'ThinkingDelta'

interface EventRow<Type extends EventType> {
  sessionId: string
  sequence: number
  createdAt: Date
  taskId: string | null
  type: Type
  data: EventData[Type]
}

export type SessionEvent<Type extends EventType = EventType> = { [T in Type]: EventRow<T> }[Type]

interface EventTables {
  events: EventRow<EventType>
}

declare module '../db/query.js' {
  interface Tables extends EventTables {}
}
