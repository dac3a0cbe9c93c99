import {
  defaultFieldResolver,
  type ExecutionArgs,
  type ExecutionResult,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  type GraphQLScalarType,
  getNamedType,
} from 'graphql'
import { collectFields, collectSubfields } from 'graphql/execution/collectFields.js'
import { buildExecutionContext } from 'graphql/execution/execute.js'

type Shape = (event: unknown) => ExecutionResult

/** Every field of these is a scalar that is read straight from the event. */
const deltaTypes = ['TextDelta', 'ThinkingDelta']

function shapeFor(operation: ExecutionArgs, typeName: string): Shape | undefined {
  const prepared = buildExecutionContext(operation)
  if (!('schema' in prepared)) return undefined
  const { schema, fragments, variableValues, contextValue } = prepared
  const root = schema.getSubscriptionType() as GraphQLObjectType
  const [rootField] = collectFields(schema, fragments, variableValues, root, prepared.operation.selectionSet)
  if (!rootField) return undefined
  const [rootKey, rootNodes] = rootField
  const type = schema.getType(typeName) as GraphQLObjectType

  const readers = [...collectSubfields(schema, fragments, variableValues, type, rootNodes)].map(([key, [node]]) => {
    const field = type.getFields()[node?.name.value ?? '']
    if (!field) return { key, read: () => typeName }
    const { resolve = defaultFieldResolver } = field
    const scalar = getNamedType(field.type) as GraphQLScalarType
    const info = { fieldName: field.name } as GraphQLResolveInfo
    return { key, read: (event: unknown) => scalar.serialize(resolve(event, {}, contextValue, info)) }
  })
  return (event) => ({ data: { [rootKey]: Object.fromEntries(readers.map(({ key, read }) => [key, read(event)])) } })
}

/**
 * Nearly all events are deltas, so what one subscription selects of them is worked out once. The result is what
 * `execute` would give, or undefined for any other event.
 */
export function deltaShortcut(operation: ExecutionArgs): (event: unknown) => ExecutionResult | undefined {
  const shapes: Record<string, Shape | undefined> = {}
  return (event) => {
    const { type } = event as { type: string }
    if (!deltaTypes.includes(type)) return undefined
    shapes[type] ??= shapeFor(operation, type)
    return shapes[type]?.(event)
  }
}
