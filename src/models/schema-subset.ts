import { isPlainObject, type Json, type JsonObject } from '../lib/json.js'

/** The part of JSON Schema that a provider's structured output takes, beyond what all of them do. */
export interface SchemaSubset {
  /** Further keywords, each with the values that it may have. */
  keywords: Record<string, (value: Json) => boolean>
  /** Every object must say `additionalProperties: false`. */
  closedObjects: boolean
  /** Every property must be required. */
  allRequired: boolean
}

export const anyValue = () => true
export const oneOf =
  (...allowed: Json[]) =>
  (value: Json) =>
    allowed.includes(value)

export const commonFormats = ['date-time', 'time', 'date', 'duration', 'email', 'hostname', 'ipv4', 'ipv6', 'uuid']

const annotations = ['title', 'description', '$schema']
const isPrimitive = (value: Json) => value === null || typeof value !== 'object'

function objectFits({ properties, required, additionalProperties }: JsonObject, subset: SchemaSubset): boolean {
  if (subset.closedObjects && (additionalProperties !== false || !properties)) return false
  const names = Object.keys(properties ?? {})
  return !subset.allRequired || names.every((name) => Array.isArray(required) && required.includes(name))
}

function keywordFits(keyword: string, value: Json, subset: SchemaSubset): boolean {
  switch (keyword) {
    case 'type':
    case 'required':
      return true
    case 'properties':
      return Object.values(value ?? {}).every((property) => fits(property, subset))
    case 'items':
      return fits(value, subset)
    case 'additionalProperties':
      return typeof value === 'boolean'
    case 'enum':
      return Array.isArray(value) && value.every(isPrimitive)
    case 'const':
      return isPrimitive(value)
    default:
      return Object.hasOwn(subset.keywords, keyword) && subset.keywords[keyword]?.(value) === true
  }
}

function fits(schema: Json, subset: SchemaSubset): boolean {
  if (!isPlainObject(schema)) return false
  const rules = Object.entries(schema).filter(([keyword]) => !annotations.includes(keyword))
  if (Array.isArray(schema.anyOf)) return rules.length === 1 && schema.anyOf.every((variant) => fits(variant, subset))
  const types = [schema.type].flat()
  if (!schema.type || (types.includes('array') && !schema.items)) return false
  if (types.includes('object') && !objectFits(schema, subset)) return false
  return rules.every(([keyword, value]) => keywordFits(keyword, value, subset))
}

/** Errs towards no, as for any `$ref`: a schema that is left out costs less than one that is refused. */
export function takesSchema(subset: SchemaSubset, schema: JsonObject | undefined): schema is JsonObject {
  return schema?.type === 'object' && fits(schema, subset)
}
