import { readFile, rename, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { tryParseJson } from '../../lib/json.js'

const totals = z.object({
  costUsd: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cacheReadTokens: z.number(),
  cacheWriteTokens: z.number(),
})

const notes = z.object({
  /** The directory's, in the root. */
  name: z.string().regex(/^\w[\w-]*$/),
  usedAt: z.number(),
  /** The repository of which it is a worktree. */
  repo: z.string().optional(),
  agentSessionId: z.string().optional(),
  /** Of the instructions that this session of Claude Code is known to have. */
  instructionsHash: z.string().optional(),
  totals: totals.optional(),
})

export type Totals = z.output<typeof totals>

/** What the daemon keeps beside a work directory, out of the agent's way. */
export type Notes = z.output<typeof notes>

export const notesFolder = (root: string) => join(root, '.notes')

export const filesOf = (root: string, key: string) => ({
  notesFile: join(notesFolder(root), `${key}.json`),
  lockFile: join(notesFolder(root), `${key}.lock`),
})

export const readNotes = async (file: string): Promise<Notes | undefined> =>
  notes.safeParse(tryParseJson(await readFile(file, 'utf8').catch(() => ''))).data

/** Whole or not at all. The caller holds the directory's lock. */
export async function writeNotes(file: string, written: Notes): Promise<void> {
  await writeFile(`${file}.new`, JSON.stringify(written))
  await rename(`${file}.new`, file)
}
