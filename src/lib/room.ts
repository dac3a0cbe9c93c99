import { deferred, unlessAborted } from './wait.js'

/** Lets only so many in at once, in the order that they came. Whoever gives up waiting leaves nothing behind. */
export class Room {
  private readonly line = new Set<() => void>()

  constructor(private free: number) {}

  get isFull(): boolean {
    return this.free === 0
  }

  /** Gives the function that makes room again. Rejects with the signal's reason. */
  async enter(signal: AbortSignal): Promise<() => void> {
    const leave = () => {
      const [next] = this.line
      if (next && this.line.delete(next)) next()
      else this.free++
    }
    if (this.free > 0) {
      this.free--
      return leave
    }
    const { promise, resolve } = deferred()
    this.line.add(resolve)
    await unlessAborted(promise, signal).catch((reason: unknown) => {
      if (!this.line.delete(resolve)) leave()
      throw reason
    })
    return leave
  }
}
