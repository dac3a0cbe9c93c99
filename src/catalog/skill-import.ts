import type { Actor } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { authorize } from '../access/rules.js'
import { query, takeTurns } from '../db/query.js'
import { badInput } from '../lib/errors.js'
import { type TextFile, uploadInput } from '../lib/file-path.js'
import { parseInput } from '../lib/input.js'
import type { Limits } from '../lib/limit.js'
import type { CatalogCore } from './core.js'
import { checkSkillFiles, isSkillMarkdown } from './skill-input.js'
import type { SkillRevision } from './skill-reads.js'
import { checkFileCount, saveSkill } from './skills.js'
import type { Skill } from './tables.js'

/** Takes off the top folder, if all the files are in one. */
function unwrap(files: TextFile[]): { folderName?: string; files: TextFile[] } {
  const folderName = files[0]?.path.split('/')[0]
  if (!folderName || !files.every(({ path }) => path.startsWith(`${folderName}/`))) return { files }
  const inside = files.map(({ path, content }) => ({ path: path.slice(folderName.length + 1), content }))
  return { folderName, files: parseInput(uploadInput, { files: inside }).files }
}

/** Reads the files of a skill's folder. */
export async function readSkillFolder(
  limits: Pick<Limits, 'skillBytes' | 'jsonBytes'>,
  given: TextFile[],
): Promise<SkillRevision> {
  const folder = unwrap(given)
  checkSkillFiles(limits, '', folder.files)
  const main = folder.files.find(({ path }) => isSkillMarkdown(path))
  if (!main) throw badInput('files', 'must have a SKILL.md at their root, or in the one folder that holds them all')
  const text = (await import('./parse-skill.js')).parseSkill(main.content, folder.folderName)
  limits.jsonBytes.checkBytes(JSON.stringify(text.frontMatter), 'the front matter')
  return { ...text, files: folder.files.filter((file) => file !== main) }
}

/** Creates the skill of a folder, or replaces the one of that name. One that has not changed is left as it is. */
export async function importSkill({ db, limits }: CatalogCore, actor: Actor, input: { files: readonly unknown[] }) {
  checkFileCount(limits, input.files.length - 1)
  const given = parseInput(uploadInput, input)
  const standing = await actor.enter(db, given.workspaceId)
  authorize(standing, 'administer')
  const text = await readSkillFolder(limits, given.files)

  return db.transaction(async (tx): Promise<Skill> => {
    // Of two imports of a new skill, the second finds the first's.
    tx.write(takeTurns(`skill ${standing.workspaceId} ${text.name}`))
    const ofName = query.selectFrom('skills').selectAll().where('name', '=', text.name)
    const before = await tx.first(ofName.where('workspaceId', '=', standing.workspaceId).forUpdate())
    const skill = await saveSkill(tx, standing, text, before)
    audit(tx, standing, 'importSkill', skill.id, { name: skill.name })
    return skill
  })
}
