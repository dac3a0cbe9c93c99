import { sql } from 'kysely'
import type { Actor } from '../access/actor.js'
import { requireAdmin } from '../access/rules.js'
import type { Database } from '../db/database.js'
import { badInput } from '../lib/errors.js'
import { type UsageSum, usageSums } from './records.js'

export type UsageRow = UsageSum & { key: string; label: string }

export interface UsageQuery {
  workspaceId?: string | null
  from: Date
  to: Date
  groupBy: keyof typeof keys
}

const keys = {
  DAY: sql`to_char(created_at at time zone 'UTC', 'YYYY-MM-DD')`,
  AGENT: sql`coalesce(agent_id, 'Embeddings')`,
  MODEL: sql`model`,
  USER: sql`coalesce(user_id, case when task_id is null then 'Embeddings' else 'Erased users' end)`,
}

export async function reportUsage(db: Database, actor: Actor, { from, to, groupBy, ...named }: UsageQuery) {
  if (to < from) throw badInput('to', 'cannot be before from')
  const standing = await actor.enter(db, named.workspaceId)
  requireAdmin(standing)
  const { workspaceId } = standing
  return db.all(sql<UsageRow>`
    select total.*, coalesce(agents.name, profiles.name, users.name, key) as label
    from (
      select ${keys[groupBy]} collate "C" as key, ${usageSums} from usage_records
      where workspace_id = ${workspaceId} and created_at >= ${from} and created_at < ${to} group by 1
    ) as total
    left join agents on agents.id = key
    left join users on users.id = key
    left join profiles on profiles.user_id = key and profiles.workspace_id = ${workspaceId}
    order by key`)
}
