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
