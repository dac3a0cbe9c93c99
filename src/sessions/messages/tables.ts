import type { JsonObject } from '../../lib/json.js'
import type { RefusedImages } from '../../models/images.js'
import type { ResponseBlock, ResponseStop } from '../../models/provider.js'
import type { Attachment, Part } from './parts.js'

export type StopReason = ResponseStop | 'MAX_ITERATIONS' | 'CANCELLED' | 'ERROR'
export type ToolUseStatus = 'PENDING' | 'RUNNING' | 'DONE' | 'ERROR'
export type ToolUseWait = 'APPROVAL' | 'CLIENT_RESULT' | 'DELEGATED_TASK' | 'CALLBACK'

/** A response as it is stored. A call stands in it by the id of its ToolUse. Only an imported one has attachments. */
export type StoredBlock = Exclude<ResponseBlock, { type: 'call' }> | { type: 'call'; toolUseId: string } | Attachment

/** A passage that the model was given, and the stretch of its answer's text that rests on it. */
export interface Citation {
  title: string
  url?: string
  page?: number
  docKey?: string
  quote: string
  start: number
  end: number
}

interface Importable {
  /** A task added it, in the session that this one is a copy of. */
  copied?: true
  /** The message of a thread.json document that it came from, as it was given. */
  imported?: JsonObject
}

export interface MessageBodies {
  /** `steers` is for one that joined a task under way. It is stored before the parts, where SQL finds it unparsed. */
  USER: Importable & { steers?: true; authorId: string | null; parts: Part[] }
  ASSISTANT: Importable & {
    model: string
    stopReason: StopReason | null
    blocks: StoredBlock[]
    citations?: Citation[]
    /** The user's messages that came while it was being written. They stand before it, and the model reads them after it. */
    crossed?: string[]
    /** The hash of the request that it answered. Its sealed blocks are valid behind that prefix alone. */
    prefix?: string
    /** The provider refused the sealed blocks before this message, so they are never sent again. */
    unsealsEarlier?: true
    /** It was answered only once these images were left out, so its model is never sent them again. */
    refusedImages?: RefusedImages
    /** The provider's count of that request, over our estimate. */
    countRatio?: number
    /** What the provider said of a refusal. */
    stopDetails?: string
    /** Why it does not fit the task's schema. The model is told, and answers again. */
    outputFault?: string
  }
  TOOL_USE: Importable & {
    /** The provider's id, which need be neither unique nor legal for another provider. */
    callId: string
    toolName: string
    input: JsonObject
    /** The arguments as JSON, if they hold a number that `input` does not hold exactly. */
    inputJson?: string
    /** Why the model's arguments could not be read. */
    inputFault?: string
  }
  TOOL_RESULT: Importable & {
    toolUseId: string
    text: string
    isError: boolean
    /** The text is what the tool threw, which end users may not read. */
    thrown?: true
    /** What came with the text. */
    parts?: Part[]
  }
}

export type MessageKind = keyof MessageBodies

export interface MessageRow<Kind extends MessageKind> {
  id: string
  sessionId: string
  taskId: string | null
  sequence: number
  kind: Kind
  body: MessageBodies[Kind]
  removed: boolean
  /** What a client of one of the chat protocols calls it. */
  clientId?: string | null
  status: ToolUseStatus | null
  awaiting: ToolUseWait | null
  approved: boolean | null
  /** Whoever approved it could have done so under a policy that asks for staff. */
  staffApproved?: boolean | null
  /** True if it was read-only when it started, and so may start again. False if it may have had an effect. */
  repeatable: boolean | null
  /** Its tool was idempotent when it started, so it may start again. */
  idempotent?: boolean | null
  resultId: string | null
  createdAt: Date
}

export type Message<Kind extends MessageKind = MessageKind> = { [K in Kind]: MessageRow<K> }[Kind]
export type ToolUse = Message<'TOOL_USE'>

declare module '../../db/query.js' {
  interface Tables {
    /** `leftOut` marks a user's message that was never answered, and is too long to give to the model. `removedAt` is a sequence. */
    messages: MessageRow<MessageKind> & { leftOut?: boolean; removedAt?: number | null }
  }
}
