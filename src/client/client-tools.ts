import { messageOf } from '../lib/errors.js'
import { textOrJson } from '../lib/text.js'

/** A tool that runs where the client does. */
export interface ClientTool {
  description: string
  /** A JSON Schema of type object, which the server checks every call against. Default: no arguments. */
  inputSchema?: object
  /** A string goes to the model as it is, and anything else as JSON. What it throws becomes the call's error. */
  run(input: never, context: { toolUseId: string; signal: AbortSignal }): unknown
}

export const declarationsOf = (tools: Record<string, ClientTool>) =>
  Object.entries(tools).map(([name, { description, inputSchema = { type: 'object' } }]) => ({
    name,
    description,
    inputSchema,
  }))

export async function outcomeOf(tool: ClientTool, input: unknown, context: Parameters<ClientTool['run']>[1]) {
  try {
    return { output: textOrJson(await tool.run(input as never, context)) }
  } catch (error) {
    return { error: messageOf(error) }
  }
}
