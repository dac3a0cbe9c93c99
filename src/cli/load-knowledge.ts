import { openAsBlob } from 'node:fs'
import { posix } from 'node:path'
import {
  AddKnowledgeFileDocument,
  DeleteKnowledgeDocDocument,
  LoadKnowledgeDocument,
  StoredDocsDocument,
} from '../client/loading.generated.js'
import { hasCode, SetupError } from '../lib/errors.js'
import { foldersAbove, keyOfPath, normalizePath, pathInFolder, type TextFile } from '../lib/file-path.js'
import { allNodes } from './all-nodes.js'
import { type Entry, isDocumentName, type LeftOut, listFolder, readText } from './folder.js'
import { LoadReport } from './load-report.js'
import { isRefusedInput, localLimit, patientClient } from './load-requests.js'

export interface KnowledgeOptions {
  workspace?: string
  prefix?: string
  prune?: boolean
  types?: string
  groups?: string
  language?: string
}

const [batchBytes, batchFiles] = [1024 * 1024, 200]

const fileTypes = ['pdf', 'docx', 'xlsx', 'csv', 'html']

const listOf = (text: string) => text.split(',').flatMap((item) => item.trim() || [])

export function typeOf(path: string): string | undefined {
  const extension = posix
    .extname(path)
    .slice(1)
    .toLowerCase()
    .replace(/^x?html?$/, 'html')
    .replace('tsv', 'csv')
  return fileTypes.find((type) => type === extension)
}

function chosenTypes(given = ''): string[] {
  const types = listOf(given.toLowerCase()).flatMap((type) => (type === 'all' ? fileTypes : type.replace(/^\./, '')))
  if (types.some((type) => !fileTypes.includes(type) && !isDocumentName(`.${type}`)))
    throw new SetupError(`--types must be all, or a list of ${fileTypes.join(', ')}.`)
  return types
}

/** A prefix is a folder, so that `docs` does not take in `docs-old`. */
function asFolder(prefix: string | undefined): string {
  if (prefix === undefined) return ''
  const { data } = pathInFolder.safeParse(prefix.replace(/[/\\]+$/, ''))
  if (!data) throw new SetupError('--prefix must be a relative path, such as docs or teams/support.')
  return `${data}/`
}

class KnowledgeLoad {
  readonly report = new LoadReport('Documents')
  private readonly client = patientClient(this.report)
  private readonly pathOfKey = new Map<string, string>()

  constructor(
    private readonly prefix: string,
    private readonly workspaceId: string | undefined,
    private readonly labels: { groups?: string[]; language?: string },
  ) {}

  async upload(documents: Entry[]): Promise<void> {
    const limit = localLimit('documentBytes', 'RUNWIRE_MAX_DOCUMENT_BYTES')
    const { pathOfKey } = this
    const batch: TextFile[] = []
    let bytes = 0
    this.report.progress('Loading documents', 0, documents.length)
    for (const [index, entry] of documents.entries()) {
      const [{ path }, key, content] = [entry, this.keyOf(entry), await readText(entry, limit)]
      if (typeof content !== 'string') this.report.leaveOut(path, content)
      else if (pathOfKey.has(key)) this.report.fail(path, `It has the same key as ${pathOfKey.get(key)}: ${key}.`)
      else {
        const size = Buffer.byteLength(content)
        if (bytes + size > batchBytes || batch.length === batchFiles) {
          await this.send(batch.splice(0))
          this.report.progress('Loading documents', index, documents.length)
          bytes = 0
        }
        pathOfKey.set(key, path)
        batch.push({ path, content })
        bytes += size
      }
    }
    await this.send(batch)
  }

  async uploadFiles(entries: Entry[]): Promise<void> {
    const { report, pathOfKey, workspaceId } = this
    const before = new Map<string, string>()
    if (entries.length > 0) for await (const { key, updatedAt } of this.stored()) before.set(key, updatedAt)
    for (const [index, entry] of entries.entries()) {
      const [{ path, place, leftOut }, key] = [entry, this.keyOf(entry)]
      report.progress('Loading files', index, entries.length)
      const blob =
        leftOut ?? (await openAsBlob(place).catch((): LeftOut => ({ kind: 'failed', why: 'It cannot be read.' })))
      if ('why' in blob) report.leaveOut(path, blob)
      else if (pathOfKey.has(key)) report.fail(path, `It has the same key as ${pathOfKey.get(key)}: ${key}.`)
      else {
        pathOfKey.set(key, path)
        try {
          const { id: fileId } = await this.client.upload(new File([blob], posix.basename(path)), { workspaceId })
          const { addKnowledgeFile } = await this.client.request(AddKnowledgeFileDocument, {
            input: { fileId, key, ...this.labels },
          })
          report.counts[
            !before.has(key) ? 'created' : before.get(key) === addKnowledgeFile.doc.updatedAt ? 'unchanged' : 'updated'
          ]++
        } catch (error) {
          if (!isRefusedInput(error)) throw error
          report.fail(path, error.message)
        }
      }
    }
  }

  private stored() {
    const { workspaceId, prefix: keyPrefix } = this
    return allNodes(
      async (after) => (await this.client.request(StoredDocsDocument, { workspaceId, keyPrefix, after })).knowledgeDocs,
    )
  }

  /** A file that was not loaded keeps its document, and so does all that a folder which was not read may hold. */
  async prune(entries: Entry[]): Promise<void> {
    const { prefix, report } = this
    const keys = new Set(
      entries.filter(({ path }) => isDocumentName(path) || typeOf(path)).map((entry) => this.keyOf(entry)),
    )
    const unread = new Set(
      entries.filter(({ mayBeFolder }) => mayBeFolder).map(({ path }) => prefix + normalizePath(path)),
    )
    for await (const { id, key } of this.stored()) {
      if (keys.has(key) || foldersAbove(key).some((folder) => unread.has(folder))) continue
      try {
        await this.client.request(DeleteKnowledgeDocDocument, { id })
        report.counts.deleted++
        report.note(`Deleted ${key}`)
      } catch (error) {
        if (!hasCode(error, 'NOT_FOUND')) throw error
      }
    }
  }

  private keyOf({ path }: Entry): string {
    return keyOfPath(this.prefix + normalizePath(path))
  }

  /** The server takes all of a batch or none, so a refused one is halved until the file at fault is alone. */
  private async send(batch: TextFile[]): Promise<void> {
    const [first, second] = batch
    if (!first) return
    try {
      const files = batch.map(({ path, content }) => ({ path: this.prefix + path, content }))
      const input = { workspaceId: this.workspaceId, files, ...this.labels }
      const { loadKnowledge } = await this.client.request(LoadKnowledgeDocument, { input })
      for (const what of ['created', 'updated', 'unchanged'] as const) this.report.counts[what] += loadKnowledge[what]
    } catch (error) {
      if (!isRefusedInput(error)) throw error
      if (!second) return this.report.fail(first.path, error.message.replace('files[0].', 'its '))
      await this.send(batch.slice(0, batch.length >> 1))
      await this.send(batch.slice(batch.length >> 1))
    }
  }
}

export async function loadKnowledge(folder: string, options: KnowledgeOptions): Promise<void> {
  const { workspace, prefix, prune, groups, language } = options
  const types = chosenTypes(options.types)
  const load = new KnowledgeLoad(asFolder(prefix), workspace, {
    groups: groups === undefined ? undefined : listOf(groups),
    language,
  })
  const entries = await listFolder(folder)
  const shown = entries.filter(({ mayBeFolder, leftOut }) => !mayBeFolder && leftOut?.kind !== 'hidden')
  const documents = shown.filter(({ path }) => isDocumentName(path))
  const files = shown.filter(({ path }) => types.includes(typeOf(path) ?? ''))
  await load.report.around(async () => {
    for (const { path, mayBeFolder, leftOut } of entries)
      if (mayBeFolder && leftOut) load.report.leaveOut(path, leftOut)
    for (const type of fileTypes.filter((one) => !types.includes(one))) {
      const skipped = shown.filter(({ path }) => typeOf(path) === type)
      const others = skipped.length > 1 ? ` and ${skipped.length - 1} more` : ''
      if (skipped[0]) load.report.note(`Skipped ${skipped[0].path}${others}. To load such files, give --types ${type}.`)
    }
    if (documents.length + files.length === 0)
      throw new SetupError(`There is no Markdown or text file in ${folder}${prune ? ', so nothing is pruned' : ''}.`)
    await load.upload(documents)
    await load.uploadFiles(files)
    if (prune) await load.prune(entries)
  })
}
