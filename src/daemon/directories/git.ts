import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { promisify } from 'node:util'
import { childEnvironment } from '../processes/environment.js'

export type Git = (...args: string[]) => Promise<string>

export const gitIn =
  (folder: string, env: NodeJS.ProcessEnv, signal?: AbortSignal): Git =>
  async (...args) => {
    const options = { env: childEnvironment(env), signal, maxBuffer: 64 * 1024 * 1024 }
    return (await promisify(execFile)('git', ['-C', folder, '-c', 'core.fsmonitor=false', ...args], options)).stdout
  }

async function worktreesOf(git: Git) {
  const records = (await git('worktree', 'list', '--porcelain')).trim().split('\n\n')
  return records.map((record) => ({
    path: record.match(/^worktree (.*)/)?.[1] ?? '',
    branch: record.match(/^branch refs\/heads\/(.*)/m)?.[1],
  }))
}

/** Twice forced, since git locks a worktree while it makes it, and may have been killed then. */
export const forgetWorktree = (git: Git, path: string) => git('worktree', 'remove', '--force', '--force', path)

/** Takes up `branch` where it was left. If another worktree has it checked out, `spare` branches off it. */
export async function addWorktree(git: Git, path: string, branch: string, spare: string): Promise<void> {
  let taken = false
  // `git worktree prune` would also forget the owner's worktrees on a disk that is not mounted.
  for (const other of await worktreesOf(git)) {
    if (other.path !== path && other.branch !== branch) continue
    if (existsSync(other.path)) taken = true
    else await forgetWorktree(git, other.path)
  }
  const exists = async (name: string) => (await git('branch', '--list', name)) !== ''
  if (await exists(spare)) await git('worktree', 'add', path, spare)
  else if (taken) await git('worktree', 'add', '-b', spare, path, `refs/heads/${branch}`)
  else if (await exists(branch)) await git('worktree', 'add', path, branch)
  else await git('worktree', 'add', '-b', branch, path, 'HEAD')
}
