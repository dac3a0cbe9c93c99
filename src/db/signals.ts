import { randomBytes } from 'node:crypto'
import { sql } from 'kysely'
import { tryParseJson } from '../lib/json.js'
import type { Log } from '../lib/log.js'

export const notifyChannel = 'runwire'

/** A kind of signal. Signals hold ids and only wake readers: the rows are the truth. */
export class Topic<Value> {
  declare readonly value: Value
  constructor(readonly name: string) {}
}

export type Signal = [topic: string, value: unknown]
type Handler<Value> = (value: Value, local: boolean) => void

/** Raised on this node when it may have missed signals. Whoever relies on them reads the rows again. */
export const resync = new Topic<null>('resync')

/** NOTIFY refuses a payload of 8,000 bytes. */
const mostPayloadBytes = 7900

export function notifyPayloads(origin: string, signals: readonly Signal[]): string[] {
  const payloads: string[] = []
  let parts: string[] = []
  let bytes = 0
  const seal = () => {
    payloads.push(`["${origin}",${parts.join(',')}]`)
    parts = []
    bytes = 0
  }
  for (const signal of signals) {
    const part = JSON.stringify(signal)
    const size = Buffer.byteLength(part) + 1
    if (bytes + size > mostPayloadBytes) seal()
    parts.push(part)
    bytes += size
  }
  if (parts.length > 0) seal()
  return payloads
}

export const notifyStatement = (origin: string, signals: readonly Signal[]) =>
  sql`select pg_notify(${sql.lit(notifyChannel)}, unnest(${notifyPayloads(origin, signals)}::text[]))`

const newOrigin = () => randomBytes(6).toString('hex')

/** Hands signals to this node's handlers, whether they were raised here or on another node. */
export class Signals {
  /** Marks this node's notifications, which it ignores: it has delivered those signals itself. */
  origin = newOrigin()
  private readonly handlers = new Map<string, Set<Handler<never>>>()

  constructor(private readonly log: Log) {}

  /** Returns the function that removes the handler. */
  on<Value>(topic: Topic<Value>, handler: Handler<Value>): () => void {
    const handlers = this.handlers.get(topic.name) ?? new Set()
    this.handlers.set(topic.name, handlers.add(handler))
    return () => handlers.delete(handler)
  }

  raise<Value>(topic: Topic<Value>, value: Value): void {
    this.deliver([[topic.name, value]], true)
  }

  /** For a commit whose answer was lost. If it lands, now or later, this node learns of it as any other does. */
  commitInDoubt(): void {
    this.origin = newOrigin()
    this.raise(resync, null)
  }

  receive(payload: string): void {
    if (payload.startsWith(`["${this.origin}"`)) return
    const parsed = tryParseJson(payload)
    if (!Array.isArray(parsed)) return
    this.deliver(parsed.slice(1).filter(Array.isArray) as Signal[], false)
  }

  deliver(signals: readonly Signal[], local: boolean): void {
    for (const [topic, value] of signals) {
      for (const handler of this.handlers.get(topic) ?? []) {
        try {
          handler(value as never, local)
        } catch (err) {
          this.log.error({ err, topic }, 'A signal handler failed')
        }
      }
    }
  }
}
