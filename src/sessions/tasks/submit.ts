import { z } from 'zod'
import type { Actor, Standing } from '../../access/actor.js'
import { audit } from '../../access/audit.js'
import { authorize } from '../../access/rules.js'
import { violates } from '../../db/driver.js'
import { query } from '../../db/query.js'
import type { Task } from '../../db/tables/sessions.js'
import type { Transaction } from '../../db/transaction.js'
import { badInput, conflict, RunwireError } from '../../lib/errors.js'
import { filledText, jsonObject, label, parseInput, withoutNulls } from '../../lib/input.js'
import { canonicalJson } from '../../lib/json.js'
import { sha256 } from '../../lib/secrets.js'
import type { SessionCore } from '../core.js'
import { LockedSession } from '../locked-session.js'
import { lockVisibleSession, reachAgent, startSession } from '../sessions.js'
import { endTaskEarly } from './ending.js'
import { queueTask } from './queue-task.js'

const shared = z.object({ metadata: jsonObject.optional(), idempotencyKey: label.optional() })

const messageInput = shared.extend({
  sessionId: z.string().optional(),
  agentId: z.string().optional(),
  text: filledText,
  pageContext: z.string().optional(),
  whenBusy: z.enum(['REJECT', 'ENQUEUE', 'INTERRUPT']).default('REJECT'),
})

const taskInput = shared.extend({
  agentId: z.string(),
  prompt: filledText,
  issueKey: label.optional(),
  priority: z.int32().default(0),
})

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
      .selectFrom('tasks')
      .selectAll()
      .where('workspaceId', '=', standing.workspaceId)
      .where('requesterId', '=', standing.userId)
      .where('idempotencyKey', '=', idempotency.idempotencyKey),
  )
  if (task && task.inputHash !== idempotency.inputHash) throw conflict('This idempotencyKey was used with other input.')
  return task
}

/** Two requests with a new key may both find nothing. The index refuses the second, which then finds the first. */
async function submit({ db }: SessionCore, work: (tx: Transaction) => Promise<Task>): Promise<Task> {
  for (let races = 0; ; races++) {
    try {
      return await db.transaction(work)
    } catch (error) {
      const lostRace = violates(error, 'tasks_by_idempotency_key') || violates(error, 'sessions_by_issue_key')
      if (!lostRace || races === 3) throw error
    }
  }
}

async function makeRoom(session: LockedSession, standing: Standing, whenBusy: 'REJECT' | 'ENQUEUE' | 'INTERRUPT') {
  if (!session.head || whenBusy === 'ENQUEUE') return
  if (whenBusy === 'REJECT') {
    throw new RunwireError('SESSION_BUSY', 'The session has an unfinished task. Wait for it, or set whenBusy.')
  }
  for (const task of [...session.unfinished]) {
    authorize(standing, 'steerTask', { ownerId: session.state.ownerId, requesterId: task.requesterId })
    await endTaskEarly(session, task, { status: 'CANCELLED' })
  }
}

/** Where a message goes. A new session is started only once the message is known not to be a repeat. */
async function reachTarget(core: SessionCore, tx: Transaction, actor: Actor, sessionId?: string, agentId?: string) {
  if (agentId === undefined) {
    const [session, standing] = await lockVisibleSession(core, tx, actor, sessionId)
    return { standing, open: () => session }
  }
  const [agent, standing] = await reachAgent(tx, actor, agentId)
  return { standing, open: () => startSession(core, tx, agent, { ownerId: actor.userId }) }
}

export async function sendMessage(core: SessionCore, actor: Actor, given: object): Promise<Task> {
  const input = parseInput(messageInput, withoutNulls(given))
  const { sessionId, agentId, text, pageContext, metadata } = input
  if ((sessionId === undefined) === (agentId === undefined)) throw badInput('sessionId', 'give either it or agentId')
  core.limits.messageBytes.checkBytes(text, 'text')
  core.limits.messageBytes.checkBytes(pageContext, 'pageContext')
  core.limits.jsonBytes.checkBytes(JSON.stringify(metadata), 'metadata')
  const idempotency = idempotencyOf(input)

  return submit(core, async (tx) => {
    const { standing, open } = await reachTarget(core, tx, actor, sessionId, agentId)
    authorize(standing, 'converse')
    const repeat = await findRepeat(tx, standing, idempotency)
    if (repeat) return repeat
    const session = open()
    await makeRoom(session, standing, input.whenBusy)
    const task = queueTask(session, actor, { source: 'CHAT', prompt: text, pageContext, metadata, ...idempotency })
    audit(tx, standing, 'sendMessage', task.id, { sessionId: session.id })
    return task
  })
}

async function lockIssueSession(core: SessionCore, tx: Transaction, agentId: string, issueKey: string) {
  const session = await tx.first(
    query.selectFrom('sessions').select('id').where('agentId', '=', agentId).where('issueKey', '=', issueKey),
  )
  return session && LockedSession.lock(core, tx, session.id)
}

export async function createTask(core: SessionCore, actor: Actor, given: object): Promise<Task> {
  const input = parseInput(taskInput, withoutNulls(given))
  const { agentId, prompt, issueKey, priority, metadata } = input
  core.limits.messageBytes.checkBytes(prompt, 'prompt')
  core.limits.jsonBytes.checkBytes(JSON.stringify(metadata), 'metadata')
  const idempotency = idempotencyOf(input)

  return submit(core, async (tx) => {
    const [agent, standing] = await reachAgent(tx, actor, agentId)
    authorize(standing, 'actAsMember')
    const existing = issueKey === undefined ? undefined : await lockIssueSession(core, tx, agentId, issueKey)
    const repeat = await findRepeat(tx, standing, idempotency)
    if (repeat) return repeat
    const fields = issueKey === undefined ? { ownerId: actor.userId } : { issueKey, visibility: 'WORKSPACE' as const }
    const session = existing ?? startSession(core, tx, agent, fields)
    const task = queueTask(session, actor, { source: 'API', prompt, issueKey, priority, metadata, ...idempotency })
    audit(tx, standing, 'createTask', task.id, { sessionId: session.id })
    return task
  })
}
