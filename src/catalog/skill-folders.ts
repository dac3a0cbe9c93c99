import type { Executor } from '../db/executor.js'
import { query } from '../db/query.js'
import { groupBy } from '../lib/collections.js'
import type { TextFile } from '../lib/file-path.js'
import { skillMarkdown } from './skill-markdown.js'

export interface SkillFolder {
  name: string
  files: TextFile[]
}

/** An agent's skills in the Agent Skills format, for the daemon that runs its task. */
export async function readOwnSkillFolders(db: Executor, agentId: string): Promise<SkillFolder[]> {
  const ids = query.selectFrom('agentSkills').select('skillId').where('agentId', '=', agentId)
  const [skills, files] = await Promise.all([
    db.all(query.selectFrom('skills').selectAll().where('id', 'in', ids).orderBy('name')),
    db.all(query.selectFrom('skillFiles').selectAll().where('skillId', 'in', ids).orderBy('path')),
  ])
  const filesOf = groupBy(files, ({ skillId }) => skillId)
  return Promise.all(
    skills.map(async (skill) => ({
      name: skill.name,
      files: [{ path: 'SKILL.md', content: await skillMarkdown(skill) }, ...(filesOf.get(skill.id) ?? [])],
    })),
  )
}
