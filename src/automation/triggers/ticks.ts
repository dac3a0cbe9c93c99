import { query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import type { JobData } from '../../jobs/queues.js'
import type { SessionCore } from '../../sessions/core.js'
import { countUnfinished, fire } from './fire.js'
import { type LockedTrigger, lockTrigger } from './reads.js'

/**
 * Makes the first tick later than `after` the trigger's slot, which leaves the job of any other stale. pg-boss counts
 * a job's retention from when it is due, so the slot may be years away.
 */
export async function scheduleTick(
  { jobs }: SessionCore,
  tx: Transaction,
  trigger: LockedTrigger,
  after = trigger.now,
) {
  const { id, cron, timezone, now } = trigger
  if (cron === null || timezone === null) return
  const { nextRunAt } = await import('./schedule.js')
  const slot = nextRunAt(cron, timezone, after)
  if (!trigger.enabled) return
  tx.write(query.updateTable('triggers').set({ nextRunAt: slot }).where('id', '=', id))
  const afterSeconds = Math.ceil((slot.getTime() - now.getTime()) / 1000)
  jobs.send(tx, 'tick', { triggerId: id, slot: slot.toISOString() }, { afterSeconds })
}

/**
 * The task and the next slot commit together, so a slot gives one task. If that fails, the job comes back after its
 * lease and finds the slot unchanged. No node's clock is read.
 */
export function tick(core: SessionCore, { triggerId, slot }: JobData['tick']): Promise<void> {
  return core.db.transaction(async (tx) => {
    const trigger = await lockTrigger(tx, triggerId)
    if (trigger?.nextRunAt?.toISOString() !== slot) return
    if (!trigger.enabled) {
      tx.write(query.updateTable('triggers').set({ enabled: false, nextRunAt: null }).where('id', '=', triggerId))
      return
    }
    if ((await countUnfinished(tx, trigger)) === 0) await fire(core, tx, trigger)
    await scheduleTick(core, tx, trigger, new Date(Math.max(trigger.now.getTime(), Date.parse(slot))))
  })
}
