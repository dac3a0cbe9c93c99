import { posix } from 'node:path'
import { z } from 'zod'

export interface TextFile {
  path: string
  content: string
}

/** `a\b.md` and `./a/b.md` are both `a/b.md`, and an accent is the same however a file system spells it. */
export const normalizePath = (path: string) => posix.normalize(path.normalize().replaceAll('\\', '/'))

export const pathInFolder = z
  .string()
  .max(500)
  .transform(normalizePath)
  .refine((path) => !/^(\/|[a-z]:|\.\.?(\/|$))|\/$|\p{Cc}/iu.test(path), 'must name a file inside its folder')

/** Files for a workspace, or for the default one. */
export const uploadInput = z.object({
  workspaceId: z.string().nullish(),
  files: z.array(z.object({ path: pathInFolder, content: z.string() })),
})

/** A document's key: its path without the extension. The `.2` of `notes-1.2` is none. */
export const keyOfPath = (path: string) => path.replace(/(?<=[^/])\.[a-z][a-z\d]{0,9}$/i, '')

/** For `a/b/c.md`, `a` and `a/b`. */
export const foldersAbove = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))
