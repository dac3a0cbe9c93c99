import { useQueryClient } from '@tanstack/react-query'
import { useEffect } from 'react'
import type { Client } from 'runwire/client'
import { ChangesDocument } from '../shell/shell.generated.js'
import { type Change, isOutdated, refresh } from './queries.js'

const gatherMs = 300
const tickMs = 10_000

/** Keeps every query live, from one subscription. A burst of changes makes each query that it affects read once. */
export function useChanges(client: Client, workspaceId: string | undefined): void {
  const queries = useQueryClient()
  useEffect(() => {
    if (!workspaceId) return
    const leaving = new AbortController()
    let gathered: Change[] = []
    let busy = false
    const apply = async () => {
      for (busy = true; gathered.length > 0; ) {
        await new Promise((resolve) => setTimeout(resolve, gatherMs))
        const changes = gathered
        gathered = []
        await refresh(queries, (query) => isOutdated(queries, query, changes))
      }
      busy = false
    }

    // The feed breaks off wherever it may have missed something, a change of the viewer's role included.
    let connected = true
    const resync = () => void (connected && refresh(queries, () => true))
    const unwatch = client.onConnection((now) => {
      connected = now
      resync()
    })
    const follow = async () => {
      const options = { signal: leaving.signal, onRestart: resync }
      for await (const { workspaceEvents } of client.subscribe(ChangesDocument, { workspaceId }, options)) {
        gathered.push(workspaceEvents)
        if (!busy) void apply()
      }
    }
    follow().catch(resync)

    const ticks = setInterval(() => {
      if (connected && !document.hidden) void refresh(queries, ({ meta }) => meta?.live.includes('TIME') ?? false)
    }, tickMs)
    return () => {
      unwatch()
      clearInterval(ticks)
      leaving.abort()
    }
  }, [client, workspaceId, queries])
}
