import { messageOf } from './errors.js'
import { isPlainObject, type Json, type JsonObject } from './json.js'
import { compileSchema } from './json-schema.js'
import { firstChars } from './text.js'

/** What every provider takes. */
export const legalToolName = /^[\w-]{1,64}$/
/** Starts the name of every MCP tool, and of no other. */
export const mcpPrefix = 'mcp__'
const legalProperty = /^[\w.-]{1,64}$/

const dataKeywords = ['const', 'default', 'enum', 'examples']
const schemasByName = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions']

const mapValues = (object: JsonObject, change: (value: Json, key: string) => Json): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]))

/** OpenAI refuses a request for a pattern that it cannot read. Engines differ over `\p{L}`, `\0` and named groups. */
function isPortable(pattern: string): boolean {
  try {
    return !/\\p\{|\\0|\(\?<\w/i.test(new RegExp(pattern, 'u').source)
  } catch {
    return false
  }
}

function loosenPart(node: Json): Json {
  if (Array.isArray(node)) return node.map(loosenPart)
  return isPlainObject(node) ? loosened(node) : node
}

/** The schema with one schema as the `items` of every array, and without the patterns that a provider may refuse. */
export function loosened(schema: JsonObject): JsonObject {
  const copy = mapValues(schema, (value, key) => {
    if (dataKeywords.includes(key)) return value
    return schemasByName.includes(key) && isPlainObject(value) ? mapValues(value, loosenPart) : loosenPart(value)
  })
  if (typeof copy.pattern === 'string' && !isPortable(copy.pattern)) delete copy.pattern
  if (![copy.type].flat().includes('array') || isPlainObject(copy.items)) return copy
  const { additionalItems: _ofTuples, ...rest } = copy
  return { ...rest, items: {} }
}

/** Gives the check of a tool's arguments. If providers would refuse the schema, it throws a predicate that says why. */
export async function compileInputSchema(schema: JsonObject): Promise<(input: JsonObject) => string | undefined> {
  if (schema.type !== 'object' || ['oneOf', 'anyOf', 'allOf'].some((keyword) => keyword in schema)) {
    throw new Error('must have type "object", and no oneOf, anyOf or allOf beside it')
  }
  if (isPlainObject(schema.properties) && !Object.keys(schema.properties).every((name) => legalProperty.test(name))) {
    throw new Error('must name its properties with 1 to 64 letters, digits, _, . or -')
  }
  const check = await compileSchema(schema).catch((error: unknown) => {
    throw new Error(`is not valid: ${firstChars(messageOf(error), 500)}`)
  })
  return (input) => check(input, 'input')
}
