import { LRUCache } from 'lru-cache'
import { messageOf } from '../../lib/errors.js'
import type { Limit } from '../../lib/limit.js'
import { Room } from '../../lib/room.js'
import { atMost, backoffMs, deferred, unlessAborted } from '../../lib/wait.js'
import type { Connection, ConnectionOptions } from './connection.js'
import type { Launch } from './launch.js'
import type { McpServer } from './shared-config.js'
import { SickBay } from './sick-bay.js'
import type { McpTool } from './tool-list.js'
import type { AccessTokens } from './transport.js'
import { Hung, Unusable } from './unusable.js'

/** Whose connection to which server. With no session, it is only for reading the tools. */
export interface Target {
  server: McpServer
  workspaceId: string
  sessionId: string | null
  /** Changes with the server's definition, and with the session's values and the grant that it uses. */
  identity: string
  tokens?: AccessTokens
  launch(): Launch
}

export interface PoolOptions extends Pick<ConnectionOptions, 'connectMs' | 'callMs' | 'log'> {
  limit: Limit
  idleMs: number
  serverCount(): number
  onTools(target: Target, tools: McpTool[]): void
  /** With no error, it was closed in good order. */
  onEnd(target: Target, error?: unknown): void
}

interface Slot {
  target: Target
  opened: Promise<Connection>
  connection?: Connection
  users: number
  idleSince: number
  idleTimer?: NodeJS.Timeout
  closing: AbortController
  /** It is the sick bay's. */
  isCheck: boolean
}

const roomWaitMs = 5000
/** Of the limit: what one server must leave to the others, and the most that may be connecting to it at once. */
const [reservedShare, openingShare] = [1 / 5, 1 / 4]
const keyOf = ({ sessionId, identity, server }: Target) => `${sessionId ?? identity}/${server.name}`
const failureKeyOf = (target: Target) => `${keyOf(target)}/${target.identity}`

/** A node's connections: one for each session and server, opened when needed and bounded in number. */
export class Pool {
  /** The slots that take new users. */
  private readonly current = new Map<string, Slot>()
  /** The slots that count against the limit: from before they connect until their process is gone. */
  private readonly placed = new Set<Slot>()
  private readonly failures = new LRUCache<string, { count: number; retryAt: number; error: unknown }>({ max: 10_000 })
  /** By the stamp of the server. */
  private readonly habits = new LRUCache<string, { opening: Room; modern: boolean; answeredAt: number }>({ max: 1000 })
  private readonly sickBay = new SickBay<Target>((target) =>
    this.use({ ...target, sessionId: null }, async () => {}, true),
  )
  private roomChanged = deferred()
  private waiting = 0
  private stopped = false

  constructor(private readonly options: PoolOptions) {}

  get size(): number {
    return this.placed.size
  }

  get targets(): Target[] {
    return [...this.current.values()].map(({ target }) => target)
  }

  wouldConnect(target: Target): boolean {
    return this.current.get(keyOf(target))?.target.identity !== target.identity && !this.recentFailure(target)
  }

  /** The connection stays open while `work` runs. */
  async use<T>(target: Target, work: (connection: Connection) => Promise<T>, isCheck = false): Promise<T> {
    const slot = this.slotFor(target, isCheck)
    slot.users++
    clearTimeout(slot.idleTimer)
    try {
      return await work(await slot.opened)
    } finally {
      if (--slot.users === 0) this.rest(slot)
    }
  }

  /** Each closes once its calls have ended. */
  retireWhere(matches: (target: Target) => boolean): void {
    this.sickBay.discharge((_stamp, target) => matches(target))
    for (const slot of [...this.current.values()]) if (matches(slot.target)) this.retire(slot)
  }

  /** Each closes now, even if it is still connecting. */
  closeWhere(matches: (target: Target) => boolean): void {
    for (const slot of [...this.current.values(), ...this.placed]) {
      if (!matches(slot.target)) continue
      this.retire(slot)
      void this.close(slot)
    }
  }

  async stop(): Promise<void> {
    this.stopped = true
    this.sickBay.discharge(() => true)
    this.closeWhere(() => true)
    while (this.placed.size > 0) await this.roomChanged.promise
  }

  private recentFailure(target: Target) {
    const failure = this.failures.get(failureKeyOf(target))
    return failure && performance.now() < failure.retryAt ? failure : undefined
  }

  private isCurrent(slot: Slot): boolean {
    return this.current.get(keyOf(slot.target)) === slot
  }

  private slotFor(target: Target, isCheck: boolean): Slot {
    if (this.stopped) throw new Error('The node is shutting down.')
    const known = this.current.get(keyOf(target))
    const isKnown = known?.target.identity === target.identity
    if (!isCheck && !(isKnown && known.connection?.isOpen)) {
      // Throws for a caller who lacks a grant or a value, and so must not be the one to check a sick server.
      if (this.sickBay.holds(target.server.stamp)) target.launch()
      this.sickBay.turnAway(target.server.stamp, target)
    }
    if (isKnown) return known
    if (known) this.retire(known)
    const failure = !isCheck && this.recentFailure(target)
    if (failure) throw failure.error
    const opened = Promise.resolve().then(() => this.open(slot))
    const slot: Slot = { target, opened, users: 0, idleSince: 0, closing: new AbortController(), isCheck }
    this.current.set(keyOf(target), slot)
    return slot
  }

  private habitsOf({ server: { stamp } }: Target) {
    const opening = () => new Room(Math.max(2, Math.floor(this.options.limit.value * openingShare)))
    const habits = this.habits.get(stamp) ?? { opening: opening(), modern: false, answeredAt: 0 }
    this.habits.set(stamp, habits)
    return habits
  }

  private async open(slot: Slot): Promise<Connection> {
    const { target, closing } = slot
    const { stamp, isPersonal } = target.server
    const habits = this.habitsOf(target)
    const startedAt = performance.now()
    let leave = () => {}
    try {
      const launch = target.launch()
      leave = await habits.opening.enter(closing.signal)
      if (!slot.isCheck) this.sickBay.turnAway(stamp, target)
      const connection = await this.connect(slot, launch)
      habits.answeredAt = performance.now()
      this.failures.delete(failureKeyOf(target))
      this.sickBay.discharge((sick) => sick === stamp)
      if (this.isCurrent(slot)) this.options.onTools(target, await connection.tools())
      return connection
    } catch (error) {
      // One user's values may be what it hangs on.
      const isForAll = error instanceof Hung && !(isPersonal && habits.answeredAt > startedAt)
      const wasTried = !(error instanceof Unusable) || error.reason === 'REFUSED'
      if (slot.isCheck && wasTried && !(error instanceof Hung)) this.sickBay.discharge((sick) => sick === stamp)
      if (isForAll && !this.stopped) this.sickBay.admit(stamp, target, error)
      else if (!closing.signal.aborted) this.rememberFailure(target, error, performance.now() - startedAt)
      this.retire(slot, error)
      throw error
    } finally {
      leave()
    }
  }

  /** Most servers have a handshake, and some of those end on any other first message, so that is tried first. */
  private async connect(slot: Slot, launch: Launch): Promise<Connection> {
    const { target, closing } = slot
    const { server, sessionId, tokens } = target
    const { connectMs, log } = this.options
    const callMs = server.definition.timeout ?? this.options.callMs
    const { Connection, NoHandshake } = await import('./connection.js')
    await this.place(slot, Math.min(roomWaitMs, connectMs, callMs))
    const speak = async (modern: boolean) => {
      closing.signal.throwIfAborted()
      slot.connection = new Connection({
        server: server.name,
        launch,
        tokens,
        modern,
        connectMs,
        callMs,
        log: log.child({ server: server.name, sessionId }),
        onTools: (tools) => this.isCurrent(slot) && this.options.onTools(target, tools),
        onLost: (error) => {
          if (error instanceof Hung && !this.stopped) this.sickBay.admit(server.stamp, target, error)
          this.retire(slot, error)
        },
      })
      await slot.connection.open(closing.signal)
      this.habitsOf(target).modern = modern
      return slot.connection
    }
    const { modern } = this.habitsOf(target)
    return speak(modern).catch(async (error: unknown) => {
      if (!(error instanceof NoHandshake) || launch.type === 'sse') throw error
      await slot.connection?.close()
      return speak(!modern).catch((second: unknown) => Promise.reject(second instanceof NoHandshake ? error : second))
    })
  }

  /** The longer a try took, the later the next, so that a server that is slow to fail delays few steps. */
  private rememberFailure(target: Target, error: unknown, tookMs: number): void {
    const count = this.failures.get(failureKeyOf(target))?.count ?? 0
    const firstMs = Math.max(1000, 4 * tookMs)
    const retryAt = performance.now() + backoffMs(count, firstMs, Math.max(60_000, 2 * firstMs))
    this.failures.set(failureKeyOf(target), { count: count + 1, retryAt, error })
  }

  /** Those of which one must go before this slot has a place. Undefined if it has one now. */
  private rivalsOf({ target }: Slot): Slot[] | undefined {
    const most = this.options.limit.value
    const share = this.options.serverCount() > 1 ? most - Math.round(most * reservedShare) : most
    const all = [...this.placed]
    const own = all.filter((other) => other.target.server.name === target.server.name)
    return own.length >= share ? own : all.length >= most ? all : undefined
  }

  private async place(slot: Slot, waitMs: number): Promise<void> {
    const deadline = performance.now() + waitMs
    this.waiting++
    try {
      for (let rivals = this.rivalsOf(slot); rivals; rivals = this.rivalsOf(slot)) {
        const leaving = rivals.filter(({ closing }) => closing.signal.aborted).length
        const idle = rivals.filter((other) => other.users === 0 && this.isCurrent(other))
        const [oldest] = idle.sort((a, b) => a.idleSince - b.idleSince)
        if (oldest && leaving < this.waiting) {
          this.retire(oldest)
          continue
        }
        const leftMs = deadline - performance.now()
        if (leftMs <= 0 && leaving < this.waiting)
          throw new Unusable(
            'BUSY',
            this.options.limit.refusal('The number of MCP connections in use on the node').message,
          )
        await unlessAborted(atMost(Math.max(leftMs, 100), this.roomChanged.promise), slot.closing.signal)
      }
      slot.closing.signal.throwIfAborted()
      this.placed.add(slot)
    } finally {
      this.waiting--
    }
  }

  private rest(slot: Slot): void {
    if (!this.isCurrent(slot) || slot.target.sessionId === null) {
      this.retire(slot)
      return
    }
    slot.idleSince = performance.now()
    slot.idleTimer = setTimeout(() => this.retire(slot), this.options.idleMs)
    this.announceRoom()
  }

  private retire(slot: Slot, error?: unknown): void {
    if (this.isCurrent(slot)) {
      this.current.delete(keyOf(slot.target))
      this.options.onEnd(slot.target, error)
    }
    if (slot.users === 0) void this.close(slot)
  }

  private async close(slot: Slot): Promise<void> {
    if (slot.closing.signal.aborted) return
    slot.closing.abort()
    clearTimeout(slot.idleTimer)
    await slot.connection?.close().catch((error: unknown) => {
      this.options.log.warn({ reason: messageOf(error) }, 'An MCP connection did not close in good order')
    })
    this.placed.delete(slot)
    this.announceRoom()
  }

  private announceRoom(): void {
    this.roomChanged.resolve()
    this.roomChanged = deferred()
  }
}
