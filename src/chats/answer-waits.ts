import type { Actor } from '../access/actor.js'
import { hasCode } from '../lib/errors.js'
import type { SessionCore } from '../sessions/core.js'
import type { ToolOutcome } from '../sessions/messages/import.js'
import { submitToolResult } from '../sessions/tasks/answers.js'
import { decideToolUse } from '../sessions/tasks/approvals.js'
import { readAwaited } from '../sessions/tasks/lineage.js'

/** What a client says of one call. */
export interface Answer {
  id: string
  result?: ToolOutcome
  decision?: { approved: boolean; reason?: string }
}

/**
 * Gives a task those of the answers that it waits for, and counts them. The others are history, or results for a
 * server's tool, and are passed over. A decision that is not the caller's to make is FORBIDDEN.
 */
export async function answerWaits(core: SessionCore, actor: Actor, taskId: string, answers: readonly Answer[]) {
  let given = 0
  if (answers.length === 0) return given
  for (const { id: toolUseId, awaiting } of await readAwaited(core.db, taskId)) {
    const { decision } = answers.findLast(({ id, decision }) => id === toolUseId && decision) ?? {}
    const { result } = answers.findLast(({ id, result }) => id === toolUseId && result) ?? {}
    try {
      if (awaiting === 'APPROVAL' && decision) await decideToolUse(core, actor, { toolUseId, ...decision })
      else if (awaiting !== 'CLIENT_RESULT' || !result) continue
      else await submitToolResult(core, actor, { toolUseId, [result.isError ? 'error' : 'output']: result.text })
      given++
    } catch (error) {
      // Another page answered first.
      if (!hasCode(error, 'CONFLICT')) throw error
    }
  }
  return given
}
