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

const mentions = ({ state }: Query, id: string) => JSON.stringify(state.data ?? null).includes(`"${id}"`)

/** Whether a query's answer may have changed. */
export function isOutdated(queries: QueryClient, query: Query, changes: readonly Change[]): boolean {
  const { live = [], id, laterPageOf: queryKey } = query.meta ?? {}
  const isNew = (nodeId: string) => changes.some((change) => change.nodeId === nodeId && change.action === 'CREATED')
  return changes.some(({ type, action, nodeId }) => {
    if (!live.includes(type)) return false
    if (!queryKey) return id === undefined || type !== live[0] || nodeId === id || mentions(query, nodeId)
    if (mentions(query, nodeId)) return true
    // A row that no page holds may have come to match the list's filter.
    if (type !== live[0] || action !== 'UPDATED' || isNew(nodeId)) return false
    return !queries.getQueryCache().find({ queryKey, exact: false, predicate: (page) => mentions(page, nodeId) })
  })
}

/** A read that is under way may have begun before the change, so it is let finish and then made again. */
export async function refresh(queries: QueryClient, predicate: (query: Query) => boolean): Promise<void> {
  await queries.refetchQueries({ predicate, fetchStatus: 'fetching' }, { cancelRefetch: false })
  await queries.invalidateQueries({ predicate })
}
