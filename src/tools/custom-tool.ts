import type { JsonObject } from '../lib/json.js'

// The package exports these, so they must not lead to the types of the server's insides.

export interface CustomToolContext {
  workspaceId: string
  sessionId: string
  taskId: string
  /** The same for every try of one call. */
  toolUseId: string
  /** The arguments as JSON, with every number exact. In `input`, one too large for JavaScript is a string of its digits. */
  inputJson: string
  /** Who sent the task. */
  userId: string
  /** Your own id for them, if they are an end user. */
  endUserId: string | null
  /** The groups of that end user's token. */
  groups: string[]
  /** Aborts when the task is cancelled or the worker stops. */
  signal: AbortSignal
  /** While tracing is on: the W3C header that makes your own spans children of this call's. */
  traceparent?: string
  /** Adds a JPEG, PNG, GIF or WebP file to the result, for the model to see. */
  attachImage(bytes: Uint8Array): void
}

/** A tool that an application gives to `createServer`. */
export interface CustomTool {
  name: string
  description: string
  /** A JSON Schema of type object. Arguments are checked against it before `run` is called. */
  inputSchema: JsonObject
  /** Default false: the agent's write policy applies, and a call that is cut off is not made again. */
  readOnly?: boolean
  /** Set it if `run` has one effect for each `toolUseId`, however often it is called. A call that is cut off is then made again. */
  idempotent?: boolean
  /** A string goes to the model as it is, and anything else as JSON. What it throws is logged, and is the call's error. */
  run(input: JsonObject, context: CustomToolContext): unknown
}
