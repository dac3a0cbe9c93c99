import { sql } from 'kysely'
import type { Actor, Principal } from '../access/actor.js'
import type { StoredRecipe } from '../context/recipe.js'
import { readParts } from '../context/recipe.js'
import type { Executor } from '../db/executor.js'
import { query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { conflict } from '../lib/errors.js'
import { isBlank } from '../lib/text.js'
import { mcpPrefix } from '../lib/tool-spec.js'
import { copyConversation, idInCopy, readCopiedSettings } from '../sessions/copy-session.js'
import type { SessionCore } from '../sessions/core.js'
import { textOf, userTextOf } from '../sessions/messages/content.js'
import { stoodAt } from '../sessions/messages/history.js'
import { importMessages } from '../sessions/messages/import.js'
import type { Message, MessageBodies, ToolUse } from '../sessions/messages/tables.js'
import type { ReachedAgent } from '../sessions/sessions.js'
import { lockVisibleSession, startSession } from '../sessions/sessions.js'
import type { Task } from '../sessions/tables.js'
import type { Conversation, RecordedCall } from './case-input.js'
import type { EvalCase } from './tables.js'

type Question = Pick<EvalCase, 'prompt' | 'sessionId' | 'askedAt'>
export type Recorded = Pick<ToolUse['body'], 'toolName' | 'input'> & { result: MessageBodies['TOOL_RESULT'] }

/** Reads `sessions`. It holds the conversation of an eval case. */
export const holdsCase = sql<boolean>`coalesce(starts_with(kept_for, 'evc_'), false)`

/** Rights that outlast the token that they came with, and allow no change. */
export const lastingRights = ({
  userId,
  cappedBy,
  agentIds,
  groups,
}: Omit<Principal, 'id' | 'hash' | 'canApprove' | 'readOnly'>): Principal => ({
  id: '',
  hash: '',
  userId,
  cappedBy: agentIds ? [] : cappedBy,
  agentIds,
  groups,
  canApprove: false,
  readOnly: true,
})

async function readMcpTools(tx: Transaction, task: Task) {
  const builds = query.selectFrom('contextBuilds').select('recipe').where('sessionId', '=', task.sessionId)
  const recipe = (await tx.first(builds.where('taskId', '=', task.id).orderBy('createdAt', 'desc').limit(1)))?.recipe
  const parts = recipe ? await readParts(tx, task, recipe as StoredRecipe) : undefined
  return parts?.setup?.options.tools.filter(({ name }) => name.startsWith(mcpPrefix)) ?? []
}

/** Copies the conversation as it was when the task ended, even if the user has since edited it or asked again. */
export async function copyTask(
  core: SessionCore,
  tx: Transaction,
  actor: Actor,
  agent: ReachedAgent,
  caseId: string,
  taskId: string,
) {
  const tasks = query.selectFrom('wholeTasks').selectAll().where('id', '=', taskId).where('agentId', '=', agent.id)
  const [source] = await lockVisibleSession(
    core,
    tx,
    actor,
    (await tx.first(tasks))?.sessionId,
    'That task of the agent was',
  )
  const task = await tx.one(tasks)
  const asOf = task.finishedSequence ?? source.state.lastSequence
  const messages = query.selectFrom('messages').selectAll().where('sessionId', '=', source.id).where(stoodAt(asOf))
  // If it was steered, the message to answer is the last one.
  const question = await tx.first(
    messages.where('kind', '=', 'USER').orderBy('sequence', 'desc').limit(1).$castTo<Message<'USER'>>(),
  )
  if (!question || task.runCount === 0 || !(await tx.first(messages.where('id', '=', task.userMessageId))))
    throw conflict('That task has not started, or its message is gone.')

  const requester = await tx.first(
    query.selectFrom('users').select(['endUserId', 'groups']).where('id', '=', task.requesterId),
  )
  const { model: _chosen, ...settings } = await readCopiedSettings(source)
  const isShared = source.state.visibility === 'WORKSPACE' && !requester?.endUserId
  const subjectId = isShared && settings.subjectId === task.requesterId ? null : settings.subjectId
  const copy = startSession(core, tx, agent, { ...settings, subjectId, keptFor: caseId })
  await copyConversation(source, copy, { asOf, through: asOf })
  const asked = await tx.one(
    query.selectFrom('messages').select('sequence').where('id', '=', idInCopy(copy, question.id)),
  )
  const before = {
    userId: task.requesterId,
    cappedBy: [],
    agentIds: requester?.endUserId ? [agent.id] : null,
    groups: requester?.groups,
  }
  return {
    prompt: userTextOf(question),
    sessionId: copy.id,
    askedAt: asked.sequence,
    sourceTaskId: taskId,
    subjectId,
    requester: lastingRights(task.principal ?? before),
    tools: JSON.stringify(await readMcpTools(tx, task)),
  }
}

/** Stores a conversation that was written by hand or exported. */
export function importConversation(
  core: SessionCore,
  tx: Transaction,
  agent: ReachedAgent,
  caseId: string,
  prompt: string,
  given: Conversation,
): Question {
  const session = startSession(core, tx, agent, { keptFor: caseId })
  let count = 0
  const pastCall = ({ tool: name, input, output: text, isError }: RecordedCall) => ({
    id: `call_${++count}`,
    name,
    input,
    result: { text, isError: Boolean(isError) },
  })
  importMessages(session, [
    ...given.history.map(({ role, text, calls }) => ({ role, text, calls: calls?.map(pastCall) })),
    { role: 'user', text: prompt },
  ])
  const askedAt = session.state.lastSequence
  importMessages(session, [{ role: 'assistant', text: '', calls: given.calls.map(pastCall) }])
  return { prompt, sessionId: session.id, askedAt }
}

/** The calls that followed the case's message, in order, with their results. */
export async function readRecording(
  db: Executor,
  { sessionId, askedAt }: Omit<Question, 'prompt'>,
): Promise<Recorded[]> {
  const calls = await db.all(sql<{ call: ToolUse['body']; result: Recorded['result'] }>`
    select call.body as call, result.body as result from messages call join messages result on result.id = call.result_id
    where call.session_id = ${sessionId} and call.sequence > ${askedAt} order by call.sequence`)
  return calls.map(({ call: { toolName, input }, result }) => ({ toolName, input, result }))
}

/** Its words and calls, without files, images and passages. Null if the case has only a prompt. */
export async function exportConversation(db: Executor, { sessionId, askedAt }: Question): Promise<Conversation | null> {
  if (!sessionId || !askedAt) return null
  const messages = await db.all(sql<Message>`select * from messages where session_id = ${sessionId} order by sequence`)
  const results = new Map(messages.flatMap(({ id, kind, body }) => (kind === 'TOOL_RESULT' ? [[id, body]] : [])))
  const { history, calls }: Conversation = { history: [], calls: [] }
  for (const message of messages) {
    const isEarlier = message.sequence < askedAt
    if (message.kind === 'USER' && isEarlier) history.push({ role: 'user', text: userTextOf(message) })
    if (message.kind === 'ASSISTANT' && isEarlier)
      history.push({ role: 'assistant', text: textOf(message.body.blocks) })
    if (message.kind !== 'TOOL_USE') continue
    const { text: output = '', isError } = results.get(message.resultId ?? '') ?? {}
    const call = { tool: message.body.toolName, input: message.body.input, output, ...(isError && { isError }) }
    if (isEarlier && history.at(-1)?.role !== 'assistant') history.push({ role: 'assistant', text: '' })
    const last = history.at(-1)
    if (isEarlier && last) last.calls = [...(last.calls ?? []), call]
    else calls.push(call)
  }
  return { history: history.filter(({ text, calls }) => calls || !isBlank(text)), calls }
}
