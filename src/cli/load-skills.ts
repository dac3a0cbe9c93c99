import { basename, posix, resolve } from 'node:path'
import { parseSkill } from '../catalog/parse-skill.js'
import { isSkillMarkdown } from '../catalog/skill-input.js'
import { ImportSkillDocument, StoredSkillsDocument } from '../client/loading.generated.js'
import { groupBy } from '../lib/collections.js'
import { SetupError } from '../lib/errors.js'
import { foldersAbove, type TextFile } from '../lib/file-path.js'
import { allNodes } from './all-nodes.js'
import { type Entry, listFolder, readText } from './folder.js'
import { LoadReport } from './load-report.js'
import { isRefusedInput, localLimit, patientClient } from './load-requests.js'

export interface SkillsOptions {
  workspace?: string
}

const isMain = ({ path, mayBeFolder }: Entry) => !mayBeFolder && isSkillMarkdown(posix.basename(path))

/** By the outermost folder that has a SKILL.md, since a skill may hold another as an example. */
export function bySkill(entries: Entry[]): Map<string | undefined, Entry[]> {
  const roots = new Set(entries.filter(isMain).map(({ path }) => posix.dirname(path)))
  return groupBy(entries, ({ path }) => ['.', ...foldersAbove(path)].find((folder) => roots.has(folder)))
}

/** Undefined if its SKILL.md is left out. Reading stops as soon as the skill is too large. */
export async function readSkill(
  root: string,
  entries: Entry[],
  report: Pick<LoadReport, 'fail' | 'leaveOut'>,
): Promise<TextFile[] | undefined> {
  const mostBytes = localLimit('skillBytes', 'RUNWIRE_MAX_SKILL_BYTES')
  const files: TextFile[] = []
  let bytes = 0
  for (const entry of entries) {
    const path = root === '.' ? entry.path : entry.path.slice(root.length + 1)
    const content = await readText(entry, mostBytes)
    if (typeof content === 'string') {
      bytes += Buffer.byteLength(content)
      mostBytes.check(bytes, 'The size of the skill in bytes')
      files.push({ path, content })
    } else if (isSkillMarkdown(path)) return void report.fail(entry.path, content.why)
    else report.leaveOut(entry.path, content)
  }
  return files
}

export async function loadSkills(folder: string, { workspace: workspaceId }: SkillsOptions): Promise<void> {
  const report = new LoadReport('Skills')
  const request = patientClient(report).request
  const groups = bySkill(await listFolder(folder))
  const skills = [...groups].flatMap(([root, entries]) => (root ? { root, entries } : []))
  const storedAt = new Map<string, string>()
  const folderOfName = new Map<string, string>()

  async function load(root: string, entries: Entry[]): Promise<void> {
    const files = await readSkill(root, entries, report)
    if (!files) return
    const folderName = basename(resolve(folder, root))
    const { name } = parseSkill(files.find(({ path }) => isSkillMarkdown(path))?.content ?? '', folderName)
    if (folderOfName.has(name)) return report.fail(root, `It has the same name as ${folderOfName.get(name)}: ${name}.`)
    const input = { workspaceId, files: files.map(({ path, content }) => ({ path: `${name}/${path}`, content })) }
    const { id, updatedAt } = (await request(ImportSkillDocument, { input })).importSkill.skill
    folderOfName.set(name, root)
    report.counts[!storedAt.has(id) ? 'created' : storedAt.get(id) === updatedAt ? 'unchanged' : 'updated']++
  }

  await report.around(async () => {
    for (const { path, mayBeFolder, leftOut } of groups.get(undefined) ?? [])
      if (mayBeFolder && leftOut) report.leaveOut(path, leftOut)
    if (skills.length === 0) throw new SetupError(`There is no SKILL.md in ${folder}. Hidden folders are not searched.`)
    const stored = allNodes(async (after) => (await request(StoredSkillsDocument, { workspaceId, after })).skills)
    for await (const { id, updatedAt } of stored) storedAt.set(id, updatedAt)
    for (const [index, { root, entries }] of skills.entries()) {
      report.progress('Loading skills', index, skills.length)
      await load(root, entries).catch((error: unknown) => {
        if (!isRefusedInput(error)) throw error
        report.fail(root === '.' ? folder : root, error.message)
      })
    }
  })
}
