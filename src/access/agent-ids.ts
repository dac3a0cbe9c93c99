import type { Executor } from '../db/executor.js'
import { anyOf, query } from '../db/query.js'
import { RunwireError } from '../lib/errors.js'

/** For a list without repeats. */
export async function checkAgentIds(db: Executor, workspaceId: string, agentIds: readonly string[]): Promise<void> {
  const agents = query.selectFrom('agents').select('id').where('workspaceId', '=', workspaceId)
  const known = await db.all(agents.where('id', '=', anyOf(agentIds)).where('deletedAt', 'is', null))
  if (known.length === agentIds.length) return
  const message = `An agent in agentIds was not found in ${workspaceId}. For another workspace, set workspaceId.`
  throw new RunwireError('NOT_FOUND', message)
}
