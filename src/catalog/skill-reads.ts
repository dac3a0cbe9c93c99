import type { Actor, Standing } from '../access/actor.js'
import { isMember } from '../access/rules.js'
import type { Database } from '../db/database.js'
import type { Executor } from '../db/executor.js'
import type { Listing } from '../db/paging.js'
import { anyOf, query } from '../db/query.js'
import type { Skill } from './tables.js'

/** A skill without its content and front matter, which may be large and are read only when asked for. */
export type SkillHeader = Omit<Skill, 'content' | 'frontMatter'>

const skills = query.selectFrom('skills').select(['id', 'workspaceId', 'name', 'description', 'createdAt', 'updatedAt'])

const skillsOfAgents = (agentIds: readonly string[]) =>
  skills
    .innerJoin('agentSkills', 'agentSkills.skillId', 'skills.id')
    .select('agentId')
    .where('agentId', '=', anyOf(agentIds))
    .orderBy('name')

export async function readSkills(db: Database, actor: Actor, ids: readonly string[]): Promise<SkillHeader[]> {
  return actor.filter(db, await db.all(skills.where('id', '=', anyOf(ids))), isMember)
}

export async function readSkillContents(db: Database, actor: Actor, ids: readonly string[]) {
  const contents = query.selectFrom('skills').select(['id', 'workspaceId', 'content']).where('id', '=', anyOf(ids))
  return actor.filter(db, await db.all(contents), isMember)
}

export async function readSkillFrontMatter(db: Database, actor: Actor, ids: readonly string[]) {
  const rows = query.selectFrom('skills').select(['id', 'workspaceId', 'frontMatter']).where('id', '=', anyOf(ids))
  return actor.filter(db, await db.all(rows), isMember)
}

export async function readSkillsOfAgents(db: Database, actor: Actor, agentIds: readonly string[]) {
  return actor.filter(db, await db.all(skillsOfAgents(agentIds)), isMember)
}

export async function readSkillFiles(db: Database, actor: Actor, skillIds: readonly string[]) {
  const files = query
    .selectFrom('skillFiles')
    .innerJoin('skills', 'skills.id', 'skillId')
    .select(['skillId', 'workspaceId', 'path', 'skillFiles.content'])
    .where('skillId', '=', anyOf(skillIds))
    .orderBy('path')
  return actor.filter(db, await db.all(files), isMember)
}

export const workspaceSkills = (standing: Standing): Listing<SkillHeader> => ({
  order: { name: 'skills', direction: 'asc', keys: [['name', 'text']] },
  rows: (workspaceId) => skills.where('workspaceId', '=', workspaceId).where((skill) => skill.lit(isMember(standing))),
})

// An agent reads its own skills for whoever talks to it, end users included.

export const readOwnSkills = (db: Executor, agentId: string) => db.all(skillsOfAgents([agentId]))

export async function readOwnSkillBody(db: Executor, skillId: string): Promise<{ content: string; paths: string[] }> {
  const [skill, files] = await Promise.all([
    db.first(query.selectFrom('skills').select('content').where('id', '=', skillId)),
    db.all(query.selectFrom('skillFiles').select('path').where('skillId', '=', skillId).orderBy('path')),
  ])
  return { content: skill?.content ?? '', paths: files.map(({ path }) => path) }
}

export const readOwnSkillFile = (db: Executor, skillId: string, path: string) =>
  db.first(query.selectFrom('skillFiles').select('content').where('skillId', '=', skillId).where('path', '=', path))
