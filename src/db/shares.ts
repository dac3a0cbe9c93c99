import { LRUCache } from 'lru-cache'
import { Room } from '../lib/room.js'
import { pause } from '../lib/wait.js'
import { type Signals, Topic } from './signals.js'

/** A party is heavy while it has, on average over about this long, at least `heavyLoad` pieces of work open. */
const [memoryMs, heavyLoad] = [1000, 2]
/** A burst counts at once. */
const heavyBurst = 12
/** For this long after a light party's work, heavy ones are held to `heavyAtOnce` pieces each. */
const [contendedMs, heavyAtOnce] = [5000, 1]
/** A piece that takes longer is waiting for a lock, or is slow by itself, and the next need not wait for it. */
const longestTurnMs = 50
/** Light work is mostly followed by more, as a message is by its first delta. So heavy work pauses this long around it. */
const quietMs = 12
/** A turn that passes between nodes takes this long to its first delta. */
const quietForTurnMs = 40
/** Pauses take at most this share of the time, and this much in a row. */
const [quietShare, mostQuietMs] = [0.5, 100]

/** This party is waiting for a turn that any node may run. */
export const turnAwaited = new Topic<string>('awaited')

class Party {
  readonly room = new Room(heavyAtOnce)
  private open = 0
  private load = 0
  private countedAt = 0

  count(change: number, now: number): void {
    this.load += (this.open - this.load) * (1 - Math.exp((this.countedAt - now) / memoryMs))
    this.countedAt = now
    this.open += change
  }

  get isHeavy(): boolean {
    return this.load >= heavyLoad || this.open >= heavyBurst
  }
}

/**
 * Shares a node and its database among parties, such as users. One who floods them has them all while alone. While
 * someone who asks for little is about, the flood waits in a line of its own, and gives way to them.
 */
export class Shares {
  private readonly parties = new LRUCache<string, Party>({ max: 20_000, memoMethod: () => new Party() })
  /** The last two that were light. */
  private light: { party: Party; at: number }[] = []
  private quietUntil = 0
  private quiet: Promise<void> | undefined
  private credit = { ms: mostQuietMs, at: 0 }

  constructor(signals: Signals) {
    signals.on(turnAwaited, (name) => {
      const party = this.parties.memo(name)
      if (!party.isHeavy) this.makeWay(party, performance.now(), quietForTurnMs)
    })
  }

  /** Work that nobody is watching is never light. */
  async inTurn<Result>(name: string, work: () => Promise<Result>, inBackground = false): Promise<Result> {
    const party = this.parties.memo(name)
    const now = performance.now()
    party.count(1, now)
    const isLight = !inBackground && !party.isHeavy
    try {
      if (isLight) this.makeWay(party, now)
      return await (!isLight && this.isContended(party) ? this.afterOthers(party, work) : work())
    } finally {
      party.count(-1, performance.now())
      if (isLight) this.makeWay(party, performance.now())
    }
  }

  /** Whether a light party other than this one has lately been about. */
  isContended(party?: Party): boolean {
    return this.light.some((one) => one.party !== party && performance.now() - one.at < contendedMs)
  }

  /** All who wait go on together, so that a group's statements stay in one batch. */
  quietOver(): Promise<void> | undefined {
    if (this.quiet || performance.now() >= this.quietUntil) return this.quiet
    this.quiet = this.waitOutQuiet()
    return this.quiet
  }

  private async waitOutQuiet(): Promise<void> {
    do await pause(Math.max(1, this.quietUntil - performance.now()))
    while (performance.now() < this.quietUntil)
    this.quiet = undefined
  }

  private async afterOthers<Result>(party: Party, work: () => Promise<Result>): Promise<Result> {
    let leave: (() => void) | undefined = await party.room.enter(new AbortController().signal)
    const leaveOnce = () => {
      leave?.()
      leave = undefined
    }
    await this.quietOver()
    const timer = setTimeout(leaveOnce, longestTurnMs)
    return work().finally(() => {
      clearTimeout(timer)
      leaveOnce()
    })
  }

  private makeWay(party: Party, now: number, forMs = quietMs): void {
    this.light = [{ party, at: now }, ...this.light.filter((one) => one.party !== party).slice(0, 1)]
    const ms = Math.min(mostQuietMs, this.credit.ms + (now - this.credit.at) * quietShare)
    const more = Math.max(0, now + forMs - Math.max(now, this.quietUntil))
    const isGranted = ms >= more
    if (isGranted) this.quietUntil = Math.max(this.quietUntil, now + forMs)
    this.credit = { ms: isGranted ? ms - more : ms, at: now }
  }
}
