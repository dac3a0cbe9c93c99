import { DeleteKnowledgeDocDocument, LoadKnowledgeDocument, StoredDocsDocument } from '../client/loading.generated.js'
import { hasCode, SetupError } from '../lib/errors.js'
import { foldersAbove, keyOfPath, normalizePath, pathInFolder, type TextFile } from '../lib/file-path.js'
import { allNodes } from './all-nodes.js'
import { type Entry, isDocumentName, listFolder, readText } from './folder.js'
import { LoadReport } from './load-report.js'
import { isRefusedInput, localLimit, patientRequests } from './load-requests.js'

export interface KnowledgeOptions {
  workspace?: string
  prefix?: string
  prune?: boolean
}

const [batchBytes, batchFiles] = [1024 * 1024, 200]

/** A prefix is a folder, so that `docs` does not take in `docs-old`. */
function asFolder(prefix: string | undefined): string {
  if (prefix === undefined) return ''
  const { data } = pathInFolder.safeParse(prefix.replace(/[/\\]+$/, ''))
  if (!data) throw new SetupError('--prefix must be a relative path, such as docs or teams/support.')
  return `${data}/`
}

class KnowledgeLoad {
  readonly report = new LoadReport('Documents')
  private readonly request = patientRequests(this.report)

  constructor(
    private readonly prefix: string,
    private readonly workspaceId: string | undefined,
  ) {}

  async upload(documents: Entry[]): Promise<void> {
    const limit = localLimit('documentBytes', 'RUNWIRE_MAX_DOCUMENT_BYTES')
    const pathOfKey = new Map<string, string>()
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

  /** A file that was not loaded keeps its document, and so does all that a folder which was not read may hold. */
  async prune(entries: Entry[]): Promise<void> {
    const { workspaceId, prefix, report } = this
    const keys = new Set(entries.filter(({ path }) => isDocumentName(path)).map((entry) => this.keyOf(entry)))
    const unread = new Set(
      entries.filter(({ mayBeFolder }) => mayBeFolder).map(({ path }) => prefix + normalizePath(path)),
    )
    const stored = allNodes(
      async (after) =>
        (await this.request(StoredDocsDocument, { workspaceId, keyPrefix: prefix, after })).knowledgeDocs,
    )
    for await (const { id, key } of stored) {
      if (keys.has(key) || foldersAbove(key).some((folder) => unread.has(folder))) continue
      try {
        await this.request(DeleteKnowledgeDocDocument, { id })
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
      const input = { workspaceId: this.workspaceId, files }
      const { loadKnowledge } = await this.request(LoadKnowledgeDocument, { input })
      for (const what of ['created', 'updated', 'unchanged'] as const) this.report.counts[what] += loadKnowledge[what]
    } catch (error) {
      if (!isRefusedInput(error)) throw error
      if (!second) return this.report.fail(first.path, error.message.replace('files[0].', 'its '))
      await this.send(batch.slice(0, batch.length >> 1))
      await this.send(batch.slice(batch.length >> 1))
    }
  }
}

export async function loadKnowledge(folder: string, { workspace, prefix, prune }: KnowledgeOptions): Promise<void> {
  const load = new KnowledgeLoad(asFolder(prefix), workspace)
  const entries = await listFolder(folder)
  const documents = entries.filter(
    ({ path, mayBeFolder, leftOut }) => !mayBeFolder && isDocumentName(path) && leftOut?.kind !== 'hidden',
  )
  await load.report.around(async () => {
    for (const { path, mayBeFolder, leftOut } of entries)
      if (mayBeFolder && leftOut) load.report.leaveOut(path, leftOut)
    if (documents.length === 0)
      throw new SetupError(`There is no Markdown or text file in ${folder}${prune ? ', so nothing is pruned' : ''}.`)
    await load.upload(documents)
    if (prune) await load.prune(entries)
  })
}
