import { ServerResponse } from 'node:http'
import type { Socket } from 'node:net'
import type { Writable } from 'node:stream'
import DataLoader from 'dataloader'
import type { SelectionSetNode } from 'graphql'
import type { Actor } from '../access/actor.js'
import { acceptCaller, type Caller, type CallerCore } from '../access/caller.js'
import type { ReadMeter } from '../access/read-meter.js'
import type { Reader } from '../access/reader.js'
import { isAdmin } from '../access/rules.js'
import type { Scope } from '../access/watch.js'
import type { WebhookCore } from '../automation/webhooks/core.js'
import type { Database } from '../db/database.js'
import { narrowed } from '../db/views.js'
import type { KnowledgeCore } from '../knowledge/core.js'
import { groupBy, unique } from '../lib/collections.js'
import { found } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import type { ChatCore } from '../sessions/tasks/submit.js'
import type { Mcp } from '../tools/mcp/mcp.js'
import type { Toolbox } from '../tools/toolbox.js'
import { largeColumns } from './large-columns.js'

/** What a list without pages is taken to hold. The rows beyond that are counted as they are read. */
export const assumedListLength = 5

/** What the API needs of a node. */
export interface ApiCore extends WebhookCore, CallerCore, ChatCore, KnowledgeCore {
  toolbox: Toolbox
  mcp: Mcp
  log: Log
}

type KeyOf<Row> = { [Field in keyof Row]: Row[Field] extends string | null ? Field : never }[keyof Row]

/**
 * One operation's caller and loaders. The loaders batch and never cache, so no event of a subscription and no
 * mutation of a request is ever served what an earlier one read.
 */
export class Context implements Caller {
  /** Set by a subscription's resolver. */
  scope: Scope | undefined
  /** What lists without pages have cost beyond their estimate, in this query, mutation or event. */
  private extraCost = 0
  rowCost = 1
  /** The large columns that these fields need, or else the whole operation. */
  columnsUnder: (nodes?: readonly { selectionSet?: SelectionSetNode }[]) => string[] = () => []
  mutationsRun = 0
  private meter: ReadMeter | undefined
  private lastInTurn: Promise<unknown> = Promise.resolve()
  private overrun: Error | undefined
  private loaders: Map<unknown, DataLoader<string, unknown>> | undefined

  private constructor(
    public core: ApiCore,
    public actor: Actor,
    readonly accessVersion: number,
    readonly openMeter: Caller['openMeter'],
    /** What carries the answer: an HTTP response or a socket. */
    private readonly connection: Writable,
  ) {}

  static async open(
    core: ApiCore,
    authorization: unknown,
    connection: Writable,
    headers?: Record<string, unknown>,
  ): Promise<Context> {
    const { actor, accessVersion, openMeter } = await acceptCaller(core, authorization, headers)
    return new Context(core, actor, accessVersion, openMeter, connection)
  }

  /** Makes the result of a query, a mutation or one event, with `core.db` metered meanwhile. */
  async answer<Result>(work: (meter: ReadMeter) => Promise<Result>): Promise<Result> {
    const { connection } = this
    const meter = this.openMeter()
    this.meter = meter
    this.core = { ...this.core, db: meter.db }
    this.loaders = undefined
    this.extraCost = 0
    this.lastInTurn = Promise.resolve()
    try {
      return await work(meter)
    } finally {
      meter.releaseOnceSent(connection instanceof ServerResponse ? connection.req.socket : (connection as Socket))
    }
  }

  /** For rows that go only into the result: their other large columns are null. */
  reading(columns = this.columnsUnder()): Database {
    return narrowed(this.core.db, largeColumns, columns)
  }

  /** Gathers the calls with the same `identity` into one call of `read`, which gives a value for each key. */
  batch<Value>(identity: unknown, key: string, read: (keys: string[]) => Promise<Value[]>): Promise<Value> {
    this.loaders ??= new Map()
    let loader = this.loaders.get(identity)
    if (!loader) {
      const readOnce = async (keys: readonly string[]) => {
        // An error can end a result while some of its fields are still being resolved.
        if (this.meter?.closed) throw new Error('The result has already been made.')
        const distinct = unique(keys)
        const values = await read(distinct)
        const byKey = new Map(distinct.map((one, index) => [one, values[index]]))
        return keys.map((one) => byKey.get(one))
      }
      loader = new DataLoader(readOnce, { cache: false })
      this.loaders.set(identity, loader)
    }
    return loader.load(key) as Promise<Value>
  }

  /** For a field that is costly to make. Of a list of them, one is made at a time, and other requests get their turns between. */
  inTurn<Value>(make: () => Promise<Value>): Promise<Value> {
    const made = this.lastInTurn.then(make)
    this.lastInTurn = made
    return made
  }

  /** The rows whose `field` is `key`. */
  async many<Row>(reader: Reader<Row>, field: KeyOf<Row>, key: string): Promise<Row[]> {
    const rows = await this.batch(reader, key, async (keys) => {
      const groups = groupBy(await reader(this.reading(), this.actor, keys), (row) => row[field] as string)
      return keys.map((one) => groups.get(one) ?? [])
    })
    this.extraCost += Math.max(0, rows.length - assumedListLength) * this.rowCost
    if (this.extraCost <= this.core.limits.queryCost.value) return rows
    this.overrun ??= this.core.limits.queryCost.refusal("The query's cost")
    throw this.overrun
  }

  async find<Row extends { id: string }>(reader: Reader<Row>, id: string | null | undefined): Promise<Row | null> {
    return id == null ? null : ((await this.many(reader, 'id' as KeyOf<Row>, id))[0] ?? null)
  }

  /** For a row that another points to, which is missing only if it was deleted or hidden a moment ago. */
  async get<Row extends { id: string }>(reader: Reader<Row>, id: string | null): Promise<Row> {
    return found(await this.find(reader, id), 'A related object was')
  }

  /** The signal aborts once the answer could not reach the caller, or the node begins to shut down. */
  async whileHeard<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const { connection, core } = this
    const controller = new AbortController()
    const abort = () => controller.abort()
    if (connection.destroyed || core.draining.aborted) abort()
    connection.on('close', abort)
    core.draining.addEventListener('abort', abort)
    try {
      return await work(controller.signal)
    } finally {
      connection.off('close', abort)
      core.draining.removeEventListener('abort', abort)
    }
  }

  /** For the fields that are null for all but the admins of a row's workspace. */
  forAdmins<Value>({ workspaceId }: { workspaceId: string }, value: () => Value): Value | null {
    const standing = this.actor.standing(workspaceId)
    return standing && isAdmin(standing) ? value() : null
  }

  /** For the fields that are null for an end user. */
  forMembers<Value>(value: () => Value): Value | null {
    return this.actor.isEndUser ? null : value()
  }
}
