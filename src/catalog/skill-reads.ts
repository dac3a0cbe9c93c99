import type { Standing } from '../access/actor.js'
import { partsReader, readerOf } from '../access/reader.js'
import { isMember } from '../access/rules.js'
import type { Executor } from '../db/executor.js'
import type { Listing } from '../db/paging.js'
import { query } from '../db/query.js'
import type { TextFile } from '../lib/file-path.js'
import type { Skill, SkillText } from './tables.js'

export type SkillRevision = SkillText & { files: TextFile[] }

/** A skill as one version of an agent has it. Its content and files are read only when asked for. */
export type VersionedSkill = Pick<Skill, 'revisionId' | 'name' | 'description'>

const skills = query.selectFrom('skills').selectAll('skills')
const revisions = query.selectFrom('skillRevisions')
const files = query.selectFrom('skillFiles').orderBy('path')

export const readSkills = readerOf(isMember, (id) => skills.where('id', '=', id))

export const readSkillsOfAgents = readerOf(isMember, (agentId) =>
  skills
    .innerJoin('agentSkills', 'agentSkills.skillId', 'skills.id')
    .select('agentId')
    .where('agentId', '=', agentId)
    .orderBy('name'),
)

export const workspaceSkills = (standing: Standing): Listing<Skill> => ({
  order: { name: 'skills', direction: 'asc', keys: [['name', 'text']] },
  rows: (workspaceId) => skills.where('workspaceId', '=', workspaceId).where((skill) => skill.lit(isMember(standing))),
})

// These take revisions that the actor, or a run, has reached. An agent reads its own skills for end users too.

export const readSkillContents = partsReader((id) => revisions.select(['id', 'content']).where('id', '=', id))

export const readSkillFrontMatter = partsReader((id) => revisions.select(['id', 'frontMatter']).where('id', '=', id))

export const readSkillFiles = partsReader((id) => files.selectAll().where('revisionId', '=', id))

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
