import { messageOf } from './errors.js'
import type { JsonObject } from './json.js'
import { compileSchema } from './json-schema.js'
import { firstChars } from './text.js'

/** What every provider takes. */
export const legalToolName = /^[\w-]{1,64}$/
/** Starts the name of every MCP tool, and of no other. */
export const mcpPrefix = 'mcp__'
/** Reads on in a result that was cut. */
export const readOnTool = 'runwire_read_result'

/** Gives the check of a tool's arguments. If providers would refuse the schema, it throws a predicate that says why. */
export async function compileInputSchema(schema: JsonObject): Promise<(input: JsonObject) => string | undefined> {
  if (schema.type !== 'object' || ['oneOf', 'anyOf', 'allOf'].some((keyword) => keyword in schema)) {
    throw new Error('must have type "object", and no oneOf, anyOf or allOf beside it')
  }
  const check = await compileSchema(schema).catch((error: unknown) => {
    throw new Error(`is not valid: ${firstChars(messageOf(error), 500)}`)
  })
  return (input) => check(input, 'input')
}

/** For a schema that compiled when it was stored. It may yet take too long on a busy node. */
export const checkOfStoredSchema = (schema: JsonObject) =>
  compileInputSchema(schema).catch((error: unknown) => () => `its schema ${messageOf(error)}`)
