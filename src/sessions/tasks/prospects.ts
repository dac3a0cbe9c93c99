import { sql } from 'kysely'
import { partsReader } from '../../access/reader.js'
import { monthlyBudgetSpent } from '../../usage/budget.js'
import { freeSlots } from './admission.js'

export type TaskHold = 'SESSION' | 'PAUSED' | 'BUDGET' | 'PROVIDER' | 'RUNTIME' | 'SLOTS'

/** What keeps each queued task from starting, by the conditions of admission. */
export const readHolds = partsReader(
  (id) => sql<{ id: string; hold: TaskHold | null }>`
    select queued.id, case
      when not queued.ready then 'SESSION'
      when agents.paused then 'PAUSED'
      when queued.takes_slot and ${monthlyBudgetSpent(sql`agents.workspace_id`)} then 'BUDGET'
      when queued.held_for_model is not null then 'PROVIDER'
      when queued.takes_slot and ${freeSlots} = 0 then 'SLOTS'
      when agents.runtime_id is not null then 'RUNTIME'
    end as hold
    from tasks as queued join agents on agents.id = queued.agent_id
    where queued.id = ${id} and queued.status = 'QUEUED'`,
)

/** Those of the tasks whose state lets `retryTask` take them. */
export const readRetryable = partsReader(
  (id) => sql<{ id: string }>`
    select id from tasks as ended
    where id = ${id} and source not in ('DELEGATION', 'EVAL')
      and not exists (select from tasks where session_id = ended.session_id and completed_at is null)
      and not exists (
        select from tasks
        where session_id = ended.session_id and queued_sequence > ended.queued_sequence 
          and (run_count > 0 or steered_at is not null))
      and not exists (select from messages where id = ended.user_message_id and removed)`,
)
