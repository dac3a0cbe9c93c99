import type { Actor } from '../access/actor.js'
import { inspectsAgent } from '../access/rules.js'
import type { Database } from '../db/database.js'
import type { Listing } from '../db/paging.js'
import { anyOf, query } from '../db/query.js'
import type { AgentVersion } from './tables.js'

const versions = query
  .selectFrom('agentVersions as version')
  .innerJoin('agents', 'agents.id', 'version.agentId')
  .select(['version.id', 'version.workspaceId', 'agentId', 'number', 'note', 'authorId', 'version.createdAt'])
  .select(['model', 'runtimeConfig', 'tools', 'writePolicy', 'skillRevisionIds'])
  .select(['maxIterations', 'maxCostUsd', 'timeoutSeconds', 'inputTimeoutSeconds'])
  .select(['agents.ownerId as agentOwnerId', 'agents.visibility as agentVisibility'])

export async function readVersions(db: Database, actor: Actor, ids: readonly string[]): Promise<AgentVersion[]> {
  return actor.filter(db, await db.all(versions.where('version.id', '=', anyOf(ids))), inspectsAgent)
}

// These take versions and agents that the actor may inspect.

export const readInstructions = (db: Database, _actor: Actor, ids: readonly string[]) =>
  db.all(query.selectFrom('agentVersions').select(['id', 'instructions']).where('id', '=', anyOf(ids)))

export const readSkillsOfVersions = (db: Database, _actor: Actor, ids: readonly string[]) =>
  db.all(
    query
      .selectFrom('agentVersions as version')
      .innerJoin('skillRevisions as skill', (on) =>
        on.on((row) => row('skill.id', '=', row.fn.any('skillRevisionIds'))),
      )
      .select(['version.id as versionId', 'skill.id as revisionId', 'name', 'description'])
      .where('version.id', '=', anyOf(ids))
      .orderBy('name'),
  )

export const agentVersions: Listing<AgentVersion> = {
  order: { name: 'versions', direction: 'desc', keys: [['number', 'int']] },
  rows: (agentId) => versions.where('agentId', '=', agentId),
}
