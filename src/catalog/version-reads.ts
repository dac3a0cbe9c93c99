import { partsReader, readerOf } from '../access/reader.js'
import { inspectsAgent } from '../access/rules.js'
import type { Listing } from '../db/paging.js'
import { query } from '../db/query.js'
import type { AgentVersion } from './tables.js'

const versions = query
  .selectFrom('agentVersions as version')
  .innerJoin('agents', 'agents.id', 'version.agentId')
  .select(['version.id', 'version.workspaceId', 'agentId', 'number', 'note', 'authorId', 'version.createdAt'])
  .select(['model', 'fallbackModels', 'runtimeConfig', 'tools', 'writePolicy', 'toolPolicies', 'skillRevisionIds'])
  .select(['maxIterations', 'maxCostUsd', 'timeoutSeconds', 'inputTimeoutSeconds', 'knowledgePrefixes', 'isDraft'])
  .select(['agents.ownerId as agentOwnerId', 'agents.visibility as agentVisibility'])

export const readVersions = readerOf(inspectsAgent, (id) => versions.where('version.id', '=', id))

// These take versions and agents that the actor may inspect.

export const readInstructions = partsReader((id) =>
  query.selectFrom('agentVersions').select(['id', 'instructions']).where('id', '=', id),
)

export const readSkillsOfVersions = partsReader((id) =>
  query
    .selectFrom('agentVersions as version')
    .innerJoin('skillRevisions as skill', (on) => on.on((row) => row('skill.id', '=', row.fn.any('skillRevisionIds'))))
    .select(['version.id as versionId', 'skill.id as revisionId', 'name', 'description'])
    .where('version.id', '=', id)
    .orderBy('name'),
)

export const agentVersions: Listing<AgentVersion> = {
  order: { name: 'versions', direction: 'desc', keys: [['number', 'int']] },
  rows: (agentId) => versions.where('agentId', '=', agentId),
}
