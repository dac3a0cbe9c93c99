import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { dirname, extname, join } from 'node:path'
import { skillMarkdown } from '../catalog/skill-markdown.js'
import { DocContentDocument } from '../client/project.generated.js'
import { nameFor } from '../documents/kinds.js'
import { found, messageOf, SetupError } from '../lib/errors.js'
import { pathInFolder } from '../lib/file-path.js'
import { parseInput } from '../lib/input.js'
import type { JsonObject } from '../lib/json.js'
import { firstBytes } from '../lib/text.js'
import { detectLanguage } from '../search/languages.js'
import { httpToolDefaults } from '../tools/http/http-tools.js'
import { targetUrl } from './connect.js'
import { isDocumentName } from './folder.js'
import { inertLine, LoadReport } from './load-report.js'
import { patientClient } from './load-requests.js'
import { writeAgentFile } from './project/agent-file.js'
import { labelsFile } from './project/read-project.js'
import type { Remote, StoredAgent, StoredWorkspace } from './project/read-workspace.js'
import { readConversation, readWorkspace } from './project/read-workspace.js'
import { differing } from './project/shapes.js'
import { toYaml } from './project/yaml-file.js'

export interface ExportOptions {
  workspace?: string
  conversations?: boolean
}

/** Writes files under names that every file system takes, and that `apply` does not pass over. */
class Folder {
  private readonly taken = new Set<string>()
  count = 0

  constructor(private readonly root: string) {}

  /** Gives a path for `stem` within `folder`, without the extension, which no other file has in any letter case. */
  reserve(folder: string, stem: string, extension: string): string {
    const safe = stem
      .split('/')
      .map((part) =>
        firstBytes(part, 200)
          .replace(/[<>:"\\|?*\p{Cc}]|^[. ]|[. ]$/gu, '_')
          .replace(/^(node_modules|con|prn|aux|nul|com\d|lpt\d)$/i, '$1_'),
      )
      .join('/')
      .replace(/^readme$/i, (name) => (folder === 'knowledge' ? name : `${name}_`))
    for (let copy = 1; ; copy++) {
      const name = copy === 1 ? safe : `${safe}-${copy}`
      const path = `${folder}/${name}${extension}`.toLowerCase()
      if (this.taken.has(path)) continue
      this.taken.add(path)
      return name
    }
  }

  read = (path: string) => readFile(join(this.root, path), 'utf8').catch(() => '')

  async write(path: string, content: Parameters<typeof writeFile>[1]): Promise<void> {
    const place = join(this.root, path)
    try {
      await mkdir(dirname(place), { recursive: true })
      await writeFile(place, content)
    } catch (error) {
      throw new SetupError(inertLine(`${path} cannot be written: ${messageOf(error)}`))
    }
    this.count++
  }
}

async function writeAgent(
  folder: Folder,
  remote: Remote,
  agent: StoredAgent,
  { conversations }: ExportOptions,
  report: LoadReport,
) {
  const name = folder.reserve('agents', agent.name.replaceAll('/', '_'), '.md')
  await folder.write(`agents/${name}.md`, writeAgentFile(agent, name))
  const cases = []
  for (const { id, copied, name, prompt, checks } of agent.cases)
    if (conversations || !copied)
      cases.push({ name, prompt, checks, conversation: (await readConversation(remote, id)) ?? undefined })
  const left = agent.cases.length - cases.length
  if (left > 0)
    report.note(
      `Left out the cases of ${agent.name} that hold users' conversations (${left}). To write them, give --conversations.`,
    )
  if (cases.length > 0)
    await folder.write(`evals/${name}.yaml`, toYaml({ ...differing({ agent: agent.name }, { agent: name }), cases }))
}

async function writeTool(
  folder: Folder,
  { id: _id, name, ...tool }: StoredWorkspace['tools'][number],
  report: LoadReport,
) {
  const fileName = folder.reserve('tools', name, '.yaml')
  const variable = `${name.toUpperCase().replaceAll('-', '_')}_URL`
  const [, written] = /^url: *["']?([^\s"']*\$\{[^\s"']*)/m.exec(await folder.read(`tools/${fileName}.yaml`)) ?? []
  const { search, pathname } = new URL(tool.url)
  const maySecret = search !== '' || /(?=[\w-]*\d)[\w-]{20}|[a-z]{20}/i.test(pathname)
  if (maySecret && !written)
    report.note(`The URL of the tool ${name} may hold a secret, so its file names the variable ${variable} instead.`)
  const fields = { name, ...tool, url: written ?? (maySecret ? `\${${variable}}` : tool.url) }
  await folder.write(`tools/${fileName}.yaml`, toYaml(differing(fields, { name: fileName, ...httpToolDefaults })))
}

/** Gives its path, and what `knowledge.yaml` must say of it. */
async function writeDoc(folder: Folder, { request, download }: Exporting, doc: StoredWorkspace['docs'][number]) {
  const { id, key, file, plainText } = doc
  const { content } = found((await request(DocContentDocument, { id })).knowledgeDoc, `The document ${key} was`)
  const extension = file ? extname(nameFor(file.mediaType)) : plainText ? '.txt' : '.md'
  const isUpload = file && (!isDocumentName(extension) || doc.url || doc.tags.length > 0)
  const name = folder.reserve('knowledge', key, extension)
  await folder.write(`knowledge/${name}${extension}`, isUpload ? await download(file) : content)
  const labels = {
    key,
    groups: doc.groups,
    url: doc.url,
    tags: isUpload ? doc.tags : [],
    language: doc.language || undefined,
  }
  return [
    name + extension,
    differing(labels, { key: name, groups: [], url: null, tags: [], language: await detectLanguage(content) }),
  ] as const
}

interface Exporting extends Remote {
  download(file: { id: string; url: string }): Promise<Buffer>
}

/** The server may know itself by another address than this command does. */
async function download(server: string, { id, url }: { id: string; url: string }): Promise<Buffer> {
  const response = await fetch(`${server}/files/${id}${new URL(url).search}`).catch(() => undefined)
  if (!response?.ok) throw new SetupError(`The file ${id} could not be fetched.`)
  return Buffer.from(await response.arrayBuffer())
}

/** Writes the workspace as files that `apply` reads. Files of the same names are replaced, and others stay. */
export async function exportProject(root: string, options: ExportOptions): Promise<void> {
  const report = new LoadReport('Files')
  const server = targetUrl().replace(/(\/graphql)?\/?$/, '')
  const remote: Exporting = {
    ...patientClient(report),
    workspaceId: options.workspace,
    download: (file) => download(server, file),
  }
  const { agents, skills, tools, docs } = await readWorkspace(remote)
  const folder = new Folder(root)

  for (const agent of agents) await writeAgent(folder, remote, agent, options, report)
  for (const tool of tools) await writeTool(folder, tool, report)
  for (const { files, frontMatter, ...skill } of skills) {
    await folder.write(
      `skills/${skill.name}/SKILL.md`,
      await skillMarkdown({ ...skill, frontMatter: frontMatter as JsonObject }),
    )
    for (const { path, content } of files)
      await folder.write(`skills/${skill.name}/${parseInput(pathInFolder, path)}`, content)
  }
  const labels = new Map<string, object>()
  for (const doc of docs) {
    const [path, said] = await writeDoc(folder, remote, doc)
    if (Object.keys(said).length > 0) labels.set(path, said)
  }
  if (labels.size > 0) await folder.write(labelsFile, toYaml(labels))
  process.stdout.write(`Wrote ${folder.count} files to ${inertLine(root)}.\n`)
}
