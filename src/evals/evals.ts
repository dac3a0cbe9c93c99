import { sql } from 'kysely'
import { z } from 'zod'
import type { Actor } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { reauthenticate } from '../access/authenticate.js'
import { readerOf } from '../access/reader.js'
import { authorize, isAdmin } from '../access/rules.js'
import { readVersions } from '../catalog/version-reads.js'
import type { Executor } from '../db/executor.js'
import type { Listing } from '../db/paging.js'
import { databaseNow, query, takeTurns } from '../db/query.js'
import { resync, Topic } from '../db/signals.js'
import { conflict, found, notFound } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { label, parseInput, withoutNulls } from '../lib/input.js'
import { atMost, deferred } from '../lib/wait.js'
import type { SessionCore } from '../sessions/core.js'
import { checkWait } from '../sessions/tasks/await-task.js'
import { cancelMatching } from '../sessions/tasks/cancel.js'
import { lastingRights } from './case-conversation.js'
import { reachEvaluated } from './cases.js'
import type { Eval, EvalResult } from './tables.js'

export const evalFinished = new Topic<string>('evalFinished')

const startInput = z.object({
  agentVersionId: z.string(),
  caseIds: z.array(z.string()).min(1).optional(),
  judgeModel: label.optional(),
})

const counted = (condition: string) =>
  sql<number>`(select count(*)::int from eval_results where eval_id = evals.id and ${sql.raw(condition)})`
const evals = query
  .selectFrom('evals')
  .selectAll()
  .select([
    counted('passed').as('passed'),
    counted('not passed').as('failed'),
    counted('error is not null').as('errored'),
  ])

export type EvalView = Eval & Record<'passed' | 'failed' | 'errored', number>

export const readEvals = readerOf(isAdmin, (id) => evals.where('id', '=', id))
export const readLatestEvals = readerOf(isAdmin, (id) =>
  evals.where(
    'id',
    'in',
    sql<string>`(
    select (select id from evals where agent_version_id = version.id order by created_at desc, id desc limit 1)
    from agent_versions version where version.id = ${id}
  )`,
  ),
)

/** For an eval that the actor has reached. */
export const resultsOfEval: Listing<EvalResult> = {
  order: { name: 'evalResults', direction: 'asc', keys: [['number', 'int']] },
  rows: (evalId) => query.selectFrom('evalResults').selectAll().where('evalId', '=', evalId),
}

const reachEval = async (db: Executor, actor: Actor, id: string) => found((await readEvals(db, actor, [id]))[0], 'Eval')

export async function startEval(core: SessionCore, actor: Actor, input: object): Promise<EvalView> {
  const { agentVersionId, caseIds, judgeModel: chosen } = parseInput(startInput, withoutNulls(input))
  core.models.check('judgeModel', chosen)
  const id = newId('eval')

  await core.db.transaction(async (tx) => {
    const { agentId, workspaceId } = found((await readVersions(tx, actor, [agentVersionId]))[0], 'Version')
    const [, standing] = await reachEvaluated(tx, actor, agentId)
    tx.write(takeTurns(`evals ${workspaceId}`))
    const { running, model } = await tx.one(sql<{ running: number; model: string | null }>`
      select (select count(*)::int from evals where workspace_id = ${workspaceId} and finished_at is null) as running, model
      from agent_versions where id = (select version_id from agents where id = ${agentId})`)
    core.limits.runningEvals.check(running + 1, "The number of the workspace's unfinished evals")

    // The published version's model, so that a draft with another model has the same judge.
    const judgeModel = chosen ?? model ?? core.models.defaultModel
    tx.insert('evals', {
      id,
      workspaceId,
      agentId,
      agentVersionId,
      judgeModel,
      starter: lastingRights(actor.principal),
    })
    const taken = await tx.all(sql<{ caseId: string }>`
      insert into eval_results (eval_id, number, case_id, subject_id, name, checks, state, failures)
      select ${id}, row_number() over (order by created_at, id), id, subject_id, name, checks, 'WAITING', '{}' from eval_cases
      where agent_id = ${agentId} and ${caseIds ? sql`id = any(${caseIds}::text[])` : sql`true`}
      returning case_id`)
    const takenIds = new Set(taken.map(({ caseId }) => caseId))
    const missing = caseIds?.findIndex((caseId) => !takenIds.has(caseId)) ?? -1
    if (missing >= 0) throw notFound(`The agent's eval case with the id in caseIds[${missing}] was`)
    if (taken.length === 0) throw conflict('The agent has no eval cases. Make one with createEvalCase.')
    core.jobs.send(tx, 'eval', { evalId: id })
    audit(tx, standing, 'startEval', id, { agentId, cases: taken.length })
  })
  return reachEval(core.db, actor, id)
}

/** The cases that it had not judged count as errored. */
export async function stopEval(core: SessionCore, actor: Actor, id: string): Promise<EvalView> {
  await core.db.transaction(async (tx) => {
    const standing = await actor.enter(tx, (await reachEval(tx, actor, id)).workspaceId)
    authorize(standing, 'administer')
    tx.write(
      query.updateTable('evals').set({ finishedAt: databaseNow }).where('id', '=', id).where('finishedAt', 'is', null),
    )
    const left = query.updateTable('evalResults').where('evalId', '=', id).where('state', '!=', 'DONE')
    tx.write(left.set({ state: 'DONE', error: 'The eval was stopped.' }))
    tx.signal(evalFinished, id)
    audit(tx, standing, 'stopEval', id)
  })
  await cancelMatching(
    core,
    sql`id in (select unnest(array[task_id, judge_task_id]) from eval_results where eval_id = ${id})`,
  )
  return reachEval(core.db, actor, id)
}

/** The eval once it has finished, or as it is when the time is up or `signal` aborts. */
export async function awaitEval(
  { db }: SessionCore,
  actor: Actor,
  id: string,
  waitSeconds: number,
  signal: AbortSignal,
) {
  checkWait(waitSeconds)
  const over = deferred()
  const wake = () => over.resolve()
  const unlisten = [db.signals.on(evalFinished, (finished) => finished === id && wake()), db.signals.on(resync, wake)]
  signal.addEventListener('abort', wake)
  try {
    const [now] = await readEvals(db, actor, [id])
    if (!now || now.finishedAt || waitSeconds === 0 || signal.aborted) return now
    await atMost(waitSeconds * 1000, over.promise)
    return (await readEvals(db, await reauthenticate(db, actor), [id]))[0]
  } finally {
    for (const stop of unlisten) stop()
    signal.removeEventListener('abort', wake)
  }
}
