import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { basename, join, posix, resolve } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { readSkillFolder } from '../../catalog/skill-import.js'
import { SetupError } from '../../lib/errors.js'
import { keyOfPath, normalizePath } from '../../lib/file-path.js'
import { plainLines } from '../../lib/text.js'
import { httpToolDefaults } from '../../tools/http/http-tools.js'
import type { Entry, LeftOut } from '../folder.js'
import { isDocumentName, listFolder, readText } from '../folder.js'
import { typeOf } from '../load-knowledge.js'
import type { LoadReport } from '../load-report.js'
import { isRefusedInput, localLimit } from '../load-requests.js'
import { bySkill, readSkill } from '../load-skills.js'
import { readAgentFile } from './agent-file.js'
import type { Faults, Place } from './faults.js'
import { meantBy } from './misspelt.js'
import type { AgentFile, CaseFile, DocFile, SkillFile, ToolFile } from './shapes.js'
import { casesShape, labelsShape, toolShape } from './shapes.js'
import { readYaml } from './yaml-file.js'

/** A kind is undefined if its folder is not there, and is then left alone. */
export interface Project {
  agents?: AgentFile[]
  skills?: SkillFile[]
  docs?: DocFile[]
  tools?: ToolFile[]
  cases?: CaseFile[]
}

export const labelsFile = 'knowledge.yaml'

const wholeFile =
  (path: string): Place =>
  () =>
    `${path}:1`
const nameOf = (path: string) => posix.parse(path).name.normalize()

/** Reads a project's files, and adds what is wrong with them to `faults`. It changes nothing. */
export class ProjectReader {
  constructor(
    private readonly folder: string,
    private readonly faults: Faults,
    private readonly report: LoadReport,
    private readonly prune = false,
  ) {}

  async read(): Promise<Project> {
    const names = await readdir(this.folder).catch(() => listFolder(this.folder).then((): string[] => []))
    const named = (wanted: string) => names.find((name) => name.toLowerCase() === wanted)
    this.refuseMisnamed(names)
    const within = async <Thing>(wanted: string, read: (entries: Entry[], folder: string) => Promise<Thing[]>) => {
      const folder = named(wanted)
      return folder ? read(await this.list(folder), folder) : undefined
    }
    const project = {
      agents: await within('agents', (entries, folder) =>
        this.each(
          folder,
          entries,
          /\.(md|markdown)$/i,
          (path, text) => readAgentFile(path, nameOf(path), text, this.faults) ?? [],
        ),
      ),
      skills: await within('skills', (entries, folder) => this.skills(folder, entries)),
      docs: await within('knowledge', (entries, folder) =>
        this.docs(folder, entries, named(labelsFile) ?? named('knowledge.yml')),
      ),
      tools: await within('tools', (entries, folder) =>
        this.each(folder, entries, /\.ya?ml$/i, (path, text) => this.tool(path, text)),
      ),
      cases: await within('evals', (entries, folder) =>
        this.each(folder, entries, /\.ya?ml$/i, (path, text) => this.cases(path, text)),
      ),
    }
    if (Object.values(project).every((kind) => !kind))
      throw new SetupError(`${this.folder} has none of the folders agents, skills, knowledge, tools and evals.`)
    return project
  }

  /** Passing over one would apply too little, and could leave a document open to every end user. */
  private refuseMisnamed(names: string[]): void {
    const known = ['agents', 'skills', 'knowledge', 'tools', 'evals', labelsFile]
    const missing = known.filter(
      (wanted) => !names.some((name) => name.toLowerCase().replace('.yml', '.yaml') === wanted),
    )
    for (const name of names) {
      const meant = !name.startsWith('.') && meantBy(name.replace(/\.txt$/i, ''), missing)
      if (meant) this.faults.add(name, `It is not read under this name. Rename it to ${meant}`)
    }
  }

  /** What could not be read is a fault, since --prune would take it for deleted. */
  private async list(folder: string): Promise<Entry[]> {
    const entries = await listFolder(join(this.folder, folder))
    for (const { path, leftOut } of entries)
      if (leftOut && leftOut.kind !== 'hidden') this.faults.add(`${folder}/${path}`, leftOut.why)
    return entries.filter(({ leftOut }) => !leftOut)
  }

  private async text(path: string, entry: Entry, limit = localLimit('documentBytes', 'RUNWIRE_MAX_DOCUMENT_BYTES')) {
    const text = await readText(entry, limit)
    return typeof text === 'string' ? plainLines(text) : void this.faults.add(`${path}:1`, text.why)
  }

  private async each<Thing>(
    folder: string,
    entries: Entry[],
    kind: RegExp,
    read: (path: string, text: string) => Thing | Thing[],
  ) {
    const things: Thing[][] = []
    for (const entry of entries) {
      const path = `${folder}/${entry.path}`
      if (nameOf(path).toLowerCase() === 'readme') continue
      if (kind.test(path)) {
        const text = await this.text(path, entry)
        if (text !== undefined) things.push([read(path, text)].flat() as Thing[])
      } else if (this.prune)
        this.faults.add(path, 'Its extension is not known, and --prune would delete what it describes')
      else this.report.note(`Skipped ${path}.`)
    }
    return things.flat()
  }

  private tool(path: string, text: string): ToolFile[] {
    const read = readYaml(path, text, toolShape, this.faults)
    return read ? [{ ...httpToolDefaults, name: nameOf(path), ...read.value, at: read.at }] : []
  }

  private cases(path: string, text: string): CaseFile[] {
    const read = readYaml(path, text, casesShape, this.faults)
    const agent = read?.value.agent ?? nameOf(path)
    return (
      read?.value.cases.map((one, index) => ({ ...one, agent, at: (...keys) => read.at('cases', index, ...keys) })) ??
      []
    )
  }

  private async skills(folder: string, entries: Entry[]): Promise<SkillFile[]> {
    const skills: SkillFile[] = []
    const fail = (path: string, why: string) => this.faults.add(`${folder}/${path}:1`, why)
    const leaveOut = (path: string, { kind, why }: LeftOut) =>
      kind === 'failed' ? fail(path, why) : this.report.note(`Skipped ${folder}/${path}: ${why}`)
    for (const [root, held] of bySkill(entries)) {
      if (!root) {
        for (const { path } of held)
          this.report.note(`Skipped ${folder}/${path}, which has no SKILL.md beside or above it.`)
        continue
      }
      const main = posix.join(folder, root, 'SKILL.md')
      try {
        const files = await readSkill(root, held, { fail, leaveOut })
        if (!files) continue
        const inside = (name: string) =>
          files.map(({ path, content }) => ({ path: `${name}/${normalizePath(path)}`, content }))
        const limits = {
          skillBytes: localLimit('skillBytes', 'RUNWIRE_MAX_SKILL_BYTES'),
          jsonBytes: localLimit('jsonBytes', 'RUNWIRE_MAX_JSON_BYTES'),
        }
        localLimit('skillFiles', 'RUNWIRE_MAX_SKILL_FILES').check(files.length - 1, "The number of the skill's files")
        const skill = await readSkillFolder(limits, inside(basename(resolve(this.folder, folder, root))))
        skills.push({ ...skill, folder: inside(skill.name), at: wholeFile(main) })
      } catch (error) {
        if (!isRefusedInput(error)) throw error
        this.faults.add(
          `${main}:${/ at line (\d+)/.exec(error.message)?.[1] ?? 1}`,
          error.message.replace('SKILL.md: ', ''),
        )
      }
    }
    return skills
  }

  private async docs(folder: string, entries: Entry[], labelsName: string | undefined): Promise<DocFile[]> {
    const text =
      labelsName &&
      (await this.text(labelsName, { path: labelsName, place: join(this.folder, labelsName), mayBeFolder: false }))
    const read = readYaml(labelsName ?? labelsFile, text ?? '', labelsShape, this.faults)
    const labels = new Map(
      Object.entries(read?.value ?? {}).map(([path, given]) => [normalizePath(path), { path, given }]),
    )
    const docs: DocFile[] = []
    for (const entry of entries) {
      const [path, own] = [`${folder}/${entry.path}`, normalizePath(entry.path)]
      if (/^knowledge\.ya?ml$/i.test(own)) this.faults.add(path, `It belongs beside the folder ${folder}, not in it`)
      if (!isDocumentName(path) && !typeOf(path)) {
        this.report.note(`Skipped ${path}, which is no kind of document.`)
        continue
      }
      const { given = {} } = labels.get(own) ?? {}
      labels.delete(own)
      const isUpload = !isDocumentName(path) || Boolean(given.url ?? given.tags)
      const hash = createHash('sha256')
      if (!isUpload) hash.update((await this.text(path, entry)) ?? '')
      else await pipeline(createReadStream(entry.place), hash).catch(() => this.faults.add(path, 'It cannot be read'))
      docs.push({
        key: keyOfPath(own),
        ...given,
        entry,
        isUpload,
        sha256: isUpload ? hash.read()?.toString('hex') : hash.digest('hex'),
        at: wholeFile(path),
      })
    }
    // A misspelt path would leave a document open to every end user.
    for (const { path } of labels.values())
      this.faults.add(read?.at(path) ?? labelsFile, `There is no document ${folder}/${path}`)
    return docs
  }
}
