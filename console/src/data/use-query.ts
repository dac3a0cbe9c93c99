import { type UseQueryResult, useQuery as useCached, useQueries, useQueryClient } from '@tanstack/react-query'
import { useCallback, useRef, useState } from 'react'
import type { Client, Operation } from 'runwire/client'
import { useConsole } from '../shell/context.js'
import { type Live, refresh } from './queries.js'

export interface Loadable<Data> {
  /** Undefined at first and after the variables change. It stays during a reload, and after one that fails. */
  data: Data | undefined
  error: Error | null
  reload(): Promise<unknown>
}

export interface Rows<Row> extends Loadable<Row[]> {
  /** Given while there is another page. */
  more?: { pending: boolean; load(): void }
}

const [pageSize, largestPage] = [50, 200]
const timeoutMs = 30_000

/** A request that hung would hold up the refresh of all others. */
const ask = <Data, Variables>(client: Client, operation: Operation<Data, Variables>, variables: Variables) =>
  client.request(operation, variables, { signal: AbortSignal.timeout(timeoutMs) })

/** Each operation of the console has a name of its own. */
const nameOf = <Data, Variables>(operation: Operation<Data, Variables>) =>
  typeof operation === 'string' ? operation : (operation.definitions[0] as { name?: { value: string } }).name?.value

const loadable = <Data>({ data, error, refetch }: UseQueryResult<Data>): Loadable<Data> => ({
  data,
  error,
  reload: refetch as () => Promise<unknown>,
})

/** `useQuery`, for where the console's context is not there yet. */
export function useQueryOf<Data, Variables>(
  client: Client,
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  live: Live,
): Loadable<Data> {
  const meta = { live, id: (variables as { id?: string }).id }
  const queryFn = () => ask(client, operation, variables)
  return loadable(useCached({ queryKey: [nameOf(operation), variables], queryFn, meta }))
}

/** Like the hooks below, it reads again when something of a `live` type changes. */
export const useQuery = <Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  live: Live = [],
) => useQueryOf(useConsole().client, operation, variables, live)

interface Connection<Row, Cursors> {
  nodes: Row[]
  pageInfo: Cursors & { hasNextPage: boolean; endCursor: string | null }
}

type List<Data, Variables, Row, Cursors = unknown> = [
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  connectionOf: (data: Data) => Connection<Row, Cursors> | null | undefined,
  live?: Live,
]

/** Every row, for where a part would mislead: a form's choices, or a count. The query takes `$after`. */
export function useAll<Data, Variables, Row>(...list: List<Data, Variables, Row>): Loadable<Row[]> {
  const [operation, variables, connectionOf, live = []] = list
  const { client } = useConsole()
  async function queryFn() {
    const rows: Row[] = []
    for (let after: string | null | undefined; after !== null; ) {
      const connection = connectionOf(await ask(client, operation, { ...variables, after }))
      rows.push(...(connection?.nodes ?? []))
      after = connection?.pageInfo.hasNextPage ? connection.pageInfo.endCursor : null
    }
    return rows
  }
  return loadable(useCached({ queryKey: [nameOf(operation), variables], queryFn, meta: { live } }))
}

type Page<Row> = Connection<Row, { startCursor: string | null }> | null

/**
 * A list that grows by "Show more". The query takes `$first`, `$after` and `$before`. Each page reads up to where the
 * next begins, so it can be read again alone: with `newestFirst`, a change reads the first page and its own.
 * `ages` picks the rows that may change with no event, whose pages are read again as time passes.
 */
export function usePaged<Data, Variables, Row extends { id: string }>(
  ...[operation, variables, connectionOf, live = [], { newestFirst = false, ages } = {}]: [
    ...List<Data, Variables, Row, { startCursor: string | null }>,
    options?: { newestFirst?: boolean; ages?(row: Row): boolean },
  ]
): Rows<Row> {
  const { client } = useConsole()
  const queries = useQueryClient()
  const listKey = [nameOf(operation), variables]
  const name = JSON.stringify(listKey)
  const [opened, setOpened] = useState({ name, starts: [null] as (string | null)[] })
  const starts = opened.name === name ? opened.starts : [null]
  if (opened.name !== name) setOpened({ name, starts })
  const latest = useRef(starts)
  latest.current = starts
  const keyOf = (after: string | null) => [...listKey, after]
  const pageAt = (after: string | null) => queries.getQueryData<Page<Row>>(keyOf(after))

  async function readPage(after: string | null, index: number): Promise<Page<Row>> {
    const next = latest.current[index + 1]
    if (next && !pageAt(next))
      await queries.refetchQueries({ queryKey: keyOf(next), fetchStatus: 'fetching' }, { cancelRefetch: false })
    const before = next && pageAt(next)?.pageInfo.startCursor
    const range = { first: next ? largestPage : pageSize, after, before }
    const page = connectionOf(await ask(client, operation, { ...variables, ...range })) ?? null
    // A page was opened meanwhile, which this one may fall short of.
    if (!next && latest.current[index + 1]) return readPage(after, index)
    // So many rows have come that the page no longer reaches the next.
    if (next && page?.pageInfo.hasNextPage)
      setOpened((now) => (now.name === name ? { name, starts: now.starts.slice(0, index + 1) } : now))
    return page
  }

  const pages = useQueries({
    queries: starts.map((after, index) => ({
      queryKey: keyOf(after),
      queryFn: () => readPage(after, index),
      meta: {
        live,
        laterPageOf: newestFirst && after ? listKey : undefined,
        ages: () => Boolean(ages && pageAt(after)?.nodes.some(ages)),
      },
    })),
  })

  const read = pages.filter(({ data }) => data !== undefined)
  const rows = new Map(read.flatMap(({ data }) => data?.nodes ?? []).map((row) => [row.id, row]))
  const end = read.at(-1)?.data?.pageInfo
  const error = pages.find((page) => page.error)?.error ?? null
  const reload = useCallback(
    () => refresh(queries, ({ queryKey }) => JSON.stringify(queryKey.slice(0, 2)) === name),
    [queries, name],
  )
  const load = () =>
    read.length < pages.length ? reload() : setOpened({ name, starts: [...starts, end?.endCursor ?? null] })
  const more = end?.hasNextPage ? { pending: !error && read.length < pages.length, load } : undefined
  return { data: pages[0]?.data === undefined ? undefined : [...rows.values()], error, reload, more }
}
