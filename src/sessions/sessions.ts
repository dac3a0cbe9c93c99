import { sql } from 'kysely'
import { z } from 'zod'
import type { Actor, Standing } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { ensureEndUser } from '../access/end-users.js'
import { claimKey } from '../access/request-keys.js'
import { authorize, seesAgent, seesSession } from '../access/rules.js'
import { eraseBlobs } from '../blobs/blobs.js'
import { visibility } from '../catalog/agent-input.js'
import { type Executor, precompiled } from '../db/executor.js'
import { databaseNow, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { releaseFilesOf } from '../documents/files.js'
import { eraseLog } from '../events/log.js'
import { conflict, found } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { filledText, jsonObject, label, parseInput, withoutNulls } from '../lib/input.js'
import { canonicalJson, type Json } from '../lib/json.js'
import type { Limits } from '../lib/limit.js'
import { vetModel } from '../usage/budget.js'
import type { SessionCore } from './core.js'
import { LockedSession } from './locked-session.js'
import { importMessages, type PastMessage } from './messages/import.js'
import { reachSession, type SessionView } from './session-reads.js'
import { checkToolFields, clientTools, mcpEnv, toolColumns } from './session-tools.js'
import type { Session } from './tables.js'
import { endTaskEarly } from './tasks/ending.js'

const sessionFields = z
  .object({
    title: label.nullable(),
    visibility,
    model: label.nullable(),
    projectProfile: z.custom<Json>(),
    metadata: jsonObject.nullable(),
    clientTools: clientTools.nullable(),
    mcpEnv: mcpEnv.nullable(),
  })
  .partial()

const pastMessage = z
  .object({ role: z.enum(['USER', 'ASSISTANT']), text: filledText, createdAt: z.date().nullish() })
  .transform(
    ({ role, text, createdAt }): PastMessage => ({
      role: role === 'USER' ? 'user' : 'assistant',
      text,
      createdAt: createdAt ?? undefined,
    }),
  )

const newSessionInput = sessionFields.extend({
  agentId: z.string(),
  endUserId: label.optional(),
  idempotencyKey: label.optional(),
  immutableRules: z.array(filledText).max(1000).optional(),
  messages: z.array(pastMessage).optional(),
})

type SessionFields = Partial<z.output<typeof newSessionInput>>

function checkFields(limits: Limits, standing: Standing, fields: SessionFields): void {
  const { model, projectProfile, metadata, immutableRules, mcpEnv, visibility } = fields
  const beyondEndUsers = [model, projectProfile, metadata, immutableRules, mcpEnv].some((value) => value !== undefined)
  if (beyondEndUsers || visibility === 'WORKSPACE') authorize(standing, 'actAsMember')
  limits.jsonBytes.checkBytes(JSON.stringify(metadata), 'metadata')
  limits.messageBytes.checkBytes(JSON.stringify(projectProfile), 'projectProfile')
  limits.messageBytes.checkBytes(immutableRules?.join('\n'), 'immutableRules')
}

export const liveAgents = query
  .selectFrom('agents')
  .select(['id', 'workspaceId', 'ownerId', 'visibility', 'paused', 'runtimeId', databaseNow.as('now')])
  .where('deletedAt', 'is', null)

const liveAgent = precompiled((id) => liveAgents.where('id', '=', id))

export async function reachAgent(db: Executor, actor: Actor, agentId: string) {
  return actor.reach(db, await db.first(liveAgent(agentId)), seesAgent, 'Agent')
}

export type ReachedAgent = Awaited<ReturnType<typeof reachAgent>>[0]

export function startSession(core: SessionCore, tx: Transaction, agent: ReachedAgent, fields: Partial<Session>) {
  const row: Session = {
    id: newId('session'),
    workspaceId: agent.workspaceId,
    agentId: agent.id,
    ownerId: null,
    issueKey: null,
    chatId: null,
    subjectId: null,
    keptFor: null,
    usesMemory: false,
    title: null,
    defaultTitle: null,
    visibility: 'PRIVATE',
    model: null,
    modelByAdmin: false,
    projectProfile: null,
    immutableRules: [],
    metadata: null,
    clientTools: null,
    mcpEnvNames: [],
    sealedMcpEnv: null,
    turnCount: 0,
    lastTaskFailed: false,
    lastSequence: 0,
    currentRunId: null,
    lastWrite: 0,
    lastDeltaBatch: 0,
    draftFrom: null,
    createdAt: agent.now,
    updatedAt: agent.now,
    ...fields,
  }
  const ofAgent = { agentOwnerId: agent.ownerId, agentVisibility: agent.visibility, agentPaused: agent.paused }
  return LockedSession.create(core, tx, row, { ...ofAgent, agentRuntimeId: agent.runtimeId, agentDeletedAt: null })
}

/** Locks a session that the actor sees. `what` names the thing that was asked for, should it be missing or hidden. */
export async function lockVisibleSession(
  core: SessionCore,
  tx: Transaction,
  actor: Actor,
  sessionId: string | undefined,
  what = 'Session',
): Promise<[LockedSession, Standing]> {
  const session = found(await LockedSession.lock(core, tx, found(sessionId, what)), what)
  const [, standing] = await actor.reach(tx, session.state, seesSession, what)
  session.actorId = actor.userId
  return [session, standing]
}

export async function createSession(core: SessionCore, actor: Actor, input: object): Promise<SessionView> {
  const given = parseInput(newSessionInput, withoutNulls(input))
  const { agentId, endUserId, idempotencyKey: key, messages = [], clientTools: _tools, mcpEnv: _env, ...fields } = given
  await checkToolFields(core, given, async () => {
    const [, standing] = await reachAgent(core.db, actor, agentId)
    authorize(standing, 'converse')
    return standing
  })
  const id = await core.db.transaction(async (tx) => {
    const [agent, standing] = await reachAgent(tx, actor, agentId)
    authorize(standing, 'converse')
    checkFields(core.limits, standing, given)
    if (endUserId) authorize(standing, 'administer')
    const id = newId('session')
    // Keyed, because the input may hold secrets.
    const inputHash = key && core.vault.sign(canonicalJson(given))
    const firstId = await claimKey(tx, {
      userId: actor.userId,
      mutation: 'createSession',
      key,
      targetId: id,
      inputHash,
    })
    if (firstId) return firstId
    const ownerId = endUserId ? (await ensureEndUser(tx, agent.workspaceId, endUserId)).id : actor.userId
    const choice = await vetModel(core.models, tx, standing, agentId, fields.model)
    const session = startSession(core, tx, agent, { ...fields, ...choice, id, ownerId })
    session.change(toolColumns(core.vault, session.id, given))
    session.actorId = actor.userId
    importMessages(session, messages)
    audit(tx, standing, 'createSession', session.id, { agentId })
    return session.id
  })
  return reachSession(core.db, actor, id)
}

export async function updateSession(core: SessionCore, actor: Actor, id: string, input: object): Promise<SessionView> {
  const changes = parseInput(sessionFields, input)
  const { clientTools: _tools, mcpEnv: _env, ...fields } = changes
  await checkToolFields(core, changes, async () => {
    const session = await reachSession(core.db, actor, id)
    authorize(await actor.enter(core.db, session.workspaceId), 'changeSession', session)
    return session
  })
  await core.db.transaction(async (tx) => {
    const [session, standing] = await lockVisibleSession(core, tx, actor, id)
    authorize(standing, 'changeSession', session.state)
    if (changes.visibility) authorize(standing, 'actAsMember')
    if (
      changes.visibility === 'WORKSPACE' &&
      (await tx.first(sql`select from sessions where id = ${id} and uses_memory`))
    )
      throw conflict("A session that has used its owner's memory or history cannot be shared.")
    checkFields(core.limits, standing, changes)
    const choice = await vetModel(core.models, tx, standing, session.state.agentId, changes.model)
    session.change({ ...fields, ...choice, ...toolColumns(core.vault, id, changes), updatedAt: session.now })
    audit(tx, standing, 'updateSession', id, { fields: Object.keys(changes) })
  })
  return reachSession(core.db, actor, id)
}

export async function eraseSession(session: LockedSession): Promise<void> {
  const { tx, id } = session
  for (const task of [...session.unfinished]) await endTaskEarly(session, task, { status: 'CANCELLED' })
  const taskIds = query.selectFrom('tasks').select('id').where('sessionId', '=', id)
  tx.write(query.deleteFrom('runs').where('taskId', 'in', taskIds))
  // First, because a context build is stored without the lock for as long as this row is there.
  tx.write(query.deleteFrom('sessions').where('id', '=', id))
  const recorded = ['frames', 'transcriptSegments', 'importedThreads'] as const
  for (const table of ['messages', 'tasks', 'compactions', 'contextBuilds', 'daemonSessions', ...recorded] as const)
    tx.write(query.deleteFrom(table).where('sessionId', '=', id))
  tx.write(sql`delete from request_parts where owner_id = ${id}`)
  eraseBlobs(tx, id)
  await releaseFilesOf(tx, id)
  eraseLog(tx, id)
  session.markErased()
  tx.afterCommit(() => session.core.feed.doubt(id))
}

export function deleteSession(core: SessionCore, actor: Actor, id: string): Promise<void> {
  return core.db.transaction(async (tx) => {
    const [session, standing] = await lockVisibleSession(core, tx, actor, id)
    authorize(standing, 'changeSession', session.state)
    await eraseSession(session)
    audit(tx, standing, 'deleteSession', id)
  }, 'patient')
}
