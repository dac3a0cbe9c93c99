// A plugin for graphql-codegen: what a normalised cache has to know of the schema.
const { introspectionFromSchema, isAbstractType, isObjectType } = require('graphql')

/** Graphcache reads only the composite types, and of their fields only names and types. */
function introspectionForUrql(schema) {
  const { queryType, mutationType, subscriptionType, types } = introspectionFromSchema(schema, {
    descriptions: false,
  }).__schema
  const composite = types.filter(
    ({ kind, name }) => ['OBJECT', 'INTERFACE', 'UNION'].includes(kind) && !name.startsWith('__'),
  )
  const kept = [
    '__schema',
    'queryType',
    'mutationType',
    'subscriptionType',
    'types',
    'kind',
    'name',
    'fields',
    'type',
    'ofType',
    'interfaces',
    'possibleTypes',
  ]
  const keep = (key, value) => (value !== null && (kept.includes(key) || /^\d*$/.test(key)) ? value : undefined)
  return JSON.stringify({ __schema: { queryType, mutationType, subscriptionType, types: composite } }, keep)
}

exports.plugin = (schema) => {
  const roots = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()]
  const types = Object.values(schema.getTypeMap()).filter(
    (type) => !type.name.startsWith('__') && !roots.includes(type),
  )
  const namesOf = (some) => some.map(({ name }) => name).sort()
  const possibleTypes = types.filter(isAbstractType).map((type) => [type.name, namesOf(schema.getPossibleTypes(type))])
  const withoutId = namesOf(types.filter((type) => isObjectType(type) && !type.getFields().id))
  return `interface Introspection {
  __schema: Record<'queryType' | 'mutationType' | 'subscriptionType', { name: string; kind?: string }> & {
    types: { kind: string; name: string; fields?: object[]; interfaces?: object[]; possibleTypes?: object[] }[]
  }
}

/** The members of each interface and union, for Apollo's cache. */
export const possibleTypes: Record<string, string[]> = ${JSON.stringify(Object.fromEntries(possibleTypes), null, 2)}

export const typesWithoutId: string[] = ${JSON.stringify(withoutId, null, 2)}

/** For urql's Graphcache, which without it writes every fragment to every type. */
export const urqlSchema: Introspection = ${introspectionForUrql(schema)}
`
}
