import type { Client } from 'runwire/client'
import { type LeftOut, type Picked, readText } from '../upload/read-files.js'
import { isRefusedInput, type UploadReport } from '../upload/use-upload.js'
import { LoadKnowledgeDocument, type TextFileInput } from './knowledge.generated.js'

const [batchBytes, batchFiles] = [1024 * 1024, 50]
const extension = /\.(md|markdown|mdx|te?xt)$/i

/** As in `runwire knowledge load`, a folder's own name is no part of its keys. Several folders keep theirs. */
function withinFolder(picked: Picked[]): Picked[] {
  const folder = picked[0]?.path.match(/^[^/]+\//)?.[0]
  if (!folder || !picked.every(({ path }) => path.startsWith(folder))) return picked
  return picked.map(({ path, file }) => ({ path: path.slice(folder.length), file }))
}

/** Reads and sends a batch at a time, and reports after each. */
export async function* uploadDocuments(
  client: Client,
  workspaceId: string,
  picked: Picked[],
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
      const { loadKnowledge } = await client.request(LoadKnowledgeDocument, { input: { workspaceId, files } })
      for (const what of ['created', 'updated', 'unchanged'] as const) counts[what] += loadKnowledge[what]
    } catch (error) {
      if (!isRefusedInput(error)) throw error
      if (!second) return void leftOut.push({ path: first.path, why: error.message.replace('files[0].', 'its ') })
      await send(files.slice(0, files.length >> 1))
      await send(files.slice(files.length >> 1))
    }
  }

  const pathOfKey = new Map<string, string>()
  const batch: TextFileInput[] = []
  let bytes = 0
  yield report(0)
  for (const [index, { path, file }] of withinFolder(picked).entries()) {
    const key = path.replace(extension, '')
    const read = key === path ? { path, why: 'It is not Markdown or text.' } : await readText({ path, file })
    if ('why' in read) leftOut.push(read)
    else if (pathOfKey.has(key)) leftOut.push({ path, why: `It has the same key as ${pathOfKey.get(key)}.` })
    else {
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
