import type { Delta, DeltaWrite } from './append-deltas.js'
import type { DeltaType } from './tables.js'

/** Deltas stop being joined at this length, which bounds the size of a page of events. */
const longestJoinedDelta = 4096

export interface RunIds {
  sessionId: string
  taskId: string
  runId: string
}

/** The run is no longer its session's current one: it was cancelled, or another took over. */
export class RunEnded extends Error {
  override name = 'RunEnded'
}

/** Every run ends, and capturing a stack each time would be wasted. */
export const runEnded = new RunEnded()

/** One run's deltas on their way to the log. */
export class RunStream {
  /** Another node follows it. Until then, other nodes hear only of the start of each draft. */
  isFollowed = false
  private startsDraft = false
  private batches = 0
  private waiting: Delta[] = []
  /** The write that has been numbered and is not yet known to be stored. It is only ever resent as it is. */
  private unconfirmed: DeltaWrite | undefined
  private lastMessageId: string | undefined
  private readonly drains: { batch: number; resolve(): void }[] = []
  private failure: { error: unknown } | undefined

  constructor(
    readonly ids: RunIds,
    private readonly askForWrite: (stream: RunStream, urgent: boolean) => void,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  push(type: DeltaType, messageId: string, text: string): void {
    if (this.failure) return
    const first = messageId !== this.lastMessageId
    const last = this.waiting.at(-1)
    if (!first && last?.type === type && last.data.text.length < longestJoinedDelta) last.data.text += text
    else this.waiting.push({ type, data: { messageId, text } })
    this.lastMessageId = messageId
    this.startsDraft ||= first
    this.askForWrite(this, first)
  }

  /** Waits until the deltas so far are stored, and not for later ones, or a stream in full flow would hold it up. */
  async drain(): Promise<void> {
    if (this.hasWork) {
      const batch = this.batches + (this.waiting.length > 0 ? 1 : 0)
      this.askForWrite(this, true)
      await new Promise<void>((resolve) => this.drains.push({ batch, resolve }))
    }
    if (this.failure) throw this.failure.error
  }

  get hasWork(): boolean {
    return this.unconfirmed !== undefined || this.waiting.length > 0
  }

  takeWrite(): DeltaWrite {
    if (!this.unconfirmed) {
      this.unconfirmed = { ...this.ids, number: ++this.batches, deltas: this.waiting, notifies: this.startsDraft }
      this.waiting = []
      this.startsDraft = false
    }
    this.unconfirmed.notifies ||= this.isFollowed
    return this.unconfirmed
  }

  confirm(): void {
    this.unconfirmed = undefined
    while (this.drains[0] && (this.failure || this.drains[0].batch <= this.batches)) this.drains.shift()?.resolve()
  }

  /** Drops what is waiting, and refuses all that follows. */
  fail(error: unknown): void {
    if (this.failure) return
    this.failure = { error }
    this.waiting = []
    this.confirm()
    this.onFailure(error)
  }
}
