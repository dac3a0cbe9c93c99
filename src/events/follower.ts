import { ClosableIterator, done } from '../lib/closable-iterator.js'
import { notFound } from '../lib/errors.js'
import { outlastOutage } from '../lib/wait.js'
import type { Channel } from './channel.js'
import type { SessionEvent } from './tables.js'

export interface FollowOptions {
  after: number
  /** Gives this task's events alone, and ends after its TaskFinished. */
  taskId?: string
  /** Where to begin looking for that TaskFinished, if `after` may lie beyond it. */
  from?: number
}

/**
 * One reader of a session's log: stored events, then live ones, in order, once each. It holds a cursor and at most
 * one page, however slowly it is read.
 */
export class Follower extends ClosableIterator<SessionEvent> {
  private cursor: number
  private readonly after: number
  private readonly taskId: string | undefined
  private page: readonly SessionEvent[] = []
  private pageIndex = 0
  private wake = () => {}
  private ended = false

  constructor(
    private readonly channel: Channel,
    { after, taskId, from = after }: FollowOptions,
    private readonly onEnd: () => void,
  ) {
    super()
    this.cursor = from
    this.after = after
    this.taskId = taskId
    channel.followers++
  }

  async next(): Promise<IteratorResult<SessionEvent, undefined>> {
    while (!this.ended) {
      const event = this.takeWanted()
      if (event) return { done: false, value: event }
      if (this.ended) break
      if (this.channel.hasNothingAfter(this.cursor)) {
        await new Promise<void>((resolve) => {
          this.wake = resolve
          this.channel.sleep(resolve)
        })
      } else {
        await this.readPage()
      }
    }
    return done
  }

  /** The next event, and those behind it that need no wait. It is empty at the end. */
  async nextBatch(most: number): Promise<SessionEvent[]> {
    const batch: SessionEvent[] = []
    let event = (await this.next()).value
    while (event) event = batch.push(event) < most ? this.takeWanted() : undefined
    return batch
  }

  private takeWanted(): SessionEvent | undefined {
    while (!this.ended) {
      const event = this.take()
      if (!event) break
      if (this.taskId && event.taskId !== this.taskId) continue
      if (this.taskId && event.type === 'TaskFinished') this.end()
      if (event.sequence > this.after) return event
    }
    return undefined
  }

  private take(): SessionEvent | undefined {
    const event = this.page[this.pageIndex++] ?? this.channel.fromMemory(this.cursor + 1)
    if (this.pageIndex >= this.page.length && this.page.length > 0) this.page = []
    if (event) this.cursor = event.sequence
    return event
  }

  private async readPage(): Promise<void> {
    try {
      const page = await outlastOutage(
        () => this.channel.read(this.cursor),
        () => this.ended,
      )
      if (!page) throw notFound('Session')
      this.page = page
      this.pageIndex = 0
    } catch (error) {
      if (this.ended) return
      this.end()
      throw error
    }
  }

  protected end(): void {
    if (this.ended) return
    this.ended = true
    this.channel.leave(this.wake)
    this.wake()
    this.onEnd()
  }
}
