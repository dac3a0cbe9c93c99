import { z } from 'zod'
import type { Actor, Standing } from '../../access/actor.js'
import { audit } from '../../access/audit.js'
import { claimKey, findKeyed, keyConflict } from '../../access/request-keys.js'
import { authorize, seesSession } from '../../access/rules.js'
import { violates } from '../../db/driver.js'
import { query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import { badInput, found, messageOf, RunwireError } from '../../lib/errors.js'
import { newId } from '../../lib/ids.js'
import { filledText, jsonObject, label, parseInput, withoutNulls } from '../../lib/input.js'
import { canonicalJson } from '../../lib/json.js'
import { compileSchema, isCompiled } from '../../lib/json-schema.js'
import type { Limits } from '../../lib/limit.js'
import { sha256 } from '../../lib/secrets.js'
import { firstChars, isBlank } from '../../lib/text.js'
import type { SessionCore } from '../core.js'
import { LockedSession } from '../locked-session.js'
import { attachFiles } from '../messages/files.js'
import { removeMessagesFrom } from '../messages/history.js'
import { type Attachment, fromUser, ofType } from '../messages/parts.js'
import type { Message } from '../messages/tables.js'
import { lockVisibleSession, reachAgent, startSession } from '../sessions.js'
import type { ClientKeys, Task } from '../tables.js'
import { endTaskEarly } from './ending.js'
import { notOnLocal, queueTask, titleOf } from './queue-task.js'
import { maySteer, readSteered, steer } from './steering.js'

export interface ChatCore extends SessionCore {
  /** What a message picks by id or mentions in its text. */
  resolveAttachments(session: LockedSession, text: string, ids: string[]): Promise<Attachment[]>
}

type MessageInput = z.output<typeof messageInput>

const shared = z.object({
  metadata: jsonObject.optional(),
  outputSchema: jsonObject.optional(),
  idempotencyKey: label.optional(),
  fileIds: z.array(z.string()).optional(),
})

const messageInput = shared.extend({
  sessionId: z.string().optional(),
  agentId: z.string().optional(),
  text: z.string(),
  attachmentIds: z.array(z.string()).optional(),
  replaceMessageId: z.string().optional(),
  pageContext: z.string().optional(),
  whenBusy: z.enum(['REJECT', 'ENQUEUE', 'INTERRUPT', 'STEER']).default('REJECT'),
  agentVersionId: z.string().optional(),
})

const taskInput = shared.extend({
  agentId: z.string(),
  prompt: filledText,
  issueKey: label.optional(),
  priority: z.int32().default(0),
})

/** A schema is slow to compile, so `checkAccess` is called first. */
async function checkShared(
  { jsonBytes }: Limits,
  { metadata, outputSchema }: z.output<typeof shared>,
  checkAccess: () => Promise<unknown>,
) {
  jsonBytes.checkBytes(JSON.stringify(metadata), 'metadata')
  jsonBytes.checkBytes(JSON.stringify(outputSchema), 'outputSchema')
  if (!outputSchema || isCompiled(outputSchema)) return
  await checkAccess()
  await compileSchema(outputSchema).catch((error: unknown) => {
    throw badInput('outputSchema', `is not a usable JSON Schema: ${firstChars(messageOf(error), 500)}`)
  })
}

interface Idempotency {
  idempotencyKey: string
  inputHash: string
}

const idempotencyOf = ({ idempotencyKey, ...input }: z.output<typeof shared>): Idempotency | undefined =>
  idempotencyKey === undefined ? undefined : { idempotencyKey, inputHash: sha256(canonicalJson(input)) }

async function findRepeat(tx: Transaction, standing: Standing, idempotency: Idempotency | undefined) {
  if (!idempotency) return undefined
  const task = await tx.first(
    query
      .selectFrom('wholeTasks')
      .selectAll()
      .where('workspaceId', '=', standing.workspaceId)
      .where('requesterId', '=', standing.userId)
      .where('idempotencyKey', '=', idempotency.idempotencyKey),
  )
  if (task && task.inputHash !== idempotency.inputHash) throw keyConflict()
  return task
}

const keyIndexes = ['tasks_by_idempotency_key', 'sessions_by_issue_key', 'sessions_by_chat_id']

/** Two requests with a new key may both find nothing. The index refuses the second, which then finds the first. */
export async function submit<Result>(transact: () => Promise<Result>): Promise<Result> {
  for (let races = 0; ; races++) {
    try {
      return await transact()
    } catch (error) {
      const lostRace = keyIndexes.some((index) => violates(error, index))
      if (!lostRace || races === 3) throw error
    }
  }
}

export async function makeRoom(
  session: LockedSession,
  standing: Standing,
  whenBusy: 'REJECT' | 'ENQUEUE' | 'INTERRUPT',
) {
  if (!session.head || whenBusy === 'ENQUEUE') return
  if (whenBusy === 'REJECT') {
    const advice = session.head.status === 'WAITING' ? 'Answer its pendingToolUses' : 'Wait for it'
    throw new RunwireError('SESSION_BUSY', `The session has an unfinished task. ${advice}, or set whenBusy.`)
  }
  for (const task of [...session.unfinished]) {
    authorize(standing, 'steerTask', { ownerId: session.state.ownerId, requesterId: task.requesterId })
    await endTaskEarly(session, task, { status: 'CANCELLED' })
  }
}

async function findReplaced(session: LockedSession, standing: Standing, id: string): Promise<Message<'USER'>> {
  authorize(standing, 'changeSession', session.state)
  if (session.state.agentRuntimeId) throw notOnLocal('replaceMessageId')
  const messages = query.selectFrom('messages').selectAll().where('sessionId', '=', session.id)
  const message = found(await session.tx.first(messages.where('id', '=', id).where('removed', '=', false)), 'Message')
  if (message.kind !== 'USER') throw badInput('replaceMessageId', 'must name a user message')
  return message as Message<'USER'>
}

/** An edit that gives no `attachmentIds`, or no `fileIds`, keeps those of the message that it replaces. */
async function attach(
  core: ChatCore,
  session: LockedSession,
  actor: Actor,
  input: MessageInput,
  replaced?: Message<'USER'>,
) {
  const { text, attachmentIds, pageContext } = input
  const kept = ofType(replaced?.body.parts, 'frame', 'transcript').flatMap(({ id, picked }) => (picked && id) || [])
  const files = input.fileIds ? await attachFiles(session, actor, input.fileIds) : ofType(replaced?.body.parts, 'file')
  const parts = fromUser([...(await core.resolveAttachments(session, text, attachmentIds ?? kept)), ...files])
  if (parts.length === 0 && isBlank(text)) throw badInput('text', 'cannot be blank')
  if (pageContext !== undefined) parts.push({ origin: 'application', type: 'pageContext', text: pageContext })
  return parts
}

async function replace(session: LockedSession, task: Task, { sequence }: { sequence: number }): Promise<void> {
  // What an interrupted task has just added must be removed too.
  session.writeMessages()
  await removeMessagesFrom(session, task.id, sequence)
  if (session.state.turnCount === 0) session.change({ defaultTitle: titleOf(task) })
}

/** Where a message goes. A new session is started only once the message is known not to be a repeat. */
async function reachTarget(core: SessionCore, tx: Transaction, actor: Actor, sessionId?: string, agentId?: string) {
  if (agentId === undefined) {
    const [session, standing] = await lockVisibleSession(core, tx, actor, sessionId)
    authorize(standing, 'converse', session.state)
    return { standing, open: () => session }
  }
  const [agent, standing] = await reachAgent(tx, actor, agentId)
  authorize(standing, 'converse')
  return { standing, open: () => startSession(core, tx, agent, { ownerId: actor.userId }) }
}

export function checkMessage(
  { limits }: SessionCore,
  input: Omit<MessageInput, 'whenBusy'>,
  checkAccess: () => Promise<unknown>,
) {
  limits.messageBytes.checkBytes(input.text, 'text')
  limits.messageBytes.checkBytes(input.pageContext, 'pageContext')
  return checkShared(limits, input, checkAccess)
}

async function checkVersion({ tx, state }: LockedSession, standing: Standing, id: string): Promise<void> {
  authorize(standing, 'administer')
  const versions = query.selectFrom('agentVersions').select('id').where('agentId', '=', state.agentId)
  found(await tx.first(versions.where('id', '=', id)), "That version of the session's agent was")
}

/** A steering message makes no task that could hold its key. */
const keyOfSteering = ({ userId }: Standing, input: MessageInput) => ({
  userId,
  mutation: 'steer',
  key: input.idempotencyKey,
  inputHash: idempotencyOf(input)?.inputHash,
})

/** For a message that has been checked, in a session where the actor may converse. */
export async function queueMessage(
  core: ChatCore,
  session: LockedSession,
  standing: Standing,
  actor: Actor,
  input: MessageInput,
  keys?: ClientKeys,
): Promise<Task> {
  const { text: prompt, replaceMessageId, metadata, outputSchema, agentVersionId } = input
  if (agentVersionId) await checkVersion(session, standing, agentVersionId)
  const replaced = replaceMessageId === undefined ? undefined : await findReplaced(session, standing, replaceMessageId)
  const parts = await attach(core, session, actor, input, replaced)
  const attached = parts.length > 0 || keys ? { parts, ...keys } : null
  if (input.whenBusy === 'STEER' && !replaced && maySteer(session, actor, input)) {
    const targetId = newId('message')
    await claimKey(session.tx, { ...keyOfSteering(standing, input), targetId })
    audit(session.tx, standing, 'sendMessage', session.head?.id ?? null, { sessionId: session.id, steers: true })
    return steer(session, targetId, [...fromUser([{ type: 'text', text: prompt }]), ...parts])
  }
  const whenBusy = input.whenBusy === 'STEER' ? 'ENQUEUE' : input.whenBusy
  // An edit cannot wait in line, since it removes what the running task builds on.
  await makeRoom(session, standing, replaced && whenBusy === 'ENQUEUE' ? 'REJECT' : whenBusy)
  const task = queueTask(session, actor, {
    source: 'CHAT',
    prompt,
    attached,
    metadata,
    outputSchema,
    ...(agentVersionId && { agentVersionId, followsVersion: true }),
    ...idempotencyOf(input),
  })
  if (replaced) await replace(session, task, replaced)
  audit(session.tx, standing, 'sendMessage', task.id, { sessionId: session.id })
  return task
}

export async function sendMessage(core: ChatCore, actor: Actor, given: object): Promise<Task> {
  const input = parseInput(messageInput, withoutNulls(given))
  const { sessionId, agentId } = input
  if ((sessionId === undefined) === (agentId === undefined)) throw badInput('sessionId', 'give either it or agentId')
  await checkMessage(core, input, () => core.db.transaction((tx) => reachTarget(core, tx, actor, sessionId, agentId)))

  const accept = async (tx: Transaction) => {
    const { standing, open } = await reachTarget(core, tx, actor, sessionId, agentId)
    const steeredId = input.whenBusy === 'STEER' && (await findKeyed(tx, keyOfSteering(standing, input)))
    if (steeredId) return readSteered(tx, steeredId)
    return (await findRepeat(tx, standing, idempotencyOf(input))) ?? queueMessage(core, open(), standing, actor, input)
  }
  return submit(() => core.db.grouped(sessionId, accept))
}

async function lockIssueSession(core: SessionCore, tx: Transaction, agentId: string, issueKey: string) {
  const session = await tx.first(
    query.selectFrom('sessions').select('id').where('agentId', '=', agentId).where('issueKey', '=', issueKey),
  )
  return session && LockedSession.lock(core, tx, session.id)
}

export async function createTask(core: SessionCore, actor: Actor, given: object): Promise<Task> {
  const input = parseInput(taskInput, withoutNulls(given))
  const { agentId, prompt, issueKey, priority, metadata, outputSchema } = input
  core.limits.messageBytes.checkBytes(prompt, 'prompt')
  await checkShared(core.limits, input, async () => {
    const [, standing] = await reachAgent(core.db, actor, agentId)
    authorize(standing, 'actAsMember')
  })
  const idempotency = idempotencyOf(input)

  const accept = async (tx: Transaction) => {
    const [agent, standing] = await reachAgent(tx, actor, agentId)
    authorize(standing, 'actAsMember')
    const existing = issueKey === undefined ? undefined : await lockIssueSession(core, tx, agentId, issueKey)
    if (existing) {
      await actor.reach(tx, existing.state, seesSession, 'The session of this issueKey was')
      authorize(standing, 'converse', existing.state)
    }
    const repeat = await findRepeat(tx, standing, idempotency)
    if (repeat) return repeat
    const fields = issueKey === undefined ? { ownerId: actor.userId } : { issueKey, visibility: 'WORKSPACE' as const }
    const session = existing ?? startSession(core, tx, agent, fields)
    const parts = fromUser(await attachFiles(session, actor, input.fileIds))
    const task = queueTask(session, actor, {
      source: 'API',
      prompt,
      attached: parts.length > 0 ? { parts } : null,
      issueKey,
      priority,
      metadata,
      outputSchema,
      ...idempotency,
    })
    audit(tx, standing, 'createTask', task.id, { sessionId: session.id })
    return task
  }
  // Which session an issue key names is not known beforehand.
  return submit(() =>
    issueKey === undefined
      ? core.db.grouped(undefined, accept, 'background')
      : core.db.transaction(accept, 'background'),
  )
}
