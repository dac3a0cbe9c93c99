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

/** Names that every provider takes, and none of the forms of older drafts. */
export const hasLegalParameters = (schema) =>
  Object.keys(schema?.properties ?? {}).every((name) => /^[\w.-]{1,64}$/.test(name)) &&
  !/"exclusiveM\w+":(true|false)|"required":(true|false)/.test(JSON.stringify(schema))

/** For a history as a list of `{ call }`, `{ result }` and other entries: each call is answered before anything else is said. */
export function pairingFault(entries) {
  const [seen, open] = [new Set(), new Set()]
  for (const { call, result, said } of entries) {
    if (call && seen.has(call)) return `the call id ${call} is used twice`
    if (call) open.add(call) && seen.add(call)
    if (result && !open.delete(result)) return `no call has the id ${result}`
    if (said && open.size > 0) break
  }
  if (open.size > 0) return `no result was found for ${[...open]}`
}
