import { createReadStream } from 'node:fs'
import { readdir, realpath, stat } from 'node:fs/promises'
import { isAbsolute, join, relative, sep } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { getSystemErrorMap } from 'node:util'
import { messageOf, SetupError } from '../lib/errors.js'
import { pathInFolder } from '../lib/file-path.js'
import type { Limit } from '../lib/limit.js'

export interface LeftOut {
  /** Hidden things are passed over in silence, and a barred link with a notice. */
  kind: 'hidden' | 'barred' | 'binary' | 'failed'
  why: string
}

export interface Entry {
  /** From the folder, with forward slashes. */
  path: string
  /** On the disk. */
  place: string
  /** A folder is listed only if it is left out. A link that leads nowhere may have been one. */
  mayBeFolder: boolean
  leftOut?: LeftOut
}

export const isDocumentName = (path: string) => /\.(md|markdown|mdx|te?xt)$/i.test(path)

/** Without the path that Node puts in its messages. */
const reasonOf = (error: unknown) =>
  getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error)

const unreadable = (error: unknown): LeftOut => ({ kind: 'failed', why: `It cannot be read: ${reasonOf(error)}.` })

function isWithin(folder: string, place: string): boolean {
  const way = relative(folder, place)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}

/** The names of all that a folder holds, in the same order on every machine. No file is opened. */
export async function listFolder(folder: string): Promise<Entry[]> {
  const entries: Entry[] = []
  const followed = new Set<string>()

  async function walk(root: string, at: string, above: string): Promise<void> {
    const items = await readdir(at, { withFileTypes: true })
    for (const item of items.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const [path, here, isLink] = [above + item.name, join(at, item.name), item.isSymbolicLink()]
      let mayBeFolder = isLink || item.isDirectory()
      const leaveOut = (leftOut: LeftOut) => entries.push({ path, place: here, mayBeFolder, leftOut })
      if (item.name.startsWith('.') || item.name === 'node_modules') {
        leaveOut({ kind: 'hidden', why: 'It is hidden.' })
        continue
      }
      try {
        const place = isLink ? await realpath(here) : here
        const target = isLink ? await stat(place) : item
        mayBeFolder = target.isDirectory()
        if (!isWithin(root, place)) leaveOut({ kind: 'barred', why: 'It is a link out of the folder.' })
        else if (target.isFile()) entries.push({ path, place, mayBeFolder })
        else if (!mayBeFolder) leaveOut({ kind: 'barred', why: 'It is not a regular file.' })
        else if (isWithin(place, at) || followed.has(here))
          leaveOut({ kind: 'barred', why: 'It is a link to a folder that is read already.' })
        else {
          // No link is followed twice, so folders that link to each other come to an end.
          if (isLink) followed.add(here)
          await walk(root, place, `${path}/`)
        }
      } catch (error) {
        leaveOut(unreadable(error))
      }
    }
  }

  try {
    const root = await realpath(folder)
    await walk(root, root, '')
  } catch (error) {
    throw new SetupError(`The folder ${folder} cannot be read: ${reasonOf(error)}.`)
  }
  return entries
}

/** The text of a file, or why it is left out. No more than the limit is ever held. */
export async function readText({ path, place, leftOut }: Entry, limit: Limit): Promise<string | LeftOut> {
  if (leftOut) return leftOut
  if (!pathInFolder.safeParse(path).success)
    return { kind: 'failed', why: 'Its path is too long, or has a character that a path may not have.' }
  const bytes = await buffer(createReadStream(place, { end: limit.value })).catch(unreadable)
  if ('why' in bytes) return bytes
  const isTooLarge = bytes.length > limit.value
  const binary: LeftOut = { kind: isDocumentName(path) ? 'failed' : 'binary', why: 'It is not UTF-8 text.' }
  try {
    // With `stream`, a character that the limit cut in two is no error.
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: isTooLarge })
    if (text.includes('\0')) return binary
    return isTooLarge ? { kind: 'failed', why: limit.refusal('Its size in bytes').message } : text
  } catch {
    return binary
  }
}
