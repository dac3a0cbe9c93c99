import { lstat, mkdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Claim, DaemonSettings } from '../settings.js'
import { addWorktree, gitIn } from './git.js'
import { waitForLock } from './lock.js'
import { filesOf, type Notes, notesFolder, readNotes, writeNotes } from './notes.js'
import { slug } from './slug.js'

export interface WorkDir {
  path: string
  notes: Notes
  note(changes: Partial<Notes>): Promise<void>
  close(): Promise<void>
}

/** A link to a folder is none. */
export const isFolder = async (path: string) => Boolean((await lstat(path).catch(() => undefined))?.isDirectory())

async function create({ root, repo, env }: DaemonSettings, claim: Claim, path: string, signal: AbortSignal) {
  await rm(path, { force: true })
  if (!repo) return mkdir(path)
  const branch = `runwire/${slug(claim.agentName)}/${slug(claim.issueKey ?? claim.sessionId)}`
  // One git trips over the worktree that another has half made.
  const lock = await waitForLock(join(notesFolder(root), 'repository'), signal)
  const spare = `${branch}-${slug(claim.sessionId).slice(-6)}`
  await addWorktree(gitIn(repo, env, signal), path, branch, spare).finally(() => lock.close())
}

/** The session's directory, as it was left or else new. Until it is closed, no other run or prune can have it. */
export async function openWorkDir(settings: DaemonSettings, claim: Claim, signal: AbortSignal): Promise<WorkDir> {
  const { root, repo } = settings
  const key = slug(claim.sessionId)
  const { notesFile, lockFile } = filesOf(root, key)
  await mkdir(notesFolder(root), { recursive: true, mode: 0o700 })
  const lock = await waitForLock(lockFile, signal)
  try {
    // The noted name outlasts a change of the agent's.
    const earlier = await readNotes(notesFile)
    const name = earlier?.name ?? `${slug(claim.issueKey ?? claim.agentName)}-${key}`
    const path = join(root, name)
    const exists = await isFolder(path)
    const notes = (exists && earlier) || { name, repo, usedAt: 0 }
    const note = (changes: Partial<Notes>) =>
      writeNotes(notesFile, Object.assign(notes, changes, { usedAt: Date.now() }))
    await note({})
    if (!exists) await create(settings, claim, path, signal)
    return { path, notes, note, close: () => note({}).finally(() => lock.close()) }
  } catch (error) {
    await lock.close()
    throw error
  }
}
