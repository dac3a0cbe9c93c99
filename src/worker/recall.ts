import { findPassages } from '../knowledge/search.js'
import { isBlank } from '../lib/text.js'
import { attachPassages } from '../sessions/messages/history.js'
import { searchKnowledge } from '../tools/knowledge-tools.js'
import { isGranted } from '../tools/task-tools.js'
import type { Work } from './core.js'

const defaultHits = 3

/** Stores the best passages with the task's message, once and before its first answer, so that the prefix holds. */
export async function recallKnowledge({ core, run, assignment }: Work): Promise<void> {
  const { agent, task, history, hasKnowledge } = assignment
  const { knowledgeHits = defaultHits } = agent.runtimeConfig
  const message = history.at(-1)
  if (!hasKnowledge || message?.kind !== 'USER' || message.body.passages || knowledgeHits === 0) return
  if (isBlank(message.body.text) || !isGranted(searchKnowledge, agent)) return
  const passages = await run.patiently(() => findPassages(core, task.workspaceId, message.body.text, knowledgeHits))
  if (passages.length === 0) return
  await run.write((session) => attachPassages(session, message, passages))
  message.body = { ...message.body, passages }
}
