export const legalName = /^[a-zA-Z0-9_-]{1,64}$/

export function* stringsIn(value) {
  if (typeof value === 'string') yield value
  else if (value && typeof value === 'object') {
    for (const [key, item] of Object.entries(value)) {
      yield key
      yield* stringsIn(item)
    }
  }
}

/** The schemas of type `object` in a JSON Schema. */
export function objectsIn(schema) {
  if (!schema || typeof schema !== 'object') return []
  return [...(schema.type === 'object' ? [schema] : []), ...Object.values(schema).flatMap(objectsIn)]
}
