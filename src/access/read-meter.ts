import type { Socket } from 'node:net'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { getHeapStatistics } from 'node:v8'
import pLimit from 'p-limit'
import type { Database } from '../db/database.js'
import { sharedAs } from '../db/views.js'
import { RunwireError } from '../lib/errors.js'
import type { Limit } from '../lib/limit.js'

/** A request that holds no more than this is never refused for want of room. */
export const smallBytes = 64 * 1024
/** Rows hold more than is shown of them. */
const rowOverhead = 1.25
/** A byte that is read can take several on the heap before it has been sent. */
const heapShare = getHeapStatistics().heap_size_limit / 8
/** Of one user, so that their flood waits in a queue of its own and not in the pool's. */
const statementsAtOnce = 8
const stalledMs = 60_000

// The heap is the process's, so all its servers share these.
let heldByAll = 0
const users = new Map<string, { held: number; meters: number; inTurn: pLimit.Limit }>()

/** Waits for what is written in this turn to leave. The HTTP server closes a socket that takes none of it for long. */
async function sent(socket: Socket): Promise<void> {
  await nextTurn()
  if (!socket.writable) return
  socket.setTimeout(stalledMs)
  await new Promise((resolve) => socket.write('', resolve))
  if (socket.timeout === stalledMs) socket.setTimeout(0)
}

/** Counts what one request reads and answers, against its own limit and against the node's room. It must be released. */
export class ReadMeter {
  /** Its transactions are not counted, nor is what is begun once it is `closed`. */
  readonly db: Database
  /** LIMIT_EXCEEDED if the request is too large, UNAVAILABLE if there is no room for it now. Nothing more is read. */
  refusal: RunwireError | undefined
  closed = false
  private released = false
  private read = 0
  private held = 0
  private readonly user

  constructor(
    db: Database,
    private readonly party: string,
    private readonly limit: Limit,
    private readonly mostBytes = limit.value * rowOverhead,
  ) {
    this.user = users.get(party) ?? { held: 0, meters: 0, inTurn: pLimit(db.embedded ? 1 : statementsAtOnce) }
    this.user.meters++
    users.set(party, this.user)
    this.db = sharedAs(db, party, (text, values) =>
      this.closed ? () => db.raw(text, values) : () => this.user.inTurn(() => this.run(db, text, values)),
    )
  }

  /** Raises what the request holds to `bytes`, or refuses it. A user may hold as much as they leave free. */
  hold(bytes: number): void {
    const more = bytes - this.held
    if (this.refusal || this.closed || bytes <= smallBytes || more <= 0) return
    const room = Math.max(heapShare, 2 * rowOverhead * this.limit.value)
    // A large answer is copied as it is written, so those together may have only half of the room.
    const free = (bytes > room / 16 ? room / 2 : room) - heldByAll - more
    if (free >= 0 && this.user.held + more <= room - heldByAll - more) this.take(more)
    else this.refusal = new RunwireError('UNAVAILABLE', 'Too many large answers are under way. Try again.')
  }

  release(): void {
    if (this.released) return
    this.closed = this.released = true
    this.take(-this.held)
    if (--this.user.meters === 0) users.delete(this.party)
  }

  /** For an answer that is written in this turn of the event loop. */
  releaseOnceSent(socket: Socket): void {
    this.closed = true
    if (this.held === 0) this.release()
    else void sent(socket).then(() => this.release())
  }

  private run(db: Database, text: string, values: readonly unknown[]) {
    let own = 0
    const count = (bytes: number) => {
      own += bytes
      this.read += bytes
      if (this.closed && this.read > smallBytes) throw new Error('The answer has already been made.')
      if (this.read > this.mostBytes) this.refusal ??= this.limit.refusal('The size of what the request reads in bytes')
      this.hold(this.read)
      if (!this.refusal) return
      // The rows are dropped. Their room is free at once, so that of requests that grow together one gets through.
      this.take(-Math.min(own, this.held))
      throw this.refusal
    }
    count(0)
    return db.raw(text, values, count)
  }

  private take(bytes: number): void {
    this.held += bytes
    this.user.held += bytes
    heldByAll += bytes
  }
}
