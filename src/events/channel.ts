import type { LogPage } from './log.js'
import type { SessionEvent } from './tables.js'

const longestTail = 256

export type ReadLog = (sessionId: string, after: number) => Promise<LogPage | undefined>

/** What this node knows of one session's log, shared by its followers here. */
export class Channel {
  followers = 0
  /** The highest sequence known to be committed. */
  head = 0
  /** The newest events, with no gap, up to `head`. It is dropped once every follower has caught up. */
  private tail: SessionEvent[] = []
  /** Counts the times that the log may have grown unseen, and how many of them a read has since covered. */
  private doubts = 1
  private settled = 0
  private readonly reads = new Map<number, Promise<SessionEvent[] | undefined>>()
  private sleepers = new Set<() => void>()

  constructor(
    readonly sessionId: string,
    private readonly readLog: ReadLog,
  ) {}

  /** Takes consecutive events that have been committed. */
  append(events: readonly SessionEvent[]): void {
    for (const event of events) {
      if (event.sequence <= this.head) continue
      if (event.sequence > this.head + 1) this.tail = []
      this.tail.push(event)
      this.head = event.sequence
    }
    if (this.tail.length > 2 * longestTail) this.tail = this.tail.slice(-longestTail)
    this.wake()
  }

  doubt(): void {
    this.doubts++
    this.reads.clear()
    this.wake()
  }

  fromMemory(sequence: number): SessionEvent | undefined {
    const index = this.tail.length - 1 - (this.head - sequence)
    return index < 0 ? undefined : this.tail[index]
  }

  hasNothingAfter(cursor: number): boolean {
    return cursor >= this.head && this.settled === this.doubts
  }

  /** Followers at the same cursor share one read. Undefined means that the session is gone. */
  read(after: number): Promise<SessionEvent[] | undefined> {
    const shared = this.reads.get(after)
    if (shared) return shared
    const { doubts } = this
    const read = this.readLog(this.sessionId, after)
      .then((page) => page && this.learn(page, doubts))
      .finally(() => this.reads.get(after) === read && this.reads.delete(after))
    this.reads.set(after, read)
    return read
  }

  /** Calls `wake` once, when there may be something new. */
  sleep(wake: () => void): void {
    this.sleepers.add(wake)
    if (this.sleepers.size >= this.followers) this.tail = []
  }

  leave(wake: () => void): void {
    this.followers--
    this.sleepers.delete(wake)
  }

  private learn({ events, lastSequence }: LogPage, doubts: number): SessionEvent[] {
    this.settled = Math.max(this.settled, doubts)
    if (events.at(-1)?.sequence === lastSequence) this.append(events)
    if (lastSequence > this.head) {
      this.head = lastSequence
      this.tail = []
      this.wake()
    }
    return events
  }

  private wake(): void {
    if (this.sleepers.size === 0) return
    const { sleepers } = this
    this.sleepers = new Set()
    for (const wake of sleepers) wake()
  }
}
