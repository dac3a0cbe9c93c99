import { readFileSync } from 'node:fs'
import {
  buildSchema,
  getNamedType,
  getNullableType,
  isInputObjectType,
  isLeafType,
  isListType,
  isObjectType,
} from 'graphql'

export const schema = buildSchema(readFileSync(new URL('../../../schema.graphql', import.meta.url), 'utf8'))

/** Every field that takes arguments. */
export const fieldsWithArguments = Object.values(schema.getTypeMap())
  .filter((type) => isObjectType(type) && !type.name.startsWith('__'))
  .flatMap((parent) => Object.values(parent.getFields()).map((field) => ({ parent: parent.name, field })))
  .filter(({ field }) => field.args.length > 0)

/** Every place in these arguments where a value can stand, down through input objects and lists. */
export function placesIn(inputs, above = []) {
  return inputs.flatMap(({ name, type }) => {
    const [path, inner] = [[...above, name], getNullableType(type)]
    const place = { path, type: inner }
    if (isListType(inner)) return [place, ...placesIn([{ name: 0, type: inner.ofType }], path)]
    return isInputObjectType(inner) ? [place, ...placesIn(Object.values(inner.getFields()), path)] : [place]
  })
}

/** An operation that takes all the field's arguments as variables. A nested field is reached through `node`. */
export function operationFor({ parent, field }, parentId) {
  const type = getNamedType(field.type)
  const selection = isLeafType(type)
    ? ''
    : type.name.endsWith('Connection')
      ? '{ totalCount edges { cursor } }'
      : '{ __typename }'
  const declared = field.args.map(({ name, type }) => `$${name}: ${type}`).join(' ')
  const call = `it: ${field.name}(${field.args.map(({ name }) => `${name}: $${name}`).join(' ')}) ${selection}`
  return parentId
    ? `query (${declared}) { node(id: "${parentId}") { ... on ${parent} { ${call} } } }`
    : `${parent.toLowerCase()} (${declared}) { ${call} }`
}
