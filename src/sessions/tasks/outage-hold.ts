import { sql } from 'kysely'
import { changed } from '../../access/changes.js'
import type { Executor } from '../../db/executor.js'
import type { Transaction } from '../../db/transaction.js'
import type { JobData } from '../../jobs/queues.js'
import type { SessionCore } from '../core.js'
import type { LockedSession } from '../locked-session.js'
import { discardDraft } from '../messages/drafts.js'
import { closeRun } from '../runs/close-run.js'
import type { TaskState } from '../session-state.js'
import { admitBeforeCommit } from './admission.js'

// While a model is down, its background tasks wait in the queue. One job for each model, whichever node has it, lets
// one of them try from time to time. Each that gets an answer lets a few more go, so that a rate limit is not stormed.

const [shortestWaitSeconds, longestWaitSeconds] = [1, 60]
const releasedByAnAnswer = 4

/** The wait grows with the outage. */
function sendProbe({ jobs }: SessionCore, tx: Transaction, model: string, downSeconds: number, askedSeconds = 0): void {
  const afterSeconds = Math.min(Math.max(downSeconds / 4, askedSeconds, shortestWaitSeconds), longestWaitSeconds)
  jobs.send(tx, 'probeModel', { model }, { afterSeconds, singletonKey: model })
}

/** Whether a chat turn has delegated this task, so that a person is waiting for it. */
export async function servesChat(db: Executor, taskId: string): Promise<boolean> {
  const turn = await db.first(sql`
    select from tasks join tasks as above on above.id = any(tasks.ancestor_ids)
    where tasks.id = ${taskId} and above.source = 'CHAT'`)
  return turn !== undefined
}

export async function holdForModel(session: LockedSession, task: TaskState, model: string, retryAfterMs = 0) {
  const heldSince = task.heldSince ?? session.now
  await discardDraft(session, task, 'The model call broke off.')
  closeRun(session)
  const heldUntil = new Date(session.now.getTime() + Math.min(retryAfterMs, longestWaitSeconds * 1000))
  session.move(task, 'requeue', { heldForModel: model, heldSince, heldUntil })
  sendProbe(session.core, session.tx, model, (session.now.getTime() - heldSince.getTime()) / 1000, retryAfterMs / 1000)
}

/** For a task that has been answered. */
export function endHold(session: LockedSession, task: TaskState): void {
  if (!task.heldSince || !task.model) return
  session.changeTask(task, { heldSince: null })
  session.core.jobs.send(session.tx, 'modelBack', { model: task.model })
}

/** Like admission, it takes no session's lock. The task that has gone longest without a try goes first. */
async function release(core: SessionCore, tx: Transaction, model: string, which: { count: number; before?: Date }) {
  const released = await tx.all(sql<{ id: string; agentId: string; workspaceId: string }>`
    update tasks set held_for_model = null where id = any(array(
      select id from tasks where held_for_model = ${model} and held_since <= ${which.before ?? sql`'infinity'`}
      order by updated_at limit ${which.count} for no key update skip locked
    ))
    returning id, agent_id, workspace_id`)
  for (const { id, agentId, workspaceId } of released) {
    admitBeforeCommit(core, tx, agentId)
    tx.signal(changed, { workspaceId, type: 'TASK', action: 'UPDATED', id, agentId })
  }
}

/** Those that have waited `mostSeconds` go too, for their last try. */
export const probeModel = (core: SessionCore, { model }: JobData['probeModel'], mostSeconds: number) =>
  core.db.transaction(async (tx) => {
    await release(core, tx, model, { count: 1000, before: new Date(Date.now() - mostSeconds * 1000) })
    const { held, downSeconds, askedSeconds } = await tx.one(sql<
      Record<'held' | 'downSeconds' | 'askedSeconds', number>
    >`
      select count(*)::int as held, extract(epoch from now() - min(held_since))::float8 as down_seconds,
        extract(epoch from max(held_until) - now())::float8 as asked_seconds
      from tasks where held_for_model = ${model}`)
    if (askedSeconds <= 0) await release(core, tx, model, { count: 1 })
    if (held > 0) sendProbe(core, tx, model, downSeconds, askedSeconds)
  }, 'background')

export const resumeHeld = (core: SessionCore, { model }: JobData['modelBack']) =>
  core.db.transaction((tx) => release(core, tx, model, { count: releasedByAnAnswer }), 'background')

/** A hold that commits just as the model's waiting job runs is left with none. */
export const probeStranded = (core: SessionCore) =>
  core.db.transaction(async (tx) => {
    const models = await tx.all(sql<{ model: string }>`
      select distinct held_for_model as model from tasks where held_for_model is not null`)
    for (const { model } of models) sendProbe(core, tx, model, 0)
  }, 'upkeep')
