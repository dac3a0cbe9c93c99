import type { Client } from 'runwire/client'
import { explain } from '../ui/explain.js'
import { readAll } from '../upload/read-all.js'
import { type LeftOut, type Picked, readText } from '../upload/read-files.js'
import { type Ask, isRefusedInput, type UploadReport } from '../upload/use-upload.js'
import { ConfirmImport } from './confirm-import.js'
import { skillFolders } from './skill-folders.js'
import { ImportSkillDocument, SkillNamesDocument, type TextFileInput } from './skills.generated.js'

/** Takes one skill's folder, or a folder of them. It asks first if a name is taken, and reports after each skill. */
export async function* importSkills(
  client: Client,
  workspaceId: string,
  picked: Picked[],
  ask: Ask,
): AsyncGenerator<UploadReport> {
  const folders = await skillFolders(picked)
  if (folders.length === 0) throw new Error('There is no SKILL.md in that folder.')
  const stored = await readAll(
    async (after) => (await client.request(SkillNamesDocument, { workspaceId, after })).skills,
  )
  const taken = stored.map(({ name }) => name).filter((name) => folders.some((folder) => folder.name === name))
  const twins = folders.flatMap(({ path, name }): LeftOut[] => {
    const first = folders.find((other) => other.name === name)?.path
    return first === path ? [] : [{ path, why: `It is named ${name}, as ${first} is.` }]
  })
  const choice =
    taken.length + twins.length > 0
      ? await ask<{ replace: boolean }>((answer) => <ConfirmImport taken={taken} twins={twins} answer={answer} />)
      : { replace: false }
  if (!choice) return

  const names: string[] = []
  const leftOut = [...twins]
  async function send(folder: string): Promise<void> {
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
      leftOut.push({ path: folder || 'SKILL.md', why: explain(error).replace(/^Files\[\d+]\.path:/, "A file's path:") })
    }
  }

  for (const [index, { path, name }] of folders.entries()) {
    const isWanted = (choice.replace || !taken.includes(name)) && !twins.some((twin) => twin.path === path)
    if (isWanted) await send(path)
    yield {
      done: index + 1,
      total: folders.length,
      summary: `Imported ${names.join(', ') || 'nothing'}.`,
      leftOut: [...leftOut],
    }
  }
}
