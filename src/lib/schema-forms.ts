import { isPlainObject, type Json, type JsonObject } from './json.js'

const dataKeywords = ['const', 'default', 'enum', 'examples']
const schemasByName = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions']

const mapValues = (object: JsonObject, change: (value: Json, key: string) => Json): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]))

/** Applies `change` to a copy of the schema, and of each schema inside it. */
function mapSchemas(schema: JsonObject, change: (copy: JsonObject) => JsonObject): JsonObject {
  const inPart = (node: Json): Json => {
    if (Array.isArray(node)) return node.map(inPart)
    return isPlainObject(node) ? mapSchemas(node, change) : node
  }
  return change(
    mapValues(schema, (value, key) => {
      if (dataKeywords.includes(key)) return value
      return schemasByName.includes(key) && isPlainObject(value) ? mapValues(value, inPart) : inPart(value)
    }),
  )
}

function modernise({ nullable, ...schema }: JsonObject): JsonObject {
  if (nullable === true && schema.type) schema.type = [...new Set([schema.type, 'null'].flat())]
  if (typeof schema.required === 'boolean') delete schema.required
  if (typeof schema.id === 'string') delete schema.id
  for (const [exclusive, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    const [isExclusive, value] = [schema[exclusive], schema[bound]]
    if (typeof isExclusive !== 'boolean') continue
    delete schema[exclusive]
    if (!isExclusive || value === undefined) continue
    delete schema[bound]
    schema[exclusive] = value
  }
  return schema
}

/** The schema without the forms of OpenAPI 3.0 and of drafts before 6, which validators and providers refuse. */
export const modernised = (schema: JsonObject) => mapSchemas(schema, modernise)

/** OpenAI refuses a request for a pattern that it cannot read. Engines differ over `\p{L}`, `\0` and named groups. */
function isPortable(pattern: string): boolean {
  try {
    return !/\\p\{|\\0|\(\?<\w/i.test(new RegExp(pattern, 'u').source)
  } catch {
    return false
  }
}

function loosen(schema: JsonObject): JsonObject {
  if (typeof schema.pattern === 'string' && !isPortable(schema.pattern)) delete schema.pattern
  if (![schema.type].flat().includes('array') || isPlainObject(schema.items)) return schema
  const { additionalItems: _ofTuples, ...rest } = schema
  return { ...rest, items: {} }
}

/** The schema with one schema as the `items` of every array, and without the patterns that a provider may refuse. */
export const loosened = (schema: JsonObject) => mapSchemas(schema, (part) => loosen(modernise(part)))
