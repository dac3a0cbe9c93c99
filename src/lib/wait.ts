import { hasCode } from './errors.js'

export interface Deferred<T> {
  promise: Promise<T>
  resolve(value: T): void
  reject(reason: unknown): void
}

export function deferred<T = void>(): Deferred<T> {
  const parts: Partial<Deferred<T>> = {}
  parts.promise = new Promise<T>((resolve, reject) => Object.assign(parts, { resolve, reject }))
  return parts as Deferred<T>
}

/** Doubles from `firstMs` up to `mostMs`, less up to a quarter at random so that callers spread out. */
export const backoffMs = (failures: number, firstMs: number, mostMs: number) =>
  Math.min(firstMs * 2 ** failures, mostMs) * (1 - Math.random() / 4)

/** Repeats work that is safe to repeat until the database answers, or until `givenUp` says so. */
export async function outlastOutage<T>(work: () => Promise<T>, givenUp: () => boolean): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await work()
    } catch (error) {
      if (!hasCode(error, 'UNAVAILABLE') || givenUp()) throw error
      await pause(backoffMs(failures, 50, 1000))
    }
  }
}

/** Settles as the promise does, or rejects with the signal's reason as soon as it aborts. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason)
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort, { once: true })
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}

/** Rejects with the signal's reason as soon as it aborts. Browsers use this file too, so it needs nothing of Node. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  const { promise, resolve } = deferred()
  const timer = setTimeout(resolve, ms)
  return signal ? unlessAborted(promise, signal).finally(() => clearTimeout(timer)) : promise
}

/** Waits for the promise, but no longer than `ms`. */
export function atMost(ms: number, promise: Promise<unknown>): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms)
    promise.then(() => resolve(), reject).finally(() => clearTimeout(timer))
  })
}
