import { useEffect, useEffectEvent } from 'react'
import { useConsole } from '../shell/context.js'
import type { EntityType } from '../shell/shell.generated.js'

const gatherMs = 400

/** Calls `refresh` after such things change in the workspace, once for a burst, and after a lost connection. */
export function useLive(types: EntityType[], refresh: () => void): void {
  const { changes } = useConsole()
  const onChange = useEffectEvent(refresh)
  const names = ['resync', ...types].join()
  useEffect(() => {
    let timer: number | undefined
    const gather = () => {
      timer ??= window.setTimeout(() => {
        timer = undefined
        onChange()
      }, gatherMs)
    }
    const leaving = new AbortController()
    for (const name of names.split(',')) changes.addEventListener(name, gather, { signal: leaving.signal })
    return () => {
      leaving.abort()
      clearTimeout(timer)
    }
  }, [changes, names])
}
