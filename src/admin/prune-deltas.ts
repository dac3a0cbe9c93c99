import { sql } from 'kysely'
import type { Database } from '../db/database.js'
import { eraseDeltas } from '../events/log.js'

const tasksPerTransaction = 100

/** Erases the deltas of tasks that ended more than `days` ago. Their messages keep the text. */
export async function pruneDeltas(db: Database, days: number, signal: AbortSignal): Promise<void> {
  for (let pruned = tasksPerTransaction; pruned === tasksPerTransaction && !signal.aborted; ) {
    pruned = await db.transaction(async (tx) => {
      const tasks = await tx.all(sql<{
        id: string
        sessionId: string
        queuedSequence: number
        finishedSequence: number
      }>`
        update tasks set deltas_pruned = true
        where id = any(array(
          select id from tasks
          where completed_at < now() - ${days} * interval '1 day' and not deltas_pruned
          order by completed_at limit ${tasksPerTransaction} for no key update skip locked
        ))
        returning id, session_id, queued_sequence, finished_sequence`)
      for (const task of tasks) eraseDeltas(tx, task.sessionId, task.id, task.queuedSequence, task.finishedSequence)
      return tasks.length
    }, 'upkeep')
  }
}
