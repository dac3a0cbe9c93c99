export interface Picked {
  /** With the name of the folder that was chosen. */
  path: string
  file: File
}

export interface LeftOut {
  path: string
  why: string
}

const isHidden = (name: string) => name.startsWith('.') || name === 'node_modules'

/** What is hidden inside a folder is passed over in silence. The folder itself may be hidden. */
export const pickedFrom = (files: File[]): Picked[] =>
  files
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => !path.split('/').slice(1).some(isHidden))

async function filesBelow(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))
    return [{ path: entry.fullPath.slice(1), file }]
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const picked: Picked[] = []
  // A reader gives a folder's entries in several parts, and then an empty one.
  for (;;) {
    const part = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (part.length === 0) return picked
    for (const child of part) if (!isHidden(child.name)) picked.push(...(await filesBelow(child)))
  }
}

/** To be called during the drop event, after which the browser empties its items. */
export async function droppedFrom({ items }: DataTransfer): Promise<Picked[]> {
  const reads = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()]
    if (entry?.isDirectory) return filesBelow(entry)
    return file ? [{ path: file.name, file }] : []
  })
  return (await Promise.all(reads)).flat()
}

// The default bound of a whole request. The server applies its own, lower limits.
const mostMegabytes = 32

export async function readText({ path, file }: Picked): Promise<{ path: string; content: string } | LeftOut> {
  if (file.size > mostMegabytes * 2 ** 20) return { path, why: `It is larger than ${mostMegabytes} MB.` }
  try {
    const content = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer())
    if (!content.includes('\0')) return { path, content }
  } catch (error) {
    if (error instanceof DOMException) return { path, why: 'It cannot be read.' }
  }
  return { path, why: 'It is not UTF-8 text.' }
}
