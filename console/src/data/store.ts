import { useSyncExternalStore } from 'react'

/** A value outside React, with a hook that follows it. */
export function createStore<Value>(value: Value) {
  const listeners = new Set<() => void>()
  const get = () => value
  const subscribe = (listener: () => void) => {
    listeners.add(listener)
    return () => void listeners.delete(listener)
  }
  return {
    get,
    set(next: Value) {
      value = next
      for (const listener of listeners) listener()
    },
    useValue: () => useSyncExternalStore(subscribe, get),
  }
}

/** A choice that outlasts the tab. Null until it is made. */
export function rememberedChoice(name: string) {
  const key = `runwire:${name}`
  const store = createStore(localStorage.getItem(key))
  return {
    useValue: store.useValue,
    set(choice: string) {
      localStorage.setItem(key, choice)
      store.set(choice)
    },
  }
}
