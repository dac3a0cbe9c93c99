import { sql } from 'kysely'
import type { Standing } from '../access/actor.js'
import { query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { newId } from '../lib/ids.js'
import { canonicalJson } from '../lib/json.js'
import type { Agent, AgentSettings } from './tables.js'

/**
 * Publishes the settings of a locked agent, with these changes and its skills as they are now. Gives the id of the
 * published version, which stays the same if nothing differs.
 */
export async function publishVersion(
  tx: Transaction,
  { userId }: Standing,
  agent: Pick<Agent, 'id' | 'workspaceId' | 'versionId'>,
  changes: Partial<AgentSettings>,
  note: string | null = null,
): Promise<string> {
  const [published, now] = await Promise.all([
    tx.first(query.selectFrom('agentVersions').selectAll().where('id', '=', agent.versionId)),
    tx.one(sql<{ skillRevisionIds: string[]; number: number }>`
      select coalesce(max(number), 0) + 1 as number, array(
        select revision_id from agent_skills join skills on id = skill_id where agent_id = ${agent.id} order by 1
      ) as skill_revision_ids
      from agent_versions where agent_id = ${agent.id}`),
  ])
  const content = { ...published, ...changes, skillRevisionIds: now.skillRevisionIds }
  if (canonicalJson(content) === canonicalJson(published)) return agent.versionId

  const id = newId('agentVersion')
  const origin = { id, workspaceId: agent.workspaceId, agentId: agent.id, authorId: userId, note, createdAt: undefined }
  // A first version is given every setting.
  const settings = content as AgentSettings
  // The driver would take a list for a Postgres array.
  const toolPolicies = sql<AgentSettings['toolPolicies']>`${JSON.stringify(settings.toolPolicies)}`
  tx.write(query.insertInto('agentVersions').values({ ...settings, toolPolicies, ...now, ...origin }))
  tx.write(query.updateTable('agents').set({ versionId: id }).where('id', '=', agent.id))
  return id
}
