import { useConsole } from '../shell/context.js'

export interface Unsaved<Value> {
  get(): Value | undefined
  /** Undefined forgets it. */
  set(value: Value | undefined): void
}

/** What the storage has no room for is still kept until the page is reloaded. */
const inMemory = new Map<string, string>()

/** A place for what has been typed and not sent. It outlasts leaving and reloading, and ends with the tab. */
export function useUnsaved<Value>(name: string): Unsaved<Value> {
  const { viewer, workspace } = useConsole()
  const key = `unsaved ${viewer.id} ${workspace.id} ${name}`
  return {
    get: () => JSON.parse(inMemory.get(key) ?? sessionStorage.getItem(key) ?? 'null') ?? undefined,
    set(value) {
      inMemory.delete(key)
      sessionStorage.removeItem(key)
      if (value === undefined) return
      try {
        sessionStorage.setItem(key, JSON.stringify(value))
      } catch {
        inMemory.set(key, JSON.stringify(value))
      }
    },
  }
}

/** `crypto.randomUUID` is missing on a page that is served over plain HTTP. */
export const newIdempotencyKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-')
