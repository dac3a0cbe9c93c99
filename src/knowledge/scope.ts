import { sql } from 'kysely'

/** The documents that one search or read may reach. */
export interface Scope {
  workspaceId: string
  /** A key must start with a prefix of each list. */
  prefixes?: readonly (readonly string[])[]
  /** An end user's. Without them, every group's documents are reached. */
  groups?: readonly string[] | null
}

export const allowsKey = ({ prefixes = [] }: Scope, key: string) =>
  prefixes.every((list) => list.some((prefix) => key.startsWith(prefix)))

const underPrefixes = ({ prefixes = [] }: Scope) =>
  sql.join([sql`true`, ...prefixes.map((list) => sql`key ^@ any(${list}::text[])`)], sql` and `)

const ofOthers = ({ groups }: Scope) => (groups ? sql`groups <> '{}' and not groups && ${groups}::text[]` : sql`false`)

/** Reads `knowledge_docs`. */
export const docsIn = (scope: Scope) =>
  sql<boolean>`(workspace_id = ${scope.workspaceId} and ${underPrefixes(scope)} and not (${ofOthers(scope)}))`

/** For rows of the scope's workspace that name their document in this column. */
export function reaches(scope: Scope, column: string) {
  const doc = sql`select from knowledge_docs where workspace_id = ${scope.workspaceId} and number = ${sql.ref(column)}`
  if (scope.prefixes?.length) return sql`exists (${doc} and ${docsIn(scope)})`
  return scope.groups ? sql`not exists (${doc} and ${ofOthers(scope)})` : sql`true`
}
