import { type Query, QueryClient } from '@tanstack/react-query'
import type { ChangesSubscription, EntityType } from '../shell/shell.generated.js'

export type Change = ChangesSubscription['workspaceEvents']

/** What makes a query read again. The first is the type that it is about. `TIME` is for what raises no event. */
export type Live = (EntityType | 'TIME')[]

interface Meta extends Record<string, unknown> {
  live: Live
  /** For a query of one thing. */
  id?: unknown
  /** For a later page of a list to which new rows come at the top: the key that all its pages start with. */
  laterPageOf?: unknown[]
  /** For a page: whether it holds a row that may change with no event. */
  ages?(): boolean
}

declare module '@tanstack/react-query' {
  interface Register {
    queryMeta: Meta
  }
}

/** Only what is on the screen is kept, so nothing stale is ever shown, or put into a form. */
export const newQueryClient = () =>
  new QueryClient({
    defaultOptions: {
      queries: { gcTime: 0, staleTime: Infinity, refetchOnWindowFocus: 'always', retry: false, networkMode: 'always' },
    },
  })

/** For each later page, the rows that were made while it was open, which can only be above it. */
const newerRows = new WeakMap<Query, Set<string>>()
const texts = new WeakMap<object, string>()

function mentions({ state: { data } }: Query, id: string): boolean {
  if (!data) return false
  if (!texts.has(data)) texts.set(data, JSON.stringify(data))
  return texts.get(data)?.includes(`"${id}"`) ?? false
}

/** Whether a query's answer may have changed. */
export function isOutdated(queries: QueryClient, query: Query, changes: readonly Change[]): boolean {
  const { live = [], id, laterPageOf: queryKey } = query.meta ?? {}
  const newer = newerRows.get(query) ?? new Set()
  for (const { type, action, nodeId } of changes)
    if (queryKey && type === live[0] && action === 'CREATED') newerRows.set(query, newer.add(nodeId))
  return changes.some(({ type, action, nodeId }) => {
    if (!live.includes(type)) return false
    if (query.state.data === undefined || mentions(query, nodeId)) return true
    if (!queryKey) return id === undefined || type !== live[0] || nodeId === id
    // A row that no page holds may have come to match the list's filter.
    if (type !== live[0] || action !== 'UPDATED' || newer.has(nodeId)) return false
    return !queries.getQueryCache().find({ queryKey, exact: false, predicate: (page) => mentions(page, nodeId) })
  })
}

/** Whether a query's answer may have changed with time alone. */
export const hasAged = ({ meta }: Query) =>
  Boolean((meta?.live.includes('TIME') && !meta.laterPageOf) || meta?.ages?.())

/** A read that is under way may have begun before the change, so it is let finish and then made again. */
export async function refresh(queries: QueryClient, predicate: (query: Query) => boolean): Promise<void> {
  await queries.refetchQueries({ predicate, fetchStatus: 'fetching' }, { cancelRefetch: false })
  await queries.invalidateQueries({ predicate })
}
