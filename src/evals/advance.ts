// An eval's state is in its rows. Each of its tasks sends a job as it ends, and any job does whatever is due.

import { sql } from 'kysely'
import type { Principal } from '../access/actor.js'
import { databaseNow, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { sharedAs } from '../db/views.js'
import { hasCode, RunwireError } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import { copyConversation, idInCopy, readCopiedSettings } from '../sessions/copy-session.js'
import type { SessionCore } from '../sessions/core.js'
import { LockedSession } from '../sessions/locked-session.js'
import { replaceBody } from '../sessions/messages/history.js'
import { ofType } from '../sessions/messages/parts.js'
import type { Message } from '../sessions/messages/tables.js'
import type { ReachedAgent } from '../sessions/sessions.js'
import { liveAgents, startSession } from '../sessions/sessions.js'
import type { Task } from '../sessions/tables.js'
import { queueTask } from '../sessions/tasks/queue-task.js'
import { failuresOf, rubricsOf } from './checks.js'
import { evalFinished } from './evals.js'
import { failedRubrics, judgeRequest } from './judge.js'
import type { Eval, EvalResult } from './tables.js'

/** An eval takes few of the workers and little of a provider's rate, whatever its size. */
const casesAtOnce = 4

type Progress = Partial<Pick<EvalResult, 'state' | 'taskId' | 'judgeTaskId' | 'passed' | 'error' | 'failures'>>
type Ended = Pick<
  Task,
  'id' | 'sessionId' | 'status' | 'result' | 'outputJson' | 'errorCode' | 'errorMessage' | 'completedAt'
>

interface Step {
  core: SessionCore
  tx: Transaction
  run: Eval
  agent: ReachedAgent
}

const errored = (error: string): Progress => ({ state: 'DONE', error })
const judged = (failures: string[]): Progress => ({ state: 'DONE', passed: failures.length === 0, failures })
const whyEnded = (task: Ended | undefined) =>
  task
    ? task.status === 'CANCELLED'
      ? 'It was cancelled.'
      : `${task.errorCode}: ${task.errorMessage}`
    : 'Its session was deleted.'

function queueOn(
  { run }: Step,
  session: LockedSession,
  principal: Principal,
  request: Pick<Task, 'prompt'> & Partial<Task>,
): string {
  const version = { agentVersionId: run.agentVersionId, followsVersion: true }
  return queueTask(session, { userId: principal.userId, principal }, { source: 'EVAL', ...version, ...request }).id
}

async function startCase(step: Step, { caseId }: EvalResult): Promise<Progress> {
  const { core, tx, run, agent } = step
  const evalCase = await tx.first(query.selectFrom('evalCases').selectAll().where('id', '=', caseId).forKeyShare())
  const source = evalCase?.sessionId ? await LockedSession.lock(core, tx, evalCase.sessionId) : undefined
  if (!evalCase || (evalCase.sessionId && !source)) return errored('Its case was deleted.')
  const { prompt, askedAt, requester } = evalCase
  const settings = source && (await readCopiedSettings(source))
  const subjectId = requester ? evalCase.subjectId : run.starter.userId
  const session = startSession(core, tx, agent, { ...settings, subjectId, keptFor: run.id })
  if (!source || !askedAt) return { state: 'ANSWERING', taskId: queueOn(step, session, run.starter, { prompt }) }

  await copyConversation(source, session, { asOf: source.state.lastSequence, through: askedAt })
  const asked = query
    .selectFrom('messages')
    .selectAll()
    .where('sessionId', '=', source.id)
    .where('sequence', '=', askedAt)
  const { id, body } = await tx.one(asked.$castTo<Message<'USER'>>())
  const userMessageId = idInCopy(session, id)
  const question = await tx.one(asked.clearWhere().where('id', '=', userMessageId).$castTo<Message<'USER'>>())
  // The version under test finds its own passages.
  replaceBody(session, userMessageId, {
    ...question.body,
    parts: question.body.parts.filter(({ origin }) => origin !== 'retrieval'),
  })
  const outputSchema = ofType(body.parts, 'outputSchema')[0]?.schema
  return {
    state: 'ANSWERING',
    taskId: queueOn(step, session, requester ?? run.starter, { prompt, userMessageId, outputSchema }),
  }
}

async function check(step: Step, result: EvalResult, task: Ended | undefined): Promise<Progress> {
  const { core, tx, run, agent } = step
  if (task?.errorCode === 'INVALID_OUTPUT') return judged([task.errorMessage ?? ''])
  if (task?.status !== 'COMPLETED') return errored(`The agent gave no answer. ${whyEnded(task)}`)
  const messages = await tx.all(sql<Message>`
    select * from messages where session_id = ${task.sessionId} and (task_id is not null or sequence > (
      select max(sequence) - 20 from messages where session_id = ${task.sessionId} and task_id is null
    )) order by sequence`)
  const calls = messages.flatMap(({ taskId, kind, body, repeatable }) =>
    taskId && kind === 'TOOL_USE' ? { name: body.toolName, ran: repeatable !== null } : [],
  )
  const answer = task.result ?? ''
  const [failures, rubrics] = [failuresOf(result.checks, { answer, calls }), rubricsOf(result.checks)]
  if (rubrics.length === 0) return judged(failures)
  const fields = { subjectId: result.subjectId, keptFor: run.id, model: run.judgeModel, modelByAdmin: true }
  const judgeTaskId = queueOn(
    step,
    startSession(core, tx, agent, fields),
    run.starter,
    judgeRequest(messages, answer, rubrics),
  )
  return { state: 'JUDGING', judgeTaskId, failures }
}

/** Undefined while its task is at work. */
async function progressOf(step: Step, result: EvalResult): Promise<Progress | undefined> {
  if (result.state === 'WAITING') return startCase(step, result)
  const task = await step.tx.first(
    query
      .selectFrom('wholeTasks')
      .select(['id', 'sessionId', 'status', 'result', 'outputJson', 'errorCode', 'errorMessage', 'completedAt'])
      .where('id', '=', result.judgeTaskId ?? result.taskId),
  )
  if (task && !task.completedAt) return undefined
  if (result.state === 'ANSWERING') return check(step, result, task)
  const advice =
    task?.errorCode === 'INVALID_OUTPUT' ? ' It gave no verdict in the form asked for. Choose another judge.' : ''
  if (!task?.outputJson) return errored(`The judge, ${step.run.judgeModel}, failed. ${whyEnded(task)}${advice}`)
  return judged([...result.failures, ...failedRubrics(task.outputJson, rubricsOf(result.checks))])
}

/** Takes one step with one case, so that no transaction is long. Gives false if none is due. */
async function takeStep(
  core: SessionCore,
  tx: Transaction,
  evalId: string,
  blame: (number: number) => void,
): Promise<boolean> {
  const run = await tx.first(query.selectFrom('evals').selectAll().where('id', '=', evalId).forNoKeyUpdate())
  if (!run || run.finishedAt) return false
  const agent = await tx.first(liveAgents.where('id', '=', run.agentId))
  const results = query.selectFrom('evalResults').selectAll().where('evalId', '=', evalId)
  // Cases start in order, so those under way come first.
  const open = await tx.all(results.where('state', '!=', 'DONE').orderBy('number').limit(casesAtOnce))
  for (const result of open) {
    blame(result.number)
    const progress =
      agent && !agent.runtimeId
        ? await progressOf({ core, tx, run, agent }, result)
        : errored('The agent was deleted, or moved to a LOCAL runtime.')
    if (!progress) continue
    tx.write(resultOf(evalId, result.number).set(progress))
    return true
  }
  if (open.length > 0) return false
  tx.write(query.updateTable('evals').set({ finishedAt: databaseNow }).where('id', '=', evalId))
  tx.signal(evalFinished, evalId)
  return false
}

const resultOf = (evalId: string, number: number) =>
  query.updateTable('evalResults').where('evalId', '=', evalId).where('number', '=', number)

/** A case that cannot be taken further is given up, so that the eval always ends. */
export async function advanceEval(core: SessionCore & { log: Log }, evalId: string): Promise<void> {
  for (let isDue = true; isDue; ) {
    let blamed: number | undefined
    const blame = (number: number) => {
      blamed = number
    }
    try {
      isDue = await sharedAs(core.db, 'evals').transaction((tx) => takeStep(core, tx, evalId, blame), 'background')
    } catch (error) {
      if (blamed === undefined || hasCode(error, 'UNAVAILABLE')) throw error
      if (!(error instanceof RunwireError))
        core.log.error({ err: error, evalId }, 'A case of an eval hit an internal error')
      const why = error instanceof RunwireError ? error.message : "An internal error stopped it. See the server's log."
      await core.db.all(resultOf(evalId, blamed).set(errored(why)))
    }
  }
}
