import { useQueryClient } from '@tanstack/react-query'
import { useEffect } from 'react'
import type { Client } from 'runwire/client'
import { ChangesDocument } from '../shell/shell.generated.js'
import { type Change, hasAged, isOutdated, refresh } from './queries.js'

const gatherMs = 300
const tickMs = 10_000

/** Keeps every query live, from one subscription. A burst of changes makes each query that it affects read once. */
export function useChanges(client: Client, workspaceId: string | undefined): void {
  const queries = useQueryClient()
  useEffect(() => {
    if (!workspaceId) return
    const leaving = new AbortController()
    let gathered: Change[] = []
    let hasGap = false
    let busy = false
    const apply = async () => {
      if (busy) return
      for (busy = true; hasGap || gathered.length > 0; ) {
        await new Promise((resolve) => setTimeout(resolve, gatherMs))
        const [changes, readsAll] = [gathered, hasGap]
        gathered = []
        hasGap = false
        if (!leaving.signal.aborted) await refresh(queries, (query) => readsAll || isOutdated(queries, query, changes))
      }
      busy = false
    }

    // The feed breaks off wherever it may have missed something, a change of the viewer's role included. The server
    // does not say when a subscription has begun, so the gap is read after the same wait as a change.
    const closeGap = () => {
      hasGap = true
      void apply()
    }
    let [connected, ended] = [true, false]
    const unwatch = client.onConnection((now) => {
      connected = now
      if (connected) closeGap()
    })
    const follow = async () => {
      const options = { signal: leaving.signal, onRestart: () => connected && closeGap() }
      for await (const { workspaceEvents } of client.subscribe(ChangesDocument, { workspaceId }, options)) {
        gathered.push(workspaceEvents)
        void apply()
      }
    }
    closeGap()
    follow().catch(() => {
      ended = true
      closeGap()
    })

    // Without the feed, as behind a proxy that carries no WebSocket, everything is read again at each tick.
    const ticks = setInterval(() => {
      if (!document.hidden) void refresh(queries, (query) => !connected || ended || hasAged(query))
    }, tickMs)
    return () => {
      unwatch()
      clearInterval(ticks)
      leaving.abort()
    }
  }, [client, workspaceId, queries])
}
