import type { Client } from 'runwire/client'
import { inPlainWords } from '../ui/explain.js'
import { readAll } from '../upload/read-all.js'
import { type LeftOut, type Picked, readText } from '../upload/read-files.js'
import { type Ask, isRefusedInput, type UploadReport } from '../upload/use-upload.js'
import {
  AddKnowledgeFileDocument,
  DocumentKeysDocument,
  LoadKnowledgeDocument,
  type TextFileInput,
} from './knowledge.generated.js'
import { PlaceDocuments, placesFor } from './place-documents.js'

const [batchBytes, batchFiles] = [1024 * 1024, 50]
const extension = /\.(md|markdown|mdx|te?xt|pdf|docx|xlsx|[ct]sv|x?html?)$/i
/** These go in batches. The others are uploaded one by one, for the server to read. */
const textExtension = /\.(md|markdown|mdx|te?xt)$/i
const notText = 'It is not a PDF, DOCX, XLSX, CSV, HTML, Markdown or text file.'

interface Target {
  workspaceId: string
  groups?: string[]
}

/** As the server makes it. Undefined for a file that is no document. */
const keyOf = (path: string) => (extension.test(path) ? path.normalize().replace(extension, '') : undefined)

/** As in `runwire knowledge load`, a folder's own name is no part of its keys. Several folders keep theirs. */
function withinFolder(picked: Picked[]): { folder?: string; files: Picked[] } {
  const folder = picked[0]?.path.match(/^[^/]+\//)?.[0]
  if (!folder || !picked.every(({ path }) => path.startsWith(folder))) return { files: picked }
  return { folder, files: picked.map(({ path, file }) => ({ path: path.slice(folder.length), file })) }
}

/** Asks first if a stored document would be replaced, or looks like one of these. */
export async function* uploadDocuments(client: Client, to: Target, picked: Picked[], ask: Ask) {
  const { workspaceId } = to
  const { folder, files } = withinFolder(picked)
  const stored = await readAll(
    async (after) => (await client.request(DocumentKeysDocument, { workspaceId, after })).knowledgeDocs,
  )
  const keys = files.flatMap(({ path }) => keyOf(path) ?? [])
  const places = placesFor(
    keys,
    folder?.normalize(),
    stored.map(({ key }) => key),
  )
  const prefix = places.some(({ replaces }) => replaces.length > 0)
    ? await ask<string>((answer) => <PlaceDocuments places={places} answer={answer} />)
    : ''
  if (prefix === undefined) return
  yield* sendDocuments(
    client,
    to,
    files.map(({ path, file }) => ({ path: prefix + path, file })),
    new Map(stored.map(({ key, updatedAt }) => [key, updatedAt])),
  )
}

/** Puts a file's text in the place of one document, whatever the file is called. */
export async function* replaceDocument(client: Client, workspaceId: string, key: string, [picked]: Picked[], ask: Ask) {
  const ending = picked && extension.exec(picked.path)?.[0]
  if (!picked || !ending) throw new Error(notText)
  if (
    (await ask((answer) => <PlaceDocuments places={[{ prefix: '', replaces: [key] }]} answer={answer} />)) === undefined
  )
    return
  yield* sendDocuments(client, { workspaceId }, [{ path: key + ending, file: picked.file }], new Map([[key, '']]))
}

/** The server names a file by its place in the request. */
const inFileWords = ({ message }: Error) =>
  inPlainWords(message.replace(/files\[0]\.content/, 'the file').replace(/files\[0]\.path:/, 'Its path'))

/** Reads and sends a batch at a time, and reports after each. */
async function* sendDocuments(
  client: Client,
  { workspaceId, groups }: Target,
  picked: Picked[],
  changedAt: Map<string, string>,
): AsyncGenerator<UploadReport> {
  const counts = { created: 0, updated: 0, unchanged: 0 }
  const leftOut: LeftOut[] = []
  const report = (done: number) => ({
    done,
    total: picked.length,
    summary: `${counts.created} added, ${counts.updated} replaced, ${counts.unchanged} unchanged.`,
    leftOut: [...leftOut],
  })

  // The server takes all of a batch or none, so a refused one is halved until the file at fault is alone.
  async function send(files: TextFileInput[]): Promise<void> {
    const [first, second] = files
    if (!first) return
    try {
      const { loadKnowledge } = await client.request(LoadKnowledgeDocument, { input: { workspaceId, groups, files } })
      for (const what of ['created', 'updated', 'unchanged'] as const) counts[what] += loadKnowledge[what]
    } catch (error) {
      if (!isRefusedInput(error)) throw error
      if (!second) return void leftOut.push({ path: first.path, why: inFileWords(error) })
      await send(files.slice(0, files.length >> 1))
      await send(files.slice(files.length >> 1))
    }
  }

  async function sendFile(key: string, { path, file }: Picked): Promise<void> {
    try {
      const { id: fileId } = await client.upload(file, { workspaceId })
      const { doc } = (await client.request(AddKnowledgeFileDocument, { input: { fileId, key, groups } }))
        .addKnowledgeFile
      counts[!changedAt.has(key) ? 'created' : changedAt.get(key) === doc.updatedAt ? 'unchanged' : 'updated']++
    } catch (error) {
      if (!isRefusedInput(error)) throw error
      leftOut.push({ path, why: inPlainWords(error.message.replace(file.name, 'It')) })
    }
  }

  const pathOfKey = new Map<string, string>()
  const batch: TextFileInput[] = []
  let bytes = 0
  yield report(0)
  for (const [index, { path, file }] of picked.entries()) {
    const key = keyOf(path) ?? ''
    const read = !key ? { path, why: notText } : textExtension.test(path) ? await readText({ path, file }) : undefined
    if (read && 'why' in read) leftOut.push(read)
    else if (pathOfKey.has(key)) leftOut.push({ path, why: `It has the same key as ${pathOfKey.get(key)}.` })
    else if (!read) {
      pathOfKey.set(key, path)
      await sendFile(key, { path, file })
      yield report(index + 1)
    } else {
      if (bytes + file.size > batchBytes || batch.length === batchFiles) {
        await send(batch.splice(0))
        yield report(index)
        bytes = 0
      }
      pathOfKey.set(key, path)
      batch.push(read)
      bytes += file.size
    }
  }
  await send(batch)
  yield report(picked.length)
}
