import { findPassages } from '../knowledge/search.js'
import { isBlank } from '../lib/text.js'
import { markUsesMemory, memoriesOf } from '../memory/memories.js'
import { chooseMemories } from '../memory/recall.js'
import { userTextOf } from '../sessions/messages/content.js'
import { replaceBody } from '../sessions/messages/history.js'
import { ofType } from '../sessions/messages/parts.js'
import { searchKnowledge } from '../tools/knowledge-tools.js'
import { remember } from '../tools/memory-tools.js'
import { isGranted } from '../tools/task-tools.js'
import type { Work } from './core.js'

const defaultHits = 3

/** Stores the best passages with the task's message, once and before its first answer, so that the prefix holds. */
export async function recallKnowledge({ core, run, assignment }: Work): Promise<void> {
  const { agent, history, hasKnowledge } = assignment
  const { knowledgeHits = defaultHits } = agent.runtimeConfig
  const message = history.at(-1)
  if (
    !hasKnowledge ||
    message?.kind !== 'USER' ||
    ofType(message.body.parts, 'passages').length > 0 ||
    knowledgeHits === 0
  )
    return
  const text = userTextOf(message)
  if (isBlank(text) || !isGranted(searchKnowledge, agent)) return
  const passages = await run.patiently(() => findPassages(core, agent.knowledge, text, knowledgeHits))
  if (passages.length === 0) return
  message.body.parts.push({ origin: 'retrieval', type: 'passages', passages })
  await run.write((session) => replaceBody(session, message.id, message.body))
}

/** Reads the requester's memories for the run, and stores with the task's message those that the history lacks. */
export async function recallMemories({ core, run, assignment }: Work): Promise<void> {
  const { agent, task, history, isPersonal } = assignment
  if (!isPersonal || !isGranted(remember, agent) || core.ownToolNames.has(remember.name)) return
  const owner = { workspaceId: task.workspaceId, userId: task.requesterId }
  const all = await run.patiently(() => core.db.all(memoriesOf(owner)))
  if (all.length === 0 || !(await run.patiently(() => markUsesMemory(core.db, task.sessionId)))) return
  assignment.memories = new Map(all.map(({ id, text }) => [id, text]))
  const message = history.at(-1)
  if (message?.kind !== 'USER' || ofType(message.body.parts, 'memories').length > 0) return
  const given = new Set(
    history.flatMap((one) => (one.kind === 'USER' ? ofType(one.body.parts, 'memories').flatMap(({ ids }) => ids) : [])),
  )
  const chosen = await run.patiently(() => chooseMemories(core, owner, all, userTextOf(message)))
  const ids = chosen.filter((id) => !given.has(id))
  if (ids.length === 0) return
  message.body.parts.push({ origin: 'memory', type: 'memories', ids })
  await run.write((session) => replaceBody(session, message.id, message.body))
}
