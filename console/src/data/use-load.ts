import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react'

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
