import { typesWithoutId } from './cache-shape.generated.js'

// An object without an id, such as a Usage or a connection, is stored inside the one that holds it.

const forEachWithoutId = <Policy>(policy: Policy) => Object.fromEntries(typesWithoutId.map((name) => [name, policy]))

/** For Apollo's InMemoryCache. Queries that select different fields of such an object add to it. */
export const typePolicies = forEachWithoutId({ keyFields: false as const, merge: true })

/** For urql's Graphcache. */
export const urqlKeys = forEachWithoutId(() => null)
