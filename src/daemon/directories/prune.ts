import { existsSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { messageOf } from '../../lib/errors.js'
import { forgetWorktree, gitIn } from './git.js'
import { lockIfFree } from './lock.js'
import { filesOf, type Notes, notesFolder, readNotes } from './notes.js'
import { isFolder } from './work-dir.js'

interface PruneOptions {
  root: string
  days: number
  force?: boolean
  env: NodeJS.ProcessEnv
}

export interface Pruned {
  path: string
  /** Undefined if it was removed. */
  keptBecause?: string
}

/** Why removing the directory would lose work, if it would. */
async function workAtStake(path: string, { repo }: Notes, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  if (!(await isFolder(path))) return undefined
  if (!repo || !existsSync(join(path, '.git')) || (await isFolder(join(path, '.git'))))
    return (await readdir(path)).some((name) => name !== '.claude') ? 'it has files, and is no worktree' : undefined
  const git = gitIn(path, env)
  if (await git('status', '--porcelain', '--untracked-files=normal')) return 'it has uncommitted changes'
  const loose = await git('rev-list', '--max-count=1', 'HEAD', '--not', '--branches', '--tags', '--remotes')
  return loose ? 'it has commits that are on no branch' : undefined
}

async function pruneOne(key: string, { root, days, force, env }: PruneOptions): Promise<Pruned | undefined> {
  const { notesFile, lockFile } = filesOf(root, key)
  const lock = await lockIfFree(lockFile)
  try {
    const notes = await readNotes(notesFile)
    if (!notes || Date.now() - notes.usedAt < days * 86_400_000) return undefined
    const path = join(root, notes.name)
    if (!lock) return { path, keptBecause: 'it is in use' }
    const keptBecause = force ? undefined : await workAtStake(path, notes, env).catch(messageOf)
    if (keptBecause) return { path, keptBecause }
    await rm(path, { recursive: true, force: true })
    // The repository may be gone, or have forgotten the worktree already.
    if (notes.repo) await forgetWorktree(gitIn(notes.repo, env), path).catch(() => {})
    for (const file of [notesFile, lockFile]) await rm(file)
    return { path }
  } finally {
    await lock?.close()
  }
}

/** Removes the directories that no task has used for `days`: only those that a daemon made, and never a branch. */
export async function* prune(options: PruneOptions): AsyncGenerator<Pruned> {
  const folder = notesFolder(options.root)
  for (const file of existsSync(folder) ? await readdir(folder) : []) {
    const pruned = file.endsWith('.json') && (await pruneOne(basename(file, '.json'), options))
    if (pruned) yield pruned
  }
}
