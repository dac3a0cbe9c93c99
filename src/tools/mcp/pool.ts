import { LRUCache } from 'lru-cache'
import { messageOf } from '../../lib/errors.js'
import type { Limit } from '../../lib/limit.js'
import { atMost, backoffMs, deferred, unlessAborted } from '../../lib/wait.js'
import type { Connection, ConnectionOptions } from './connection.js'
import type { Launch } from './launch.js'
import type { McpServer } from './shared-config.js'
import type { McpTool } from './tool-list.js'

/** Whose connection to which server. With no session, it is only for reading the tools. */
export interface Target {
  server: McpServer
  workspaceId: string
  sessionId: string | null
  /** Changes with the server's definition, and with the session's values that it uses. */
  identity: string
  launch(): Launch
}

export interface PoolOptions extends Pick<ConnectionOptions, 'connectMs' | 'callMs' | 'log'> {
  limit: Limit
  idleMs: number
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
}

const roomWaitMs = 5000
const keyOf = ({ sessionId, server }: Target) => `${sessionId}/${server.name}`
const failureKeyOf = (target: Target) => `${keyOf(target)}/${target.identity}`

/** A node's connections: one for each session and server, opened when needed and bounded in number. */
export class Pool {
  /** The slots that take new users. */
  private readonly current = new Map<string, Slot>()
  /** The slots that count against the limit: from before they connect until their process is gone. */
  private readonly placed = new Set<Slot>()
  private readonly failures = new LRUCache<string, { count: number; retryAt: number; error: unknown }>({ max: 10_000 })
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
  async use<T>(target: Target, work: (connection: Connection) => Promise<T>): Promise<T> {
    const slot = this.slotFor(target)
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

  private slotFor(target: Target): Slot {
    if (this.stopped) throw new Error('The node is shutting down.')
    const known = this.current.get(keyOf(target))
    if (known?.target.identity === target.identity) return known
    if (known) this.retire(known)
    const failure = this.recentFailure(target)
    if (failure) throw failure.error
    const opened = Promise.resolve().then(() => this.open(slot))
    const slot: Slot = { target, opened, users: 0, idleSince: 0, closing: new AbortController() }
    this.current.set(keyOf(target), slot)
    return slot
  }

  private async open(slot: Slot): Promise<Connection> {
    const { target, closing } = slot
    const { connectMs, log } = this.options
    const callMs = target.server.definition.timeout ?? this.options.callMs
    const startedAt = performance.now()
    const onTools = (tools: McpTool[]) => this.isCurrent(slot) && this.options.onTools(target, tools)
    try {
      const launch = target.launch()
      const { Connection } = await import('./connection.js')
      await this.place(slot, Math.min(roomWaitMs, connectMs, callMs))
      closing.signal.throwIfAborted()
      slot.connection = new Connection({
        server: target.server.name,
        launch,
        connectMs,
        callMs,
        log: log.child({ server: target.server.name, sessionId: target.sessionId }),
        onTools,
        onLost: (reason) => this.retire(slot, new Error(reason)),
      })
      await slot.connection.open(closing.signal)
      this.failures.delete(failureKeyOf(target))
      onTools(await slot.connection.tools())
      return slot.connection
    } catch (error) {
      if (!closing.signal.aborted) this.rememberFailure(target, error, performance.now() - startedAt)
      this.retire(slot, error)
      throw error
    }
  }

  /** The longer a try took, the later the next, so that a server that hangs delays few steps. */
  private rememberFailure(target: Target, error: unknown, tookMs: number): void {
    const count = this.failures.get(failureKeyOf(target))?.count ?? 0
    const firstMs = Math.max(1000, 4 * tookMs)
    const retryAt = performance.now() + backoffMs(count, firstMs, Math.max(60_000, 2 * firstMs))
    this.failures.set(failureKeyOf(target), { count: count + 1, retryAt, error })
  }

  private async place(slot: Slot, waitMs: number): Promise<void> {
    const { limit } = this.options
    const deadline = performance.now() + waitMs
    this.waiting++
    try {
      while (this.placed.size >= limit.value) {
        const leaving = [...this.placed].filter(({ closing }) => closing.signal.aborted).length
        const idle = [...this.current.values()].filter(({ users }) => users === 0)
        const [oldest] = idle.sort((a, b) => a.idleSince - b.idleSince)
        if (oldest && leaving < this.waiting) {
          this.retire(oldest)
          continue
        }
        const leftMs = deadline - performance.now()
        if (leftMs <= 0 && leaving < this.waiting)
          throw limit.refusal('The number of MCP connections in use on the node')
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
