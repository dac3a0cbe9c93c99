import { findPassages } from '../knowledge/search.js'
import { isBlank } from '../lib/text.js'
import { userTextOf } from '../sessions/messages/content.js'
import { replaceBody } from '../sessions/messages/history.js'
import { ofType } from '../sessions/messages/parts.js'
import { searchKnowledge } from '../tools/knowledge-tools.js'
import { isGranted } from '../tools/task-tools.js'
import type { Work } from './core.js'

const defaultHits = 3

/** Stores the best passages with the task's message, once and before its first answer, so that the prefix holds. */
export async function recallKnowledge({ core, run, assignment }: Work): Promise<void> {
  const { agent, task, history, hasKnowledge } = assignment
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
  const passages = await run.patiently(() => findPassages(core, task.workspaceId, text, knowledgeHits))
  if (passages.length === 0) return
  message.body.parts.push({ origin: 'retrieval', type: 'passages', passages })
  await run.write((session) => replaceBody(session, message.id, message.body))
}
