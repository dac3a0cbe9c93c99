export const done = { done: true, value: undefined } as const

/** An async iterator whose `return`, unlike a generator's, takes effect while `next` is waiting. */
export abstract class ClosableIterator<Item> implements AsyncIterableIterator<Item> {
  abstract next(): Promise<IteratorResult<Item, undefined>>

  /** Frees what it holds, and wakes a waiting `next`. It may be called more than once. */
  protected abstract end(): void

  async return(): Promise<typeof done> {
    this.end()
    return done
  }

  [Symbol.asyncIterator](): this {
    return this
  }
}
