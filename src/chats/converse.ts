import { sql } from 'kysely'
import { z } from 'zod'
import type { Actor, Standing } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { authorize } from '../access/rules.js'
import { query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { sharedAs } from '../db/views.js'
import { conflict } from '../lib/errors.js'
import { jsonObject, parseInput } from '../lib/input.js'
import type { LockedSession } from '../sessions/locked-session.js'
import { userTextOf } from '../sessions/messages/content.js'
import { removeMessagesFrom } from '../sessions/messages/history.js'
import { importMessages, type PastMessage } from '../sessions/messages/import.js'
import { ofType } from '../sessions/messages/parts.js'
import type { Message } from '../sessions/messages/tables.js'
import { checkToolFields, clientTools, toolColumns } from '../sessions/session-tools.js'
import { lockVisibleSession, reachAgent, startSession } from '../sessions/sessions.js'
import type { Task } from '../sessions/tables.js'
import { notOnLocal, queueTask } from '../sessions/tasks/queue-task.js'
import { queueRetry } from '../sessions/tasks/retry.js'
import { type ChatCore, checkMessage, makeRoom, queueMessage, submit } from '../sessions/tasks/submit.js'
import { type Answer, answerWaits } from './answer-waits.js'
import { findChat, reachChat } from './chats.js'
import { attachImages, fileIdsOf, hasInlineFiles, uploadDocuments, withAttachments } from './files.js'
import { type Entry, type Match, type MatchRules, matchHistory, type Question } from './match-history.js'

export interface ChatRequest extends MatchRules {
  agentId: string
  /** Without one, the session is new. */
  chatId?: string
  history: Entry[]
  /** For the calls that the chat's task waits for. */
  answers?: Answer[]
  /**
   * Whether to answer the last message again if it is known. `ifEnded` joins an answer that is under way, and
   * `ifLatest` refuses to remove later turns.
   */
  regenerate?: 'always' | 'ifEnded' | 'ifLatest'
  /** A request with the key of the one that started a task only joins that task. */
  requestKey?: string
  clientTools?: unknown
  pageContext?: string
  outputSchema?: unknown
}

const settingsInput = z.object({ clientTools: clientTools.optional(), outputSchema: jsonObject.optional() })

type Turn = { core: ChatCore; session: LockedSession; standing: Standing; actor: Actor } & {
  request: ChatRequest & z.output<typeof settingsInput>
}

const readQuestions = ({ tx, id }: LockedSession) =>
  tx.all(sql<Question & { sequence: number | null }>`
    select id, client_id, removed, sequence, sequence as position from messages where session_id = ${id} and kind = 'USER'
    union all
    select user_message_id, attached ->> 'clientId', false, null, queued_sequence::bigint + ${2 ** 31}::bigint from tasks
    where session_id = ${id} and completed_at is null and not exists (select from messages where id = user_message_id)
    order by position`)

/** The messages of tasks that have yet to start. Their client shows them, so they outlast their tasks. */
async function readUnheard({ tx, id, unfinished, state }: LockedSession): Promise<PastMessage[]> {
  if (state.agentRuntimeId || unfinished.every(({ runCount }) => runCount > 0)) return []
  const tasks = await tx.all(sql<Pick<Task, 'prompt' | 'attached'>>`
    select prompt, attached from tasks where session_id = ${id} and completed_at is null
      and not exists (select from messages where id = user_message_id) order by queued_sequence`)
  return tasks.map(({ prompt: text, attached }) => ({
    role: 'user',
    text,
    id: attached?.clientId,
    attachments: ofType(attached?.parts, 'frame', 'file'),
  }))
}

/** A chat UI keeps a message that was refused, and sends it again with every later one. */
const unlessTooLong =
  ({ limits }: ChatCore) =>
  (entry: Entry): Entry =>
    entry.role === 'user' && Buffer.byteLength(entry.text) > limits.messageBytes.value
      ? { ...entry, text: '[A message here was too long, and was not kept.]' }
      : entry

async function ask(turn: Turn, { entry, earlier, replaces }: Omit<Extract<Match, { is: 'new' }>, 'is'>) {
  const { core, session, standing, actor, request } = turn
  const attachmentIds = await attachImages(session, entry)
  const unheard = replaces ? [] : await readUnheard(session)
  await makeRoom(session, standing, 'INTERRUPT')
  importMessages(session, unheard)
  const messages = query.selectFrom('messages').select('sequence')
  const cut = replaces && (await session.tx.first(messages.where('id', '=', replaces.id)))
  if (cut) {
    if (session.state.agentRuntimeId) throw notOnLocal('An edit')
    session.writeMessages()
    await removeMessagesFrom(session, null, cut.sequence)
    if (session.state.turnCount === 0) session.change({ defaultTitle: null })
  }
  importMessages(
    session,
    await withAttachments(session, actor, request.chatId ? earlier.map(unlessTooLong(core)) : earlier),
  )
  const { pageContext, outputSchema, requestKey } = request
  const message = {
    text: entry.text,
    attachmentIds,
    fileIds: fileIdsOf(entry),
    pageContext,
    outputSchema,
    whenBusy: 'REJECT' as const,
  }
  return (await queueMessage(core, session, standing, actor, message, { clientId: entry.id, requestKey })).id
}

/** The task has no message of its own: it answers the last one that is imported. */
async function carryOn({ session, standing, actor, request }: Turn, entry: Entry, history: Entry[]) {
  const userMessageId = importMessages(session, await withAttachments(session, actor, history))
  const { outputSchema } = request
  const task = queueTask(session, actor, { source: 'CHAT', prompt: entry.text, userMessageId, outputSchema })
  audit(session.tx, standing, 'sendMessage', task.id, { sessionId: session.id })
  return task.id
}

async function revisit(turn: Turn, { question, entry, isLatest }: Extract<Match, { is: 'known' }>) {
  const { session, standing, actor, request } = turn
  const tasks = query.selectFrom('wholeTasks').selectAll().where('sessionId', '=', session.id)
  const [own, message] = await Promise.all([
    session.tx.first(tasks.where('userMessageId', '=', question.id).orderBy('queuedSequence', 'desc').limit(1)),
    session.tx.first(query.selectFrom('messages').selectAll().where('id', '=', question.id).$castTo<Message<'USER'>>()),
  ])
  const steeredId = message?.body.steers && message.taskId
  const task = steeredId ? await session.tx.first(tasks.where('id', '=', steeredId)) : own
  const isLast = entry === request.history.at(-1)
  const images = ofType(own?.attached?.parts, 'frame').filter(({ picked }) => picked)
  const fileIds = ofType(own?.attached?.parts, 'file').map(({ id }) => id)
  const isSame = own
    ? own.prompt === entry.text &&
      (!isLast ||
        (images.length + fileIds.length === (entry.files?.length ?? 0) && fileIds.join() === fileIdsOf(entry).join()))
    : message && userTextOf(message) === entry.text
  if (isLast && !isSame && !request.edits) throw conflict('This id was given to another message.')
  if (!task && !isLast) throw conflict('This answer was imported, so there is no task to carry on.')
  const replace = () => ask(turn, { entry, earlier: [], replaces: question })
  if (!task || (isLast && !isSame)) return replace()

  const isRepeat = request.requestKey !== undefined && request.requestKey === task.attached?.requestKey
  const wantsAnother = request.regenerate === 'ifEnded' ? task.completedAt : request.regenerate
  if (!isLast || isRepeat || !wantsAnother) return task.id
  if (!isLatest && request.regenerate === 'ifLatest')
    throw conflict('The conversation has gone on since. Load it again.')
  // Files that come inline may be others than before.
  if (!isLatest || !message || hasInlineFiles(entry)) return replace()
  await makeRoom(session, standing, 'INTERRUPT')
  session.writeMessages()
  const attached = { parts: [], ...task.attached, requestKey: request.requestKey }
  return (await queueRetry(session, standing, actor, { ...task, attached })).id
}

/**
 * Brings a session up to date with a client's history, and gives the id of the task that answers its last message.
 * The session owns the history: only what is new is taken, so sending the same again changes nothing.
 */
export async function converse(core: ChatCore, actor: Actor, given: ChatRequest): Promise<string> {
  const request = { ...given, ...parseInput(settingsInput, given) } as Turn['request']
  const { agentId, chatId, history, answers = [], pageContext, outputSchema } = request
  const checkAccess = async () => {
    const [, standing] = await reachAgent(core.db, actor, agentId)
    authorize(standing, 'converse')
    return standing
  }
  await checkToolFields(core, request, checkAccess)
  const text = history.findLast(({ role }) => role !== 'assistant')?.text ?? ''
  await checkMessage(core, { text, pageContext, outputSchema }, checkAccess)
  if (history.some(hasInlineFiles)) {
    const { workspaceId } = await checkAccess()
    const isKnown = chatId !== undefined && (await findChat(core.db, actor, { agentId, chatId }))
    for (const entry of (isKnown ? history.slice(-1) : history).filter(({ role }) => role !== 'assistant'))
      await uploadDocuments(core, actor, workspaceId, entry, entry !== history.at(-1))
  }
  if (chatId !== undefined && answers.length > 0) {
    const [waiting] = (await reachChat(core.db, actor, { agentId, chatId }))?.unfinishedIds ?? []
    if (waiting) await answerWaits(core, actor, waiting, answers)
  }

  const accept = async (tx: Transaction) => {
    const [[agent, standing], sessionId] = await Promise.all([
      reachAgent(tx, actor, agentId),
      chatId === undefined ? undefined : findChat(tx, actor, { agentId, chatId }),
    ])
    authorize(standing, 'converse')
    const [session] = sessionId
      ? await lockVisibleSession(core, tx, actor, sessionId)
      : [startSession(core, tx, agent, { ownerId: actor.userId, chatId: chatId ?? null })]
    const match = matchHistory(history, sessionId ? await readQuestions(session) : [], request)
    // A request that only answers calls need not declare the tools again.
    if (request.clientTools) session.change(toolColumns(core.vault, session.id, { clientTools: request.clientTools }))
    const turn = { core, session, standing, actor, request }
    if (match.is === 'known') return revisit(turn, match)
    return match.is === 'new' ? ask(turn, match) : carryOn(turn, match.entry, match.earlier)
  }
  return submit(() => sharedAs(core.db, actor.party).transaction(accept))
}
