import { sql } from 'kysely'
import type { Actor, Standing } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { announce } from '../access/changes.js'
import { authorize, isMember } from '../access/rules.js'
import type { Database } from '../db/database.js'
import { conflictOn } from '../db/driver.js'
import { query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { checkUnchanged, laterUpdatedAt } from '../db/updated-at.js'
import { newId } from '../lib/ids.js'
import { parseInput } from '../lib/input.js'
import { canonicalJson } from '../lib/json.js'
import type { Limits } from '../lib/limit.js'
import { lockAgentsWithSkill } from './agents.js'
import type { CatalogCore } from './core.js'
import { checkSkillFiles, newSkillInput, skillChangesInput } from './skill-input.js'
import { readRevision, type SkillRevision } from './skill-reads.js'
import type { Skill } from './tables.js'

interface WithFiles {
  files?: readonly unknown[] | null
}

const explainTakenName = conflictOn('skills_by_name', 'Another skill of this workspace has that name.')

export const checkFileCount = (limits: Limits, count = 0) =>
  limits.skillFiles.check(count, "The number of the skill's files")

const comparable = ({ files, ...text }: SkillRevision) =>
  canonicalJson([text, Object.fromEntries(files.map(({ path, content }) => [path, content]))])

function insertRevision(
  tx: Transaction,
  { files, ...text }: SkillRevision,
  ids: Record<'id' | 'skillId' | 'workspaceId', string>,
) {
  tx.write(query.insertInto('skillRevisions').values({ ...text, ...ids }))
  tx.write(sql`
    insert into skill_files (revision_id, path, content)
    select ${ids.id}, * from unnest(${files.map((file) => file.path)}::text[], ${files.map((file) => file.content)}::text[])`)
}

/** Gives the id of a revision with this content, for a draft of an agent. The skill itself stays as it is. */
export async function draftRevision(tx: Transaction, skill: Skill, revision: SkillRevision): Promise<string> {
  if (comparable(await readRevision(tx, skill.revisionId)) === comparable(revision)) return skill.revisionId
  const id = newId('skillRevision')
  insertRevision(tx, revision, { id, skillId: skill.id, workspaceId: skill.workspaceId })
  return id
}

/** Creates a skill, or changes a locked one and publishes its agents anew. One that would not change is left alone. */
export async function saveSkill(tx: Transaction, standing: Standing, revision: SkillRevision, before?: Skill) {
  if (before && comparable(await readRevision(tx, before.revisionId)) === comparable(revision)) return before
  const [id, revisionId, { workspaceId }] = [before?.id ?? newId('skill'), newId('skillRevision'), standing]
  const row = { name: revision.name, description: revision.description, revisionId }
  const write = before
    ? query
        .updateTable('skills')
        .set({ ...row, updatedAt: laterUpdatedAt })
        .where('id', '=', id)
        .returningAll()
    : query
        .insertInto('skills')
        .values({ ...row, id, workspaceId })
        .returningAll()
  const skill = await tx.one<Skill>(write).catch(explainTakenName)
  insertRevision(tx, revision, { id: revisionId, skillId: id, workspaceId })
  announce(tx, standing, { type: 'SKILL', action: before ? 'UPDATED' : 'CREATED', id })
  if (!before) return skill
  const republish = await lockAgentsWithSkill(tx, standing, id)
  await republish(`The skill ${skill.name} changed.`)
  return skill
}

async function lockSkill(tx: Transaction, actor: Actor, id: string): Promise<[Skill, Standing]> {
  const row = await tx.first(query.selectFrom('skills').selectAll().where('id', '=', id).forUpdate())
  const [skill, standing] = await actor.reach(tx, row, isMember, 'Skill')
  authorize(standing, 'administer')
  return [skill, standing]
}

export async function createSkill({ db, limits }: CatalogCore, actor: Actor, input: WithFiles): Promise<Skill> {
  checkFileCount(limits, input.files?.length)
  const { workspaceId, files = [], ...fields } = parseInput(newSkillInput, input)
  checkSkillFiles(limits, fields.content, files)
  return db.transaction(async (tx) => {
    const standing = await actor.enter(tx, workspaceId)
    authorize(standing, 'administer')
    const skill = await saveSkill(tx, standing, { ...fields, frontMatter: {}, files })
    audit(tx, standing, 'createSkill', skill.id, { name: skill.name })
    return skill
  })
}

export async function updateSkill({ db, limits }: CatalogCore, actor: Actor, id: string, input: WithFiles) {
  checkFileCount(limits, input.files?.length)
  const { files, ifUpdatedAt, ...changes } = parseInput(skillChangesInput, input)
  return db.transaction(async (tx) => {
    const [before, standing] = await lockSkill(tx, actor, id)
    checkUnchanged(before, ifUpdatedAt, 'skill')
    const revision = { ...(await readRevision(tx, before.revisionId)), ...changes, ...(files && { files }) }
    checkSkillFiles(limits, revision.content, revision.files)
    audit(tx, standing, 'updateSkill', id, { name: revision.name })
    return saveSkill(tx, standing, revision, before)
  })
}

export function deleteSkill({ db }: CatalogCore, actor: Actor, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [skill, standing] = await lockSkill(tx, actor, id)
    const republish = await lockAgentsWithSkill(tx, standing, id)
    tx.write(query.deleteFrom('skills').where('id', '=', id))
    audit(tx, standing, 'deleteSkill', id, { name: skill.name })
    announce(tx, standing, { type: 'SKILL', action: 'DELETED', id })
    await republish(`The skill ${skill.name} was deleted.`)
  })
}

/** A revision lasts while a version of an agent names it, and for a minute in which a reader may yet ask for it. */
export const pruneRevisions = (db: Database) =>
  db.upkeep.all(sql`
    delete from skill_revisions revision
    where not exists (
      select from skills
      where id = revision.skill_id and (revision_id = revision.id or updated_at > now() - interval '1 minute')
    ) and not exists (select from agent_versions where skill_revision_ids @> array[revision.id])`)
