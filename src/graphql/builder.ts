import SchemaBuilder from '@pothos/core'
import { GraphQLError, valueFromASTUntyped } from 'graphql'
import { z } from 'zod'
import { isTooDeep, maxJsonDepth } from '../lib/json.js'
import type { Context } from './context.js'

export const builder = new SchemaBuilder<{
  Context: Context
  DefaultFieldNullability: false
  Scalars: {
    ID: { Input: string; Output: string }
    DateTime: { Input: Date; Output: Date }
    JSON: { Input: unknown; Output: unknown }
  }
}>({ defaultFieldNullability: false })

builder.queryType({ description: 'Reads. A look-up gives null for what is missing or hidden.' })
builder.mutationType({
  description:
    'Changes. In an update, a field left out stays as it is and null clears it. Elsewhere null means the default.',
})
builder.subscriptionType({ description: 'Live streams, over graphql-ws or server-sent events.' })

const isoDateTime = z.iso.datetime({ offset: true }).regex(/^[1-8]/)

builder.scalarType('DateTime', {
  description: 'A moment in ISO 8601, with its offset: `2026-03-01T12:00:00.000Z`.',
  serialize: (date) => date.toISOString(),
  parseValue(value) {
    const { data } = isoDateTime.safeParse(value)
    if (data) return new Date(data)
    throw new GraphQLError('A DateTime is written like 2026-03-01T12:00:00Z, with Z or an offset.')
  },
})

builder.scalarType('JSON', {
  description: `Any JSON value, nested up to ${maxJsonDepth} deep.`,
  serialize: (value) => value,
  parseValue: (value) => value,
  parseLiteral(node, variables) {
    const value = valueFromASTUntyped(node, variables)
    if (isTooDeep(value)) throw new GraphQLError(`JSON may be nested ${maxJsonDepth} deep at most.`)
    return value
  },
})

/** An enum, from its values and their descriptions. */
export function enumOf<Value extends string>(name: string, description: string, described: Record<Value, string>) {
  const values = Object.entries<string>(described).map(([value, text]) => [value, { value, description: text }])
  return builder.enumType(name, {
    description,
    values: Object.fromEntries(values) as { [V in Value]: { value: V } },
  }) as unknown as PothosSchemaTypes.EnumRef<typeof builder.$inferSchemaTypes, Value, Value>
}
