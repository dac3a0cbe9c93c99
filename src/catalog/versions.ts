import { sql } from 'kysely'
import type { Standing } from '../access/actor.js'
import { query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { newId } from '../lib/ids.js'
import { canonicalJson } from '../lib/json.js'
import type { Agent, AgentSettings } from './tables.js'

type Locked = Pick<Agent, 'id' | 'workspaceId' | 'versionId'>
export type VersionContent = AgentSettings & { skillRevisionIds: string[] }

export const readVersion = (tx: Transaction, id: string) =>
  tx.first(query.selectFrom('agentVersions').selectAll().where('id', '=', id))

/** Adds a version to a locked agent, and gives its id. */
export function insertVersion(
  tx: Transaction,
  { userId: authorId }: Standing,
  { id: agentId, workspaceId }: Locked,
  content: VersionContent,
  { note = null, isDraft }: { note?: string | null; isDraft: boolean },
): string {
  const id = newId('agentVersion')
  const number = sql<number>`(select coalesce(max(number), 0) + 1 from agent_versions where agent_id = ${agentId})`
  // The driver would take a list for a Postgres array.
  const toolPolicies = sql<AgentSettings['toolPolicies']>`${JSON.stringify(content.toolPolicies)}`
  const origin = { id, workspaceId, agentId, number, authorId, note, isDraft, createdAt: undefined }
  tx.write(query.insertInto('agentVersions').values({ ...content, toolPolicies, ...origin }))
  return id
}

/**
 * Publishes the settings of a locked agent with these changes, and with the skills of `renewed` as they are now. Its
 * other skills stay as they were published, so that going back to an earlier version lasts. Gives the id of the
 * published version, which stays the same if nothing differs.
 */
export async function publishVersion(
  tx: Transaction,
  standing: Standing,
  agent: Locked,
  changes: Partial<AgentSettings>,
  { note, renewed = [] }: { note?: string | null; renewed?: readonly string[] | 'all' },
): Promise<string> {
  const isRenewed = renewed === 'all' ? sql`true` : sql`skill_id = any(${renewed}::text[])`
  const [published, skills] = await Promise.all([
    readVersion(tx, agent.versionId),
    tx.one(sql<{ skillRevisionIds: string[] }>`
      select array(
        select revision_id from agent_skills join skills on id = skill_id where agent_id = ${agent.id} and ${isRenewed}
        union
        select revision.id from agent_versions version join skill_revisions revision on revision.id = any(skill_revision_ids)
        where version.id = ${agent.versionId} and not ${isRenewed}
        order by 1
      ) as skill_revision_ids`),
  ])
  // A first version is given every setting.
  const content = { ...published, ...changes, ...skills } as VersionContent
  if (canonicalJson(content) === canonicalJson(published)) return agent.versionId
  const versionId = insertVersion(tx, standing, agent, content, { note, isDraft: false })
  tx.write(query.updateTable('agents').set({ versionId }).where('id', '=', agent.id))
  return versionId
}
