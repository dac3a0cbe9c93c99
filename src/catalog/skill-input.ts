import { z } from 'zod'
import { badInput } from '../lib/errors.js'
import { foldersAbove, pathInFolder, type TextFile } from '../lib/file-path.js'
import { filledText } from '../lib/input.js'
import type { Limits } from '../lib/limit.js'

/** The specification says 1,024, and skills that are published have more. */
export const longestDescription = 4096

export const isSkillMarkdown = (path: string) => path.toLowerCase() === 'skill.md'

const filePath = pathInFolder.refine(
  (path) => ![path, ...foldersAbove(path)].some(isSkillMarkdown),
  "SKILL.md is the skill's own content, not one of its files",
)

export const skillFields = z.object({
  name: z
    .string()
    .max(64)
    .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'must be lower-case letters and digits, with single hyphens between them'),
  description: z.string().max(longestDescription).pipe(filledText),
  content: z.string(),
  files: z
    .array(z.object({ path: filePath, content: z.string() }))
    .nullish()
    .transform((files) => (files === null ? [] : files)),
})

export const newSkillInput = skillFields.extend({ workspaceId: z.string().nullish() })
export const skillChangesInput = skillFields.partial().extend({ ifUpdatedAt: z.date().nullish() })

export function checkSkillFiles(limits: Pick<Limits, 'skillBytes'>, content: string, files: readonly TextFile[]): void {
  const bytes = files.reduce((sum, file) => sum + Buffer.byteLength(file.content), Buffer.byteLength(content))
  limits.skillBytes.check(bytes, 'The size of the skill in bytes')
  // Two paths that differ only in case are one file on a Mac or on Windows.
  const seen = new Set<string>()
  files.forEach(({ path }, index) => {
    if (seen.has(path.toLowerCase())) throw badInput(`files[${index}].path`, `${path} is given twice`)
    seen.add(path.toLowerCase())
  })
  files.forEach(({ path }, index) => {
    const clash = foldersAbove(path).find((folder) => seen.has(folder.toLowerCase()))
    if (clash) throw badInput(`files[${index}].path`, `${clash} is both a file and a folder`)
  })
}
