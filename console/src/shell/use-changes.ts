import { useEffect, useState } from 'react'
import type { Client } from 'runwire/client'
import { ChangesDocument } from './shell.generated.js'

/** One subscription for the whole page. `resync` is dispatched wherever changes may have been missed. */
export function useChanges(client: Client, workspaceId: string | undefined, onEnd: () => void): EventTarget {
  const [changes] = useState(() => new EventTarget())
  useEffect(() => {
    if (!workspaceId) return
    const leaving = new AbortController()
    const tell = (type: string) => changes.dispatchEvent(new Event(type))
    let connected = false
    const unwatch = client.onConnection((now) => {
      connected = now
      if (connected) tell('resync')
    })
    const follow = async () => {
      const options = { signal: leaving.signal, onRestart: () => connected && tell('resync') }
      for await (const { workspaceEvents } of client.subscribe(ChangesDocument, { workspaceId }, options))
        tell(workspaceEvents.type)
    }
    follow().catch(onEnd)
    return () => {
      unwatch()
      leaving.abort()
    }
  }, [client, workspaceId, changes, onEnd])
  return changes
}
