import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react'
import type { Operation } from 'runwire/client'
import { useConsole } from '../shell/context.js'

export interface Loadable<Data> {
  /** Undefined at first and after the variables change. It stays during a reload, and after one that fails. */
  data: Data | undefined
  error: Error | undefined
  reload(): void
}

/** Loads again when `key` changes. One load runs at a time, so a slow answer never replaces a newer one. */
export function useLoad<Data>(key: unknown, load: () => Promise<Data>): Loadable<Data> {
  const [state, setState] = useState<{ key?: unknown; data?: Data; error?: Error }>({})
  const loadNow = useEffectEvent(load)
  const start = useRef(() => {})
  useEffect(() => {
    let current = true
    let running = false
    let wanted = false
    let data: Data | undefined
    start.current = async () => {
      wanted = true
      if (running) return
      running = true
      while (wanted && current) {
        wanted = false
        let error: Error | undefined
        try {
          data = await loadNow()
        } catch (thrown) {
          error = thrown as Error
        }
        if (current) setState({ key, data, error })
      }
      running = false
    }
    start.current()
    return () => {
      current = false
    }
  }, [key])
  const reload = useCallback(() => void start.current(), [])
  const { data, error } = state.key === key ? state : {}
  return { data, error, reload }
}

export function useQuery<Data, Variables>(operation: Operation<Data, Variables>, variables: NoInfer<Variables>) {
  const { client } = useConsole()
  return useLoad(JSON.stringify(variables), () => client.request(operation, variables))
}

interface Connection<Row> {
  nodes: Row[]
  pageInfo: { hasNextPage: boolean; endCursor: string | null }
}

export interface Paged<Row> extends Loadable<Row[]> {
  hasMore: boolean
  loadingMore: boolean
  loadMore(): void
}

/** For a query that takes `$after`. A reload reads every page that is shown, so that rows may move between them. */
export function usePaged<Data, Variables extends { after?: string | null }, Row>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  connectionOf: (data: Data) => Connection<Row> | null | undefined,
): Paged<Row> {
  const { client } = useConsole()
  const key = JSON.stringify(variables)
  const [asked, setAsked] = useState({ key, pages: 1 })
  const pages = asked.key === key ? asked.pages : 1
  const { data, error, reload } = useLoad(key, async () => {
    const rows: Row[] = []
    let after: string | null | undefined
    for (let page = 0; page < pages && after !== null; page++) {
      const connection = connectionOf(await client.request(operation, { ...variables, after }))
      rows.push(...(connection?.nodes ?? []))
      after = connection?.pageInfo.hasNextPage ? connection.pageInfo.endCursor : null
    }
    return { rows, pages, hasMore: after !== null }
  })
  useEffect(() => {
    if (pages > 1) reload()
  }, [pages, reload])
  return {
    data: data?.rows,
    error,
    reload,
    hasMore: data?.hasMore ?? false,
    loadingMore: !error && data?.pages !== pages,
    loadMore: () => setAsked({ key, pages: pages + 1 }),
  }
}
