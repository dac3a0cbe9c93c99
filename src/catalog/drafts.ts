import { sql } from 'kysely'
import { z } from 'zod'
import type { Actor } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { announce } from '../access/changes.js'
import { anyOf, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { checkUnchanged, laterUpdatedAt } from '../db/updated-at.js'
import { badInput, found, notFound } from '../lib/errors.js'
import { uploadInput } from '../lib/file-path.js'
import { parseInput } from '../lib/input.js'
import { agentChangesInput, parseRuntimeConfig, settingsInput } from './agent-input.js'
import { checkSettings, lockAgent } from './agents.js'
import type { CatalogCore } from './core.js'
import { readSkillFolder } from './skill-import.js'
import type { SkillRevision } from './skill-reads.js'
import { checkFileCount, draftRevision } from './skills.js'
import type { Agent } from './tables.js'
import { readVersions } from './version-reads.js'
import { insertVersion, readVersion } from './versions.js'

const draftInput = z.object({
  skillFolders: z
    .array(uploadInput.pick({ files: true }))
    .max(200)
    .nullish(),
})

/** The revisions of these skills as they are now, or else those of the published version, with the folders' in their places. */
async function draftSkills(
  tx: Transaction,
  agent: Agent,
  skillIds: string[] | undefined,
  published: string[],
  folders: SkillRevision[],
) {
  const skills = query.selectFrom('skills').where('workspaceId', '=', agent.workspaceId).forKeyShare()
  const held = await tx.all(
    skillIds
      ? skills.select(['id as skillId', 'revisionId as id']).where('id', '=', anyOf(skillIds))
      : query.selectFrom('skillRevisions').select(['skillId', 'id']).where('id', '=', anyOf(published)),
  )
  const revisions = new Map(held.map(({ skillId, id }) => [skillId, id]))
  const missing = skillIds?.findIndex((id) => !revisions.has(id)) ?? -1
  if (missing >= 0) throw notFound(`The skill with the id in skillIds[${missing}] was`)
  for (const folder of folders) {
    const skill = found(
      await tx.first(skills.selectAll().where('name', '=', folder.name)),
      `The skill ${folder.name} was`,
    )
    revisions.set(skill.id, await draftRevision(tx, skill, folder))
  }
  return [...revisions.values()].sort()
}

/** Stores the published version with these changes as a new one, and does not publish it. */
export async function draftAgentVersion(core: CatalogCore, actor: Actor, agentId: string, input: object, more: object) {
  const { skillIds, ifUpdatedAt, note, ...others } = parseInput(agentChangesInput, input)
  const [other] = Object.keys(others)
  if (other)
    throw badInput(other, 'is no part of a version, so a draft cannot change it. Change it on the agent itself')
  const settings = parseInput(settingsInput.partial(), input)
  checkSettings(core, settings)
  const { skillFolders } = parseInput(draftInput, more)
  const folders: SkillRevision[] = []
  // Reading is slow, so it comes after the check of access and outside the transaction.
  if (skillFolders?.length) await lockAgent(core.db, actor, agentId)
  for (const { files } of skillFolders ?? []) {
    checkFileCount(core.limits, files.length - 1)
    folders.push(await readSkillFolder(core.limits, files))
  }

  const id = await core.db.transaction(async (tx) => {
    const [agent, standing] = await lockAgent(tx, actor, agentId)
    checkUnchanged(agent, ifUpdatedAt, 'agent')
    const published = found(await readVersion(tx, agent.versionId), 'Agent')
    const runtimeConfig = parseRuntimeConfig(agent.runtimeId, settings.runtimeConfig ?? published.runtimeConfig)
    const skillRevisionIds = await draftSkills(tx, agent, skillIds, published.skillRevisionIds, folders)
    const content = { ...published, ...settings, runtimeConfig, skillRevisionIds }
    const id = insertVersion(tx, standing, agent, content, { note, isDraft: true })
    audit(tx, standing, 'draftAgentVersion', agentId, { fields: Object.keys(input) })
    announce(tx, standing, { type: 'AGENT', action: 'UPDATED', id: agentId })
    return id
  })
  return found((await readVersions(core.db, actor, [id]))[0], 'Version')
}

/** Makes a draft or an earlier version the published one. The caller admits the agent's queued tasks. */
export async function publishAgain(tx: Transaction, core: CatalogCore, actor: Actor, id: string): Promise<Agent> {
  const version = found((await readVersions(tx, actor, [id]))[0], 'Version')
  const [before, standing] = await lockAgent(tx, actor, version.agentId)
  if (before.versionId === id) return before
  // The runtime and the providers may have changed since it was made.
  parseRuntimeConfig(before.runtimeId, version.runtimeConfig)
  checkSettings(core, version)

  tx.write(query.deleteFrom('agentSkills').where('agentId', '=', before.id))
  tx.write(sql`
    insert into agent_skills (agent_id, skill_id) select ${before.id}, id from skills
    where id in (select skill_id from skill_revisions where id = any(${version.skillRevisionIds}::text[])) for key share`)
  tx.write(query.updateTable('agentVersions').set({ isDraft: false }).where('id', '=', id))
  audit(tx, standing, 'publishAgentVersion', before.id, { name: before.name, number: version.number })
  announce(tx, standing, { type: 'AGENT', action: 'UPDATED', id: before.id })
  const update = query.updateTable('agents').set({ versionId: id, updatedAt: laterUpdatedAt })
  return tx.one(update.where('id', '=', before.id).returningAll())
}
