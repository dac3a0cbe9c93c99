import { sql } from 'kysely'
import type { Actor, Standing } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { type Change, changed } from '../access/changes.js'
import { authorize, isMember } from '../access/rules.js'
import { conflictOn } from '../db/driver.js'
import { databaseNow, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import type { TextFile } from '../lib/file-path.js'
import { newId } from '../lib/ids.js'
import { parseInput } from '../lib/input.js'
import type { Limits } from '../lib/limit.js'
import type { CatalogCore } from './core.js'
import { checkSkillFiles, newSkillInput, skillChangesInput } from './skill-input.js'
import type { Skill } from './tables.js'

interface WithFiles {
  files?: readonly unknown[] | null
}

export function record(
  tx: Transaction,
  standing: Standing,
  mutation: string,
  action: Change['action'],
  skill: Skill,
): void {
  audit(tx, standing, mutation, skill.id, { name: skill.name })
  tx.signal(changed, { workspaceId: skill.workspaceId, type: 'SKILL', action, id: skill.id, actorId: standing.userId })
}

const explainTakenName = conflictOn('skills_by_name', 'Another skill of this workspace has that name.')

const checkFileCount = (limits: Limits, { files }: WithFiles) =>
  limits.skillFiles.check(files?.length ?? 0, "The number of the skill's files")

export function setFiles(tx: Transaction, skillId: string, files: readonly TextFile[]): void {
  tx.write(query.deleteFrom('skillFiles').where('skillId', '=', skillId))
  tx.write(sql`
    insert into skill_files (skill_id, path, content)
    select ${skillId}, * from unnest(${files.map((file) => file.path)}::text[], ${files.map((file) => file.content)}::text[])`)
}

async function lockSkill(tx: Transaction, actor: Actor, id: string): Promise<[Skill, Standing]> {
  const row = await tx.first(query.selectFrom('skills').selectAll().where('id', '=', id).forUpdate())
  const [skill, standing] = await actor.reach(tx, row, isMember, 'Skill')
  authorize(standing, 'administer')
  return [skill, standing]
}

export async function createSkill({ db, limits }: CatalogCore, actor: Actor, input: WithFiles): Promise<Skill> {
  checkFileCount(limits, input)
  const { workspaceId, files = [], ...fields } = parseInput(newSkillInput, input)
  checkSkillFiles(limits, fields.content, files)
  return db.transaction(async (tx) => {
    const standing = await actor.enter(tx, workspaceId)
    authorize(standing, 'administer')
    const values = { ...fields, id: newId('skill'), workspaceId: standing.workspaceId }
    const skill = await tx.one(query.insertInto('skills').values(values).returningAll()).catch(explainTakenName)
    setFiles(tx, skill.id, files)
    record(tx, standing, 'createSkill', 'CREATED', skill)
    return skill
  })
}

export async function updateSkill({ db, limits }: CatalogCore, actor: Actor, id: string, input: WithFiles) {
  checkFileCount(limits, input)
  const { files, ...changes } = parseInput(skillChangesInput, input)
  return db.transaction(async (tx) => {
    const [before, standing] = await lockSkill(tx, actor, id)
    const kept = files ?? (await tx.all(query.selectFrom('skillFiles').selectAll().where('skillId', '=', id)))
    checkSkillFiles(limits, changes.content ?? before.content, kept)
    const update = query.updateTable('skills').set({ ...changes, updatedAt: databaseNow })
    const skill = await tx.one(update.where('id', '=', id).returningAll()).catch(explainTakenName)
    if (files) setFiles(tx, id, files)
    record(tx, standing, 'updateSkill', 'UPDATED', skill)
    return skill
  })
}

export function deleteSkill({ db }: CatalogCore, actor: Actor, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [skill, standing] = await lockSkill(tx, actor, id)
    tx.write(query.deleteFrom('skills').where('id', '=', id))
    record(tx, standing, 'deleteSkill', 'DELETED', skill)
  })
}
