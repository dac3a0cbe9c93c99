import { messageOf, SetupError } from '../lib/errors.js'
import type { JsonObject } from '../lib/json.js'
import { compileInputSchema, legalToolName } from '../lib/tool-spec.js'
import type { Tool } from './tool.js'

export interface CustomToolContext {
  workspaceId: string
  sessionId: string
  taskId: string
  /** The same for every try of one call. */
  toolUseId: string
  /** Who sent the task. */
  userId: string
  /** Aborts when the task is cancelled or the worker stops. */
  signal: AbortSignal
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
  /** A string goes to the model as it is, and anything else as JSON. What it throws becomes the call's error. */
  run(input: JsonObject, context: CustomToolContext): unknown
}

export async function fromCustom(custom: CustomTool): Promise<Tool> {
  const { name, description, inputSchema, readOnly = false } = custom
  if (!legalToolName.test(name) || name.startsWith('mcp__')) {
    throw new SetupError(`The tool name "${name}" must be 1 to 64 letters, digits, _ or -, and not start with mcp__.`)
  }
  const faultIn = await compileInputSchema(inputSchema).catch((error: unknown) => {
    throw new SetupError(`The inputSchema of the tool ${name} ${messageOf(error)}.`)
  })
  return {
    name,
    description,
    inputSchema,
    readOnly,
    faultIn,
    async run(input, { actor, assignment: { task }, toolUseId, signal }) {
      const { workspaceId, sessionId, id: taskId } = task
      const images: Buffer[] = []
      const output = await custom.run(input, {
        workspaceId,
        sessionId,
        taskId,
        toolUseId,
        userId: actor.userId,
        signal,
        attachImage: (bytes) => void images.push(Buffer.from(bytes)),
      })
      return { text: typeof output === 'string' ? output : (JSON.stringify(output) ?? ''), images }
    },
  }
}
