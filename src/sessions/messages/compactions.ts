import type { Executor } from '../../db/executor.js'
import { query } from '../../db/query.js'
import type { EventData } from '../../events/tables.js'
import type { LockedSession } from '../locked-session.js'

/** How a session's history is shortened for the model. */
export interface Compaction {
  summary: string
  coversThrough: number
  pinnedMessageId: string | null
  shortenedThrough: number
  basis: string
  learnedBudget: number | null
}

declare module '../../db/query.js' {
  interface Tables {
    compactions: Compaction & { sessionId: string; sequence: number }
  }
}

export const readCompaction = (db: Executor, sessionId: string): Promise<Compaction | undefined> =>
  db.first(
    query.selectFrom('compactions').selectAll().where('sessionId', '=', sessionId).orderBy('sequence', 'desc').limit(1),
  )

/** Earlier compactions stay, for when an edit removes what a later one covers. */
export function storeCompaction(
  session: LockedSession,
  taskId: string,
  compaction: Compaction,
  sizes: EventData['ContextCompacted'],
): void {
  const sequence = session.append(taskId, 'ContextCompacted', sizes)
  session.tx.insert('compactions', { ...compaction, sessionId: session.id, sequence })
}
