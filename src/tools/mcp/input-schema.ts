import { messageOf } from '../../lib/errors.js'
import { canonicalJson, isPlainObject, isTooDeep, type Json, type JsonObject } from '../../lib/json.js'
import { compileSchema } from '../../lib/json-schema.js'
import { loosened } from '../../lib/schema-forms.js'
import { compileInputSchema } from '../../lib/tool-spec.js'
import type { Tool } from '../tool.js'
import type { Redactor } from './redactor.js'

const mostSchemaChars = 65_536

const objectOr = (value: Json | undefined): JsonObject => (isPlainObject(value) ? value : {})

/** Drops what providers refuse at the top, and keeps the properties that it named. */
function plainAtTop({ oneOf, anyOf, allOf, not: _not, enum: _enum, const: _const, ...rest }: JsonObject): JsonObject {
  const parts = [oneOf, anyOf, allOf, rest].flat()
  const properties = Object.fromEntries(parts.flatMap((part) => Object.entries(objectOr(objectOr(part).properties))))
  return { ...rest, type: 'object', ...(Object.keys(properties).length > 0 && { properties }) }
}

/**
 * The schema to offer, and the check of arguments, which keeps to the server's own schema. Throws a predicate if the
 * schema cannot be made fit for providers.
 */
export async function adaptSchema(given: unknown, redactor: Redactor): Promise<Pick<Tool, 'inputSchema' | 'faultIn'>> {
  if (!isPlainObject(given) || (given.type ?? 'object') !== 'object') throw new Error('is not of type "object"')
  if (isTooDeep(given) || JSON.stringify(given).length > mostSchemaChars) throw new Error('is too large')
  const { $schema: _dialect, ...own } = given as JsonObject
  const inputSchema = objectOr(redactor.schema(loosened(plainAtTop(own))))
  const checkOffered = await compileInputSchema(inputSchema)
  const checkOwn =
    canonicalJson(inputSchema) === canonicalJson(own)
      ? undefined
      : await compileSchema(given as JsonObject).catch((error: unknown) => {
          throw new Error(`is not valid: ${messageOf(error)}`)
        })
  return {
    inputSchema,
    faultIn(input) {
      const fault = checkOwn ? checkOwn(input, 'input') : checkOffered(input)
      return fault && redactor.text(fault)
    },
  }
}
