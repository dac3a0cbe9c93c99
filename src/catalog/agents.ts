import type { Actor, Standing } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { type Change, changed } from '../access/changes.js'
import { authorize, seesAgent } from '../access/rules.js'
import type { Audience } from '../access/tables.js'
import { conflictOn } from '../db/driver.js'
import { anyOf, databaseNow, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { notFound } from '../lib/errors.js'
import { newId } from '../lib/ids.js'
import { parseInput, withoutNulls } from '../lib/input.js'
import type { Limits } from '../lib/limit.js'
import { agentChangesInput, agentDefaults, defaultTools, newAgentInput, parseRuntimeConfig } from './agent-input.js'
import type { CatalogCore } from './core.js'
import { chooseRuntime } from './runtimes.js'
import type { Agent } from './tables.js'

const audienceOf = ({ id, workspaceId, ownerId, visibility }: Agent): Audience => ({
  workspaceId,
  ownerId,
  visibility,
  agentId: id,
  agentOwnerId: ownerId,
  agentVisibility: visibility,
})

function announce(
  tx: Transaction,
  { userId }: Standing,
  action: Change['action'],
  agent: Agent,
  before?: Audience,
): void {
  tx.signal(changed, { workspaceId: agent.workspaceId, type: 'AGENT', action, id: agent.id, actorId: userId, before })
}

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

async function lockAgent(tx: Transaction, actor: Actor, id: string): Promise<[Agent, Standing]> {
  const row = await tx.first(
    query.selectFrom('agents').selectAll().where('id', '=', id).where('deletedAt', 'is', null).forNoKeyUpdate(),
  )
  const [agent, standing] = await actor.reach(tx, row, seesAgent, 'Agent')
  authorize(standing, 'administer')
  return [agent, standing]
}

export async function insertAgent(tx: Transaction, limits: Limits, actor: Actor, input: object): Promise<Agent> {
  const given = { ...agentDefaults, tools: defaultTools, skillIds: [], runtimeConfig: {}, ...withoutNulls(input) }
  const { workspaceId, skillIds, ...fields } = parseInput(newAgentInput, given)
  limits.messageBytes.checkBytes(fields.instructions, 'instructions')
  const standing = await actor.enter(tx, workspaceId)
  authorize(standing, 'administer')
  const runtimeId = await chooseRuntime(tx, standing.workspaceId, fields.runtimeId)
  const runtime = { runtimeId, runtimeConfig: parseRuntimeConfig(runtimeId, fields.runtimeConfig) }
  const values = { ...fields, ...runtime, id: newId('agent'), workspaceId: standing.workspaceId, ownerId: actor.userId }
  const agent = await tx.one(query.insertInto('agents').values(values).returningAll()).catch(explainTakenName)
  if (skillIds.length > 0) await setSkills(tx, agent, skillIds)
  audit(tx, standing, 'createAgent', agent.id, { name: agent.name })
  announce(tx, standing, 'CREATED', agent)
  return agent
}

export const createAgent = ({ db, limits }: CatalogCore, actor: Actor, input: object) =>
  db.transaction((tx) => insertAgent(tx, limits, actor, input))

/** The caller admits the agent's queued tasks in the same transaction, since the change may make room for them. */
export async function changeAgent(tx: Transaction, limits: Limits, actor: Actor, id: string, input: object) {
  const { skillIds, ...changes } = parseInput(agentChangesInput, input)
  limits.messageBytes.checkBytes(changes.instructions, 'instructions')
  const [before, standing] = await lockAgent(tx, actor, id)
  const runtimeId =
    changes.runtimeId === undefined ? before.runtimeId : await chooseRuntime(tx, before.workspaceId, changes.runtimeId)
  const runtimeConfig = parseRuntimeConfig(runtimeId, changes.runtimeConfig ?? before.runtimeConfig)
  const update = query.updateTable('agents').set({ ...changes, runtimeId, runtimeConfig, updatedAt: databaseNow })
  const agent = await tx.one(update.where('id', '=', id).returningAll()).catch(explainTakenName)
  if (skillIds) await setSkills(tx, agent, skillIds)
  audit(tx, standing, 'updateAgent', id, { fields: Object.keys(input) })
  announce(tx, standing, 'UPDATED', agent, agent.visibility === before.visibility ? undefined : audienceOf(before))
  return agent
}

/** The row stays, so that the agent's sessions stay readable. The caller cancels its tasks. */
export async function markAgentDeleted(tx: Transaction, actor: Actor, id: string): Promise<void> {
  const [agent, standing] = await lockAgent(tx, actor, id)
  tx.write(query.updateTable('agents').set({ deletedAt: databaseNow, updatedAt: databaseNow }).where('id', '=', id))
  tx.write(query.deleteFrom('agentSkills').where('agentId', '=', id))
  audit(tx, standing, 'deleteAgent', id, { name: agent.name })
  announce(tx, standing, 'DELETED', agent, audienceOf(agent))
}
