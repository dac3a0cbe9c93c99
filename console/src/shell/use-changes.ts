import { useEffect, useState } from 'react'
import type { Client } from 'runwire/client'
import { ChangesDocument } from './shell.generated.js'

/**
 * One subscription for the whole page. `resync` is dispatched wherever changes may have been missed. The feed breaks
 * off when the viewer's role changes or they leave the workspace, which is when `reloadViewer` is called.
 */
export function useChanges(client: Client, workspaceId: string | undefined, reloadViewer: () => void): EventTarget {
  const [changes] = useState(() => new EventTarget())
  useEffect(() => {
    if (!workspaceId) return
    const leaving = new AbortController()
    const tell = (type: string) => changes.dispatchEvent(new Event(type))
    let connected = true
    const resync = () => {
      if (!connected) return
      reloadViewer()
      tell('resync')
    }
    const unwatch = client.onConnection((now) => {
      connected = now
      resync()
    })
    const follow = async () => {
      const options = { signal: leaving.signal, onRestart: resync }
      for await (const { workspaceEvents } of client.subscribe(ChangesDocument, { workspaceId }, options))
        tell(workspaceEvents.type)
    }
    follow().catch(reloadViewer)
    return () => {
      unwatch()
      leaving.abort()
    }
  }, [client, workspaceId, changes, reloadViewer])
  return changes
}
