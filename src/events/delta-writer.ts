import type { Database } from '../db/database.js'
import { mostSlowTries, Overdue } from '../db/driver.js'
import { resync } from '../db/signals.js'
import { hasCode } from '../lib/errors.js'
import { backoffMs } from '../lib/wait.js'
import { Announcer } from './announcer.js'
import { appendDeltas, type DeltaOutcome, type DeltaWrite } from './append-deltas.js'
import type { Feed } from './feed.js'
import { draftFollowed, logChanged } from './log.js'
import { type RunIds, RunStream, runEnded } from './run-stream.js'
import type { SessionEvent } from './tables.js'

/** The least time from a commit to the next. With many runs it is longer, so that each run's deltas are joined. */
const gapMsAfter = (runs: number) => Math.min(Math.max(15, runs * 0.4), 40)

/** A node's one writer of deltas: it commits what all its runs have waiting in one statement. */
export class DeltaWriter {
  private readonly waiting = new Set<RunStream>()
  /** By session. */
  private readonly streams = new Map<string, RunStream>()
  private readonly announcer: Announcer
  private committing = Promise.resolve()
  private urgent = false
  private writing = false
  private timer: NodeJS.Timeout | undefined
  private lastStart = 0
  private gapMs = 0
  private failures = 0

  constructor(
    private readonly db: Database,
    private readonly feed: Feed,
    private readonly onCommit: (seconds: number) => void,
  ) {
    this.announcer = new Announcer(db)
    feed.isWrittenHere = (sessionId) => this.streams.has(sessionId)
    db.signals.on(draftFollowed, (sessionId) => this.follow(sessionId))
    // It may have missed that signal for any of them.
    db.signals.on(resync, () => {
      for (const sessionId of this.streams.keys()) this.follow(sessionId)
    })
  }

  /** The follower may have read just before a commit that told nobody, so it is told once the one in hand has ended. */
  private follow(sessionId: string): void {
    const stream = this.streams.get(sessionId)
    if (!stream || stream.isFollowed) return
    stream.isFollowed = true
    void this.committing.then(() => this.announcer.send(logChanged, sessionId))
  }

  /** `onFailure` gets a RunEnded once the run may no longer write. */
  open(ids: RunIds, onFailure: (error: unknown) => void): RunStream {
    const stream = new RunStream(
      ids,
      (own, urgent) => this.request(own, urgent),
      (error) => {
        if (this.streams.get(ids.sessionId) === stream) this.streams.delete(ids.sessionId)
        onFailure(error)
      },
    )
    return stream
  }

  private request(stream: RunStream, urgent: boolean): void {
    // Only now, since a stale job opens a stream too, and writes nothing to it.
    this.streams.set(stream.ids.sessionId, stream)
    this.waiting.add(stream)
    this.urgent ||= urgent
    this.schedule()
  }

  private schedule(): void {
    if (this.writing || this.waiting.size === 0) return
    const atOnce = this.urgent && this.failures === 0
    if (this.timer && !atOnce) return
    clearTimeout(this.timer)
    this.timer = undefined
    const gap = this.failures > 0 ? backoffMs(this.failures, 25, 1000) : this.gapMs
    const wait = atOnce ? 0 : this.lastStart + gap - performance.now()
    if (wait > 0) {
      this.timer = setTimeout(() => void this.write(), wait)
    } else {
      // The rest of this turn of the event loop may bring more.
      this.writing = true
      setImmediate(() => void this.write())
    }
  }

  private async write(): Promise<void> {
    this.timer = undefined
    this.writing = true
    this.urgent = false
    this.lastStart = performance.now()
    const streams = [...this.waiting].filter((stream) => stream.hasWork)
    this.waiting.clear()
    this.gapMs = gapMsAfter(streams.length)
    if (streams.length > 0) this.committing = this.commit(streams)
    await this.committing
    for (const stream of streams) if (stream.hasWork) this.waiting.add(stream)
    this.writing = false
    this.schedule()
  }

  private async commit(streams: RunStream[]): Promise<void> {
    const writes = streams.map((stream) => stream.takeWrite())
    try {
      const outcomes = await appendDeltas(this.db, writes)
      this.failures = 0
      this.onCommit((performance.now() - this.lastStart) / 1000)
      streams.forEach((stream, index) => {
        this.settle(stream, writes[index] as DeltaWrite, outcomes[index] as DeltaOutcome)
      })
    } catch (error) {
      const mayPass = hasCode(error, 'UNAVAILABLE') || (error instanceof Overdue && this.failures + 1 < mostSlowTries)
      if (mayPass && !this.db.closed) {
        this.failures++
      } else if (streams.length === 1) {
        streams[0]?.fail(error)
      } else {
        // One run's bad row must not fail the others.
        for (const stream of streams) if (stream.hasWork) await this.commit([stream])
      }
    }
  }

  private settle(stream: RunStream, { sessionId, taskId, deltas }: DeltaWrite, outcome: DeltaOutcome): void {
    if (outcome.kind === 'busy') return
    if (outcome.kind === 'stored') {
      const { firstSequence, createdAt } = outcome
      const events = deltas.map(
        ({ type, data }, index): SessionEvent => ({
          sessionId,
          sequence: firstSequence + index,
          createdAt,
          taskId,
          type,
          data,
        }),
      )
      this.feed.publish(sessionId, events)
    } else {
      this.feed.doubt(sessionId)
    }
    if (outcome.kind === 'fenced') stream.fail(runEnded)
    else stream.confirm()
  }
}
