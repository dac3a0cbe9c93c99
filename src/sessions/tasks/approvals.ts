import { sql } from 'kysely'
import { z } from 'zod'
import type { Actor, Standing } from '../../access/actor.js'
import { audienceColumns } from '../../access/audience.js'
import { audit } from '../../access/audit.js'
import { partsReader, readerOf } from '../../access/reader.js'
import {
  authorize,
  callsDecidedBy,
  inspectsAgent,
  mayDecide,
  mayDecideAsStaff,
  seesSession,
} from '../../access/rules.js'
import type { Audience } from '../../access/tables.js'
import { needsStaff } from '../../catalog/gates.js'
import { byCreation, type Listing } from '../../db/paging.js'
import { query } from '../../db/query.js'
import { found } from '../../lib/errors.js'
import { parseInput } from '../../lib/input.js'
import type { JsonObject } from '../../lib/json.js'
import type { SessionCore } from '../core.js'
import { LockedSession } from '../locked-session.js'
import type { ToolUse } from '../messages/tables.js'
import { finishCall } from '../messages/tool-calls.js'
import { answerCall } from './answers.js'
import { readAwaited } from './lineage.js'
import { answerCalls } from './waiting.js'

/** A call, with what decides who may approve it. That follows the policies as they are now. */
export interface Approval extends Audience {
  id: string
  taskId: string
  sessionId: string
  requesterId: string
  toolName: string
  needsStaff: boolean
  createdAt: Date
}

const toolName = sql<string>`messages.body ->> 'toolName'`
const byStaff = needsStaff(toolName)
const isAwaited = sql<boolean>`messages.awaiting = 'APPROVAL'`

const calls = query
  .selectFrom('messages')
  .innerJoin('tasks', 'tasks.id', 'messages.taskId')
  .innerJoin('sessions', 'sessions.id', 'tasks.sessionId')
  .innerJoin('agents', 'agents.id', 'tasks.agentId')
  .select(['messages.id', 'messages.createdAt', 'tasks.id as taskId', 'tasks.sessionId', 'tasks.requesterId'])
  .select(['tasks.workspaceId', 'tasks.agentId', ...audienceColumns, toolName.as('toolName'), byStaff.as('needsStaff')])
  .where('kind', '=', 'TOOL_USE')

const subjectOf = (standing: Standing, call: Approval) => ({ ...call, seesAgent: inspectsAgent(standing, call) })

/** Staff learn of the calls that are left to them, whoever's session those are in. */
const knowsOf = (standing: Standing, call: Approval) =>
  seesSession(standing, call) || (call.needsStaff && inspectsAgent(standing, call))

export const isDecidedBy = (standing: Standing, call: Approval) =>
  knowsOf(standing, call) && mayDecide(standing, subjectOf(standing, call))

export const readApprovalRequests = readerOf(isDecidedBy, (id) => calls.where(isAwaited).where('messages.id', '=', id))

// These two take calls that the actor has reached.

export const readApprovals = partsReader<Approval>((id) => calls.where('messages.id', '=', id))

export const readCallInputs = partsReader((id) =>
  query
    .selectFrom('messages')
    .select(['id', sql<JsonObject>`body -> 'input'`.as('input')])
    .where('id', '=', id),
)

export function workspaceApprovals(standing: Standing, { agentId }: { agentId?: string | null }): Listing<Approval> {
  const theirs = calls.where(isAwaited).where(callsDecidedBy(standing, byStaff))
  const rows = agentId == null ? theirs : theirs.where('tasks.agentId', '=', agentId)
  return { order: byCreation('approvals', 'asc'), rows: (id) => rows.where('tasks.workspaceId', '=', id) }
}

const decisionInput = z.object({
  toolUseId: z.string(),
  approved: z.boolean(),
  reason: z.string().max(10_000).nullish(),
})

export async function decideToolUse(core: SessionCore, actor: Actor, input: object): Promise<ToolUse> {
  const { toolUseId, approved, reason } = parseInput(decisionInput, input)
  return core.db.transaction(async (tx) => {
    const row = await tx.first(calls.where('messages.id', '=', toolUseId))
    const [asked, standing] = await actor.reach(tx, row, knowsOf, 'Tool use')
    const subject = subjectOf(standing, asked)
    authorize(standing, 'decideToolUse', subject)
    const session = found(await LockedSession.lock(core, tx, asked.sessionId), 'Tool use')
    session.actorId = actor.userId
    return answerCall(session, toolUseId, 'APPROVAL', (call) => {
      session.changeCall(call, { awaiting: null, approved, staffApproved: mayDecideAsStaff(standing, subject) })
      session.append(call.taskId, 'ToolUseDecided', { toolUseId, approved })
      audit(tx, standing, 'decideToolUse', toolUseId, { approved })
      const text = `Not run: ${asked.needsStaff ? 'staff' : 'the user'} refused.${reason ? ` Reason: ${reason}` : ''}`
      if (!approved) finishCall(session, call, { text, isError: true })
    })
  })
}

/** Refuses all that a task, or one below it, wants approved. Whoever may cancel the task may do this. */
export async function declineApprovals(
  core: SessionCore,
  actor: Actor,
  task: Audience & { id: string; requesterId: string },
) {
  const standing = await actor.enter(core.db, task.workspaceId)
  authorize(standing, 'steerTask', task)
  const wanted = (await readAwaited(core.db, task.id)).filter(({ awaiting }) => awaiting === 'APPROVAL')
  for (const sessionId of new Set(wanted.map((call) => call.sessionId))) {
    await core.db.transaction(async (tx) => {
      const session = await LockedSession.lock(core, tx, sessionId)
      if (!session) return
      await answerCalls(session, (open) => {
        for (const call of open.filter(
          ({ id, awaiting }) => awaiting === 'APPROVAL' && wanted.some((one) => one.id === id),
        )) {
          session.changeCall(call, { awaiting: null, approved: false })
          session.append(call.taskId, 'ToolUseDecided', { toolUseId: call.id, approved: false })
          audit(tx, standing, 'decideToolUse', call.id, { approved: false })
          finishCall(session, call, {
            text: 'Not run: it needs an approval, which this client cannot ask for.',
            isError: true,
          })
        }
      })
    })
  }
}
