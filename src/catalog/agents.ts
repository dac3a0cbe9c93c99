import type { Actor, Standing } from '../access/actor.js'
import { audienceOfAgent } from '../access/audience.js'
import { audit } from '../access/audit.js'
import { announce } from '../access/changes.js'
import { authorize, seesAgent } from '../access/rules.js'
import { conflictOn } from '../db/driver.js'
import type { Executor } from '../db/executor.js'
import { anyOf, databaseNow, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { checkUnchanged, laterUpdatedAt } from '../db/updated-at.js'
import { notFound } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { parseInput, withoutNulls } from '../lib/input.js'
import {
  agentChangesInput,
  agentDefaults,
  defaultTools,
  newAgentInput,
  parseRuntimeConfig,
  settingsInput,
} from './agent-input.js'
import type { CatalogCore } from './core.js'
import { chooseRuntime } from './runtimes.js'
import type { Agent, AgentSettings } from './tables.js'
import { publishVersion } from './versions.js'

const explainTakenName = conflictOn('agents_by_name', 'Another agent of this workspace has that name.')

async function setSkills(tx: Transaction, agent: Agent, skillIds: readonly string[]): Promise<void> {
  tx.write(query.deleteFrom('agentSkills').where('agentId', '=', agent.id))
  const skills = query
    .selectFrom('skills')
    .select((skill) => [skill.val(agent.id).as('agentId'), 'id'])
    .where('workspaceId', '=', agent.workspaceId)
    .where('id', '=', anyOf(skillIds))
    .forKeyShare()
  const linked = await tx.all(
    query.insertInto('agentSkills').columns(['agentId', 'skillId']).expression(skills).returning('skillId'),
  )
  const linkedIds = new Set(linked.map(({ skillId }) => skillId))
  const missing = skillIds.findIndex((id) => !linkedIds.has(id))
  if (missing >= 0) throw notFound(`The skill with the id in skillIds[${missing}] was`)
}

export async function lockAgent(tx: Executor, actor: Actor, id: string): Promise<[Agent, Standing]> {
  const row = await tx.first(
    query.selectFrom('agents').selectAll().where('id', '=', id).where('deletedAt', 'is', null).forNoKeyUpdate(),
  )
  const [agent, standing] = await actor.reach(tx, row, seesAgent, 'Agent')
  authorize(standing, 'administer')
  return [agent, standing]
}

export function checkSettings({ limits, models }: CatalogCore, settings: Partial<AgentSettings>): void {
  limits.messageBytes.checkBytes(settings.instructions, 'instructions')
  models.check('model', settings.model)
  for (const model of settings.fallbackModels ?? []) models.check('fallbackModels', model)
}

export async function insertAgent(tx: Transaction, core: CatalogCore, actor: Actor, input: object): Promise<Agent> {
  const given = {
    ...agentDefaults,
    tools: defaultTools,
    skillIds: [],
    fallbackModels: [],
    toolPolicies: [],
    runtimeConfig: {},
    ...withoutNulls(input),
  }
  const { workspaceId, skillIds, ...fields } = parseInput(newAgentInput, given)
  const settings = parseInput(settingsInput, given)
  checkSettings(core, settings)
  const standing = await actor.enter(tx, workspaceId)
  authorize(standing, 'administer')
  const runtimeId = await chooseRuntime(tx, standing.workspaceId, fields.runtimeId)
  const runtimeConfig = parseRuntimeConfig(runtimeId, settings.runtimeConfig)
  const owners = { workspaceId: standing.workspaceId, ownerId: actor.userId }
  const values = { ...fields, ...owners, runtimeId, id: newId('agent'), versionId: '' }
  const agent = await tx.one(query.insertInto('agents').values(values).returningAll()).catch(explainTakenName)
  if (skillIds.length > 0) await setSkills(tx, agent, skillIds)
  agent.versionId = await publishVersion(tx, standing, agent, { ...settings, runtimeConfig }, { renewed: 'all' })
  audit(tx, standing, 'createAgent', agent.id, { name: agent.name })
  announce(tx, standing, { type: 'AGENT', action: 'CREATED', id: agent.id })
  return agent
}

export const createAgent = (core: CatalogCore, actor: Actor, input: object) =>
  core.db.transaction((tx) => insertAgent(tx, core, actor, input))

/** The caller admits the agent's queued tasks in the same transaction, since the change may make room for them. */
export async function changeAgent(tx: Transaction, core: CatalogCore, actor: Actor, id: string, input: object) {
  const { skillIds, ifUpdatedAt, note, ...changes } = parseInput(agentChangesInput, input)
  const settings = parseInput(settingsInput.partial(), input)
  checkSettings(core, settings)
  const [before, standing] = await lockAgent(tx, actor, id)
  checkUnchanged(before, ifUpdatedAt, 'agent')
  const runtimeId =
    changes.runtimeId === undefined ? before.runtimeId : await chooseRuntime(tx, before.workspaceId, changes.runtimeId)
  const published = query.selectFrom('agentVersions').select('runtimeConfig').where('id', '=', before.versionId)
  const runtimeConfig = parseRuntimeConfig(runtimeId, settings.runtimeConfig ?? (await tx.one(published)).runtimeConfig)
  const update = query.updateTable('agents').set({ ...changes, runtimeId, updatedAt: laterUpdatedAt })
  const agent = await tx.one(update.where('id', '=', id).returningAll()).catch(explainTakenName)
  if (skillIds) await setSkills(tx, agent, skillIds)
  agent.versionId = await publishVersion(
    tx,
    standing,
    agent,
    { ...settings, runtimeConfig },
    { note, renewed: skillIds && 'all' },
  )
  audit(tx, standing, 'updateAgent', id, { fields: Object.keys(input) })
  const formerAudience = agent.visibility === before.visibility ? undefined : audienceOfAgent(before)
  announce(tx, standing, { type: 'AGENT', action: 'UPDATED', id, before: formerAudience })
  return agent
}

/** Locks the agents that have a skill. Once it has changed or gone, the returned function publishes each anew. */
export async function lockAgentsWithSkill(tx: Transaction, standing: Standing, skillId: string) {
  const holders = query.selectFrom('agentSkills').select('agentId').where('skillId', '=', skillId)
  const agents = await tx.all(
    query.selectFrom('agents').selectAll().where('id', 'in', holders).orderBy('id').forNoKeyUpdate(),
  )
  return async (note: string) => {
    for (const agent of agents) {
      await publishVersion(tx, standing, agent, {}, { note, renewed: [skillId] })
      announce(tx, standing, { type: 'AGENT', action: 'UPDATED', id: agent.id })
    }
  }
}

/** The row stays, so that the agent's sessions stay readable. The caller cancels its tasks. */
export async function markAgentDeleted(tx: Transaction, actor: Actor, id: string): Promise<void> {
  const [agent, standing] = await lockAgent(tx, actor, id)
  tx.write(query.updateTable('agents').set({ deletedAt: databaseNow, updatedAt: databaseNow }).where('id', '=', id))
  tx.write(query.deleteFrom('agentSkills').where('agentId', '=', id))
  audit(tx, standing, 'deleteAgent', id, { name: agent.name })
  announce(tx, standing, { type: 'AGENT', action: 'DELETED', id, before: audienceOfAgent(agent) })
}
