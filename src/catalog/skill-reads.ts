import type { Actor, Standing } from '../access/actor.js'
import { isMember } from '../access/rules.js'
import type { Database } from '../db/database.js'
import type { Executor } from '../db/executor.js'
import type { Listing } from '../db/paging.js'
import { anyOf, query } from '../db/query.js'
import type { TextFile } from '../lib/file-path.js'
import type { Skill, SkillText } from './tables.js'

export type SkillRevision = SkillText & { files: TextFile[] }

/** A skill as one version of an agent has it. Its content and files are read only when asked for. */
export type VersionedSkill = Pick<Skill, 'revisionId' | 'name' | 'description'>

const skills = query.selectFrom('skills').selectAll('skills')
const revisions = query.selectFrom('skillRevisions')
const files = query.selectFrom('skillFiles').orderBy('path')

export async function readSkills(db: Database, actor: Actor, ids: readonly string[]): Promise<Skill[]> {
  return actor.filter(db, await db.all(skills.where('id', '=', anyOf(ids))), isMember)
}

export async function readSkillsOfAgents(db: Database, actor: Actor, agentIds: readonly string[]) {
  const linked = skills.innerJoin('agentSkills', 'agentSkills.skillId', 'skills.id').select('agentId')
  return actor.filter(db, await db.all(linked.where('agentId', '=', anyOf(agentIds)).orderBy('name')), isMember)
}

export const workspaceSkills = (standing: Standing): Listing<Skill> => ({
  order: { name: 'skills', direction: 'asc', keys: [['name', 'text']] },
  rows: (workspaceId) => skills.where('workspaceId', '=', workspaceId).where((skill) => skill.lit(isMember(standing))),
})

// These take revisions that the actor, or a run, has reached. An agent reads its own skills for end users too.

export const readSkillContents = (db: Database, _actor: Actor, ids: readonly string[]) =>
  db.all(revisions.select(['id', 'content']).where('id', '=', anyOf(ids)))

export const readSkillFrontMatter = (db: Database, _actor: Actor, ids: readonly string[]) =>
  db.all(revisions.select(['id', 'frontMatter']).where('id', '=', anyOf(ids)))

export const readSkillFiles = (db: Database, _actor: Actor, ids: readonly string[]) =>
  db.all(files.selectAll().where('revisionId', '=', anyOf(ids)))

export const readSkillPaths = async (db: Executor, id: string) =>
  (await db.all(files.select('path').where('revisionId', '=', id))).map(({ path }) => path)

export const readSkillFile = (db: Executor, id: string, path: string) =>
  db.first(files.select('content').where('revisionId', '=', id).where('path', '=', path))

export async function readRevision(db: Executor, id: string): Promise<SkillRevision> {
  const [text, own] = await Promise.all([
    db.one(revisions.select(['name', 'description', 'frontMatter', 'content']).where('id', '=', id)),
    db.all(files.select(['path', 'content']).where('revisionId', '=', id)),
  ])
  return { ...text, files: own }
}
