import { sql } from 'kysely'
import { LRUCache } from 'lru-cache'
import type { Database } from '../db/database.js'
import type { Limit, Limits } from '../lib/limit.js'
import type { Actor } from './actor.js'

/** A node claims this share of a user's minute at a time, so that few operations cost a write. */
const claimShare = 1 / 50

/** What this node has claimed of one user's current minute. */
interface Allowance {
  left: number
  endsAt: number
  /** The whole minute has been claimed, here or elsewhere. */
  exhausted: boolean
  claiming?: Promise<void>
}

/** Counts each user's operations by the minute. All nodes together never let more through than the limit. */
export class RateLimiter {
  private readonly allowances = new LRUCache<string, Allowance>({ max: 20_000 })

  constructor(
    private readonly db: Database,
    private readonly limits: Limits,
  ) {}

  async charge(actor: Actor, count: number): Promise<void> {
    const limit = actor.isEndUser ? this.limits.endUserRequestsPerMinute : this.limits.requestsPerMinute
    const id = actor.party
    const allowance = this.allowances.get(id) ?? { left: 0, endsAt: 0, exhausted: false }
    this.allowances.set(id, allowance)
    for (;;) {
      const leftMs = allowance.endsAt - performance.now()
      if (leftMs <= 0) Object.assign(allowance, { left: 0, exhausted: false })
      if (allowance.left >= count) break
      if (allowance.exhausted) {
        throw limit.refusalForNow("The number of this user's operations in a minute", Math.ceil(leftMs / 1000))
      }
      allowance.claiming ??= this.claim(id, allowance, limit, count).finally(() => {
        allowance.claiming = undefined
      })
      await allowance.claiming
    }
    allowance.left -= count
  }

  private async claim(party: string, allowance: Allowance, limit: Limit, atLeast: number): Promise<void> {
    const wanted = Math.max(atLeast, Math.floor(limit.value * claimShare))
    const { claimed, leftMs } = await this.db.one(sql<{ claimed: number; leftMs: number }>`
      insert into rate_windows as minute values (${party}, now() + interval '1 minute', ${wanted})
      on conflict (token_id) do update set
        claimed = excluded.claimed + case when minute.ends_at > now() then minute.claimed else 0 end,
        ends_at = case when minute.ends_at > now() then minute.ends_at else excluded.ends_at end
      returning claimed::float8, (extract(epoch from ends_at - now()) * 1000)::float8 as left_ms`)
    allowance.left += Math.max(0, wanted - Math.max(0, claimed - limit.value))
    allowance.exhausted = claimed >= limit.value
    allowance.endsAt = performance.now() + leftMs
  }
}
