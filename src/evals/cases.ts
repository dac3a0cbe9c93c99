import { z } from 'zod'
import type { Actor } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { readerOf } from '../access/reader.js'
import { authorize, isAdmin } from '../access/rules.js'
import { conflictOn } from '../db/driver.js'
import type { Listing } from '../db/paging.js'
import { byCreation } from '../db/paging.js'
import { query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { badInput } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { parseInput, withoutNulls } from '../lib/input.js'
import type { SessionCore } from '../sessions/core.js'
import { LockedSession } from '../sessions/locked-session.js'
import { eraseSession, reachAgent } from '../sessions/sessions.js'
import { copyTask, exportConversation, importConversation } from './case-conversation.js'
import { caseFields } from './case-input.js'
import type { EvalCase } from './tables.js'

const nameTaken = conflictOn('eval_cases_by_name', 'Another eval case of this agent has that name.')
const newCaseInput = caseFields
  .partial({ prompt: true, conversation: true })
  .extend({ agentId: z.string(), taskId: z.string().optional() })
const changesInput = caseFields.extend({ conversation: caseFields.shape.conversation.nullable() }).partial()

const cases = query.selectFrom('evalCases').selectAll()
export const readCases = readerOf(isAdmin, (id) => cases.where('id', '=', id))

/** For an agent that an admin has reached. */
export const casesOfAgent: Listing<EvalCase> = {
  order: byCreation('evalCases', 'asc'),
  rows: (agentId) => cases.where('agentId', '=', agentId),
}

export async function reachEvaluated(tx: Transaction, actor: Actor, agentId: string) {
  const [agent, standing] = await reachAgent(tx, actor, agentId)
  authorize(standing, 'administer')
  if (agent.runtimeId) throw badInput('agentId', 'is on a LOCAL runtime, whose tools an eval cannot keep from acting')
  return [agent, standing] as const
}

export function createEvalCase(core: SessionCore, actor: Actor, input: object): Promise<EvalCase> {
  const { agentId, name, checks, taskId, prompt, conversation } = parseInput(newCaseInput, withoutNulls(input))
  if ((taskId === undefined) === (prompt === undefined)) throw badInput('taskId', 'give either it or prompt')
  if (taskId && conversation) throw badInput('conversation', 'cannot be given with taskId')
  core.limits.messageBytes.checkBytes(prompt, 'prompt')

  return core.db.transaction(async (tx) => {
    const [agent, standing] = await reachEvaluated(tx, actor, agentId)
    const others = await tx.all(query.selectFrom('evalCases').select('id').where('agentId', '=', agentId))
    core.limits.agentEvalCases.check(others.length + 1, "The number of the agent's eval cases")
    const id = newId('evalCase')
    const question =
      prompt === undefined
        ? await copyTask(core, tx, actor, agent, id, taskId as string)
        : { prompt, ...(conversation && importConversation(core, tx, agent, id, prompt, conversation)) }
    audit(tx, standing, 'createEvalCase', id, { agentId })
    const row = { id, workspaceId: agent.workspaceId, agentId, name, checks: JSON.stringify(checks), ...question }
    return tx.one(query.insertInto('evalCases').values(row).returningAll()).catch(nameTaken)
  }, 'patient')
}

async function lockCase(tx: Transaction, actor: Actor, id: string) {
  const reached = await actor.reach(tx, await tx.first(cases.where('id', '=', id).forUpdate()), isAdmin, 'Eval case')
  authorize(reached[1], 'administer')
  return reached
}

async function eraseConversation(core: SessionCore, tx: Transaction, { sessionId }: EvalCase): Promise<void> {
  const session = sessionId && (await LockedSession.lock(core, tx, sessionId))
  if (session) await eraseSession(session)
}

export function updateEvalCase(core: SessionCore, actor: Actor, id: string, input: object): Promise<EvalCase> {
  const { name, checks, ...asked } = parseInput(changesInput, input)
  core.limits.messageBytes.checkBytes(asked.prompt, 'prompt')

  return core.db.transaction(async (tx) => {
    const [before, standing] = await lockCase(tx, actor, id)
    const [field] = Object.keys(asked)
    if (field && before.sourceTaskId) throw badInput(field, 'cannot change in a case that was copied from a task')
    let question = {}
    if (field) {
      const [agent] = await reachEvaluated(tx, actor, before.agentId)
      const { prompt = before.prompt, conversation = await exportConversation(tx, before) } = asked
      await eraseConversation(core, tx, before)
      question = conversation
        ? importConversation(core, tx, agent, id, prompt, conversation)
        : { prompt, sessionId: null, askedAt: null }
    }
    audit(tx, standing, 'updateEvalCase', id, { fields: Object.keys(input) })
    const changes = { name: name ?? before.name, checks: JSON.stringify(checks ?? before.checks), ...question }
    return tx.one(query.updateTable('evalCases').set(changes).where('id', '=', id).returningAll()).catch(nameTaken)
  }, 'patient')
}

/** The results of past evals stay. */
export const deleteEvalCase = (core: SessionCore, actor: Actor, id: string): Promise<void> =>
  core.db.transaction(async (tx) => {
    const [evalCase, standing] = await lockCase(tx, actor, id)
    await eraseConversation(core, tx, evalCase)
    tx.write(query.deleteFrom('evalCases').where('id', '=', id))
    audit(tx, standing, 'deleteEvalCase', id, { agentId: evalCase.agentId })
  }, 'patient')

/** Deletes the cases and the results that were made from a user's conversations. The caller erases their sessions. */
export function forgetCasesOf(tx: Transaction, userId: string): void {
  tx.write(query.deleteFrom('evalCases').where('subjectId', '=', userId))
  tx.write(query.deleteFrom('evalResults').where('subjectId', '=', userId))
}
