import { sql } from 'kysely'
import type { Actor, Standing } from '../access/actor.js'
import { seesSession } from '../access/rules.js'
import type { Audience } from '../access/tables.js'
import type { Executor } from '../db/executor.js'

/** Reads by id the rows of a table below `sessions`, and keeps those whose session the actor sees. */
export function readerWithinSessions<Row extends { id: string; sessionId: string }>(
  table: string,
  alsoNeeds: (standing: Standing, row: Row & Audience) => boolean = () => true,
) {
  return async (db: Executor, actor: Actor, ids: readonly string[]): Promise<(Row & Audience)[]> => {
    const own = sql.table(table)
    const rows = await db.all(sql<Row & Audience>`
      select ${own}.*, sessions.workspace_id, sessions.agent_id, sessions.owner_id, sessions.visibility,
        agents.owner_id as agent_owner_id, agents.visibility as agent_visibility
      from ${own}
      join sessions on sessions.id = ${own}.session_id join agents on agents.id = sessions.agent_id
      where ${own}.id = any(${ids})`)
    return actor.filter(db, rows, (standing, row) => alsoNeeds(standing, row) && seesSession(standing, row))
  }
}
