import { hasCode } from '../lib/errors.js'
import { atMost, type Deferred, deferred } from '../lib/wait.js'
import { cutShort, type Lane } from './driver.js'
import type { Shares } from './shares.js'
import type { Transaction } from './transaction.js'

export type Work<Result> = (tx: Transaction) => Promise<Result>
type Transact = <Result>(work: Work<Result>) => Promise<Result>

interface Piece {
  sessionId: string | undefined
  work: Work<unknown>
  outcome: Deferred<unknown>
}

/** A large group holds the event loop for long, so background groups are small while someone is watching a turn. */
const [mostPieces, mostWhenContended] = [24, 8]

/** This work finds its rows by their keys, and planning it for each key would take longer than doing it. */
const planOnce = 'set local plan_cache_mode = force_generic_plan'

/**
 * With `atOnce` transactions under way, more work gathers until one ends, or for `gatherMs`. `lockMs` is below Postgres's
 * second for noticing a deadlock, so a group always gives way.
 */
const forWatched = { atOnce: 2, gatherMs: 10, lockMs: 100 }
const forBackground = { atOnce: 1, gatherMs: 100, lockMs: 500 }

/**
 * Runs work that arrives together in one transaction, so that it shares round trips, the agent's lock and the commit.
 * Work that arrives alone starts at once. If a group fails, each piece runs again by itself, so none fails for another.
 */
export class GroupCommit {
  private readonly waiting: Piece[] = []
  private isGathering = false
  private running = 0
  private oneEnded = deferred()
  private readonly pace

  constructor(
    private readonly transact: Transact,
    private readonly lane: Lane,
    private readonly shares: Shares,
  ) {
    this.pace = lane === 'background' ? forBackground : forWatched
  }

  add<Result>(sessionId: string | undefined, work: Work<Result>): Promise<Result> {
    const outcome = deferred<unknown>()
    this.waiting.push({ sessionId, work, outcome })
    void this.gather()
    return outcome.promise as Promise<Result>
  }

  private async gather(): Promise<void> {
    if (this.isGathering || this.waiting.length === 0) return
    this.isGathering = true
    if (this.running >= this.pace.atOnce) await atMost(this.pace.gatherMs, this.oneEnded.promise)
    // After the promise jobs in hand, which may bring more.
    await new Promise((resolve) => process.nextTick(resolve))
    this.running++
    const taken = deferred()
    const ran = this.run(taken.resolve).finally(taken.resolve)
    // The next group starts from here, since the embedded database refuses a use from inside a transaction.
    await taken.promise
    this.isGathering = false
    void this.gather()
    await ran
    this.running--
    this.oneEnded.resolve()
    this.oneEnded = deferred()
  }

  /** Two pieces for one session would not take turns, so the second waits for another transaction. */
  private take(): Piece[] {
    const most = this.lane === 'background' && this.shares.isContended() ? mostWhenContended : mostPieces
    const taken: Piece[] = []
    for (const piece of this.waiting.splice(0)) {
      const clashes = piece.sessionId && taken.some(({ sessionId }) => sessionId === piece.sessionId)
      if (clashes || taken.length === most) this.waiting.push(piece)
      else taken.push(piece)
    }
    return taken
  }

  private async run(onTaken: () => void): Promise<void> {
    let pieces: Piece[] | undefined
    try {
      const results = await this.transact(async (tx) => {
        // Only now, so that what came while it waited for a connection is in it.
        pieces ??= this.take()
        onTaken()
        tx.writeRaw(planOnce, [])
        if (pieces.length > 1) tx.share(this.pace.lockMs)
        const begun = pieces.map(async ({ work }) => work(tx))
        // None may go on using the connection after the rollback.
        await Promise.allSettled(begun)
        return Promise.all(begun)
      })
      for (const [index, { outcome }] of (pieces ?? []).entries()) outcome.resolve(results[index])
    } catch (error) {
      const mayHaveCommitted = hasCode(error, 'UNAVAILABLE') && !cutShort(error)
      const goAlone = pieces && pieces.length > 1 && !mayHaveCommitted
      // With no connection, all who wait fail now, and not one group after each time-out.
      for (const { work, outcome } of pieces ?? this.waiting.splice(0)) {
        if (goAlone) this.transact(work).then(outcome.resolve, outcome.reject)
        else outcome.reject(error)
      }
    }
  }
}
