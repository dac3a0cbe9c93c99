import type { Client } from 'runwire/client'
import { type LeftOut, type Picked, readText } from '../upload/read-files.js'
import { isRefusedInput, type UploadReport } from '../upload/use-upload.js'
import { ImportSkillDocument, type TextFileInput } from './skills.generated.js'

/** The outermost folders that have a SKILL.md, since a skill may hold another as an example. */
function skillFolders(picked: Picked[]): string[] {
  const folders = [...new Set(picked.flatMap(({ path }) => /^(.*\/|)skill\.md$/i.exec(path)?.[1] ?? []))]
  return folders.filter((folder) => !folders.some((other) => other !== folder && folder.startsWith(other)))
}

/** Takes one skill's folder, or a folder of them, and reports after each skill. */
export async function* importSkills(
  client: Client,
  workspaceId: string,
  picked: Picked[],
): AsyncGenerator<UploadReport> {
  const folders = skillFolders(picked)
  if (folders.length === 0) throw new Error('There is no SKILL.md in that folder.')
  const names: string[] = []
  const leftOut: LeftOut[] = []
  for (const [index, folder] of folders.entries()) {
    // The skill's own folder stays in the paths, since it names a skill whose SKILL.md does not.
    const above = folder.replace(/[^/]+\/$/, '')
    const files: TextFileInput[] = []
    for (const one of picked.filter(({ path }) => path.startsWith(folder))) {
      const read = await readText(one)
      if ('why' in read) leftOut.push(read)
      else files.push({ path: read.path.slice(above.length), content: read.content })
    }
    try {
      names.push((await client.request(ImportSkillDocument, { input: { workspaceId, files } })).importSkill.skill.name)
    } catch (error) {
      if (!isRefusedInput(error)) throw error
      leftOut.push({ path: folder || 'SKILL.md', why: error.message })
    }
    yield {
      done: index + 1,
      total: folders.length,
      summary: `Imported ${names.join(', ') || 'nothing'}.`,
      leftOut: [...leftOut],
    }
  }
}
