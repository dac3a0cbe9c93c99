import { z } from 'zod'
import type { Actor } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { authorize } from '../access/rules.js'
import { databaseNow, query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { badInput } from '../lib/errors.js'
import { pathInFolder, type TextFile } from '../lib/file-path.js'
import { newId } from '../lib/ids.js'
import { parseInput } from '../lib/input.js'
import { canonicalJson } from '../lib/json.js'
import type { CatalogCore } from './core.js'
import { checkSkillFiles, isSkillMarkdown } from './skill-input.js'
import type { SkillText } from './skill-markdown.js'
import { record, setFiles } from './skills.js'
import type { Skill } from './tables.js'

const importInput = z.object({
  workspaceId: z.string().nullish(),
  files: z.array(z.object({ path: pathInFolder, content: z.string() })),
})

/** Takes off the top folder, if all the files are in one. */
function unwrap(files: TextFile[]): { folderName?: string; files: TextFile[] } {
  const folderName = files[0]?.path.split('/')[0]
  if (!folderName || !files.every(({ path }) => path.startsWith(`${folderName}/`))) return { files }
  const inside = files.map(({ path, content }) => ({ path: path.slice(folderName.length + 1), content }))
  return { folderName, files: parseInput(importInput, { files: inside }).files }
}

async function isStored(tx: Transaction, skill: Skill, text: SkillText, files: TextFile[]): Promise<boolean> {
  if (skill.description !== text.description || skill.content !== text.content) return false
  if (canonicalJson(skill.frontMatter) !== canonicalJson(text.frontMatter)) return false
  const rows = await tx.all(query.selectFrom('skillFiles').selectAll().where('skillId', '=', skill.id))
  const stored = new Map(rows.map(({ path, content }) => [path, content]))
  return stored.size === files.length && files.every(({ path, content }) => stored.get(path) === content)
}

/** Creates the skill of a folder, or replaces the one of that name. One that has not changed is left as it is. */
export async function importSkill({ db, limits }: CatalogCore, actor: Actor, input: { files: readonly unknown[] }) {
  limits.skillFiles.check(input.files.length - 1, "The number of the skill's files")
  const given = parseInput(importInput, input)
  const standing = await actor.enter(db, given.workspaceId)
  authorize(standing, 'administer')

  const folder = unwrap(given.files)
  checkSkillFiles(limits, '', folder.files)
  const main = folder.files.find(({ path }) => isSkillMarkdown(path))
  if (!main) throw badInput('files', 'must have a SKILL.md at their root, or in the one folder that holds them all')
  const files = folder.files.filter((file) => file !== main)
  const text = (await import('./parse-skill.js')).parseSkill(main.content, folder.folderName)
  limits.jsonBytes.checkBytes(JSON.stringify(text.frontMatter), 'the front matter')

  return db.transaction(async (tx): Promise<Skill> => {
    const id = newId('skill')
    // The update changes nothing. It locks and returns the skill of that name, even one that has only just committed.
    let skill = await tx.one(
      query
        .insertInto('skills')
        .values({ ...text, id, workspaceId: standing.workspaceId })
        .onConflict((clash) => clash.constraint('skills_by_name').doUpdateSet({ name: text.name }))
        .returningAll(),
    )
    if (skill.id !== id) {
      if (await isStored(tx, skill, text, files)) {
        audit(tx, standing, 'importSkill', skill.id, { name: skill.name })
        return skill
      }
      const update = query.updateTable('skills').set({ ...text, updatedAt: databaseNow })
      skill = await tx.one(update.where('id', '=', skill.id).returningAll())
    }
    setFiles(tx, skill.id, files)
    record(tx, standing, 'importSkill', skill.id === id ? 'CREATED' : 'UPDATED', skill)
    return skill
  })
}
