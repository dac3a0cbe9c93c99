import { spawnSync } from 'node:child_process'
import { describe, test } from 'vitest'
import { buildRelease, root } from './build-release.ts'

/** Add each release's commit here. */
const releasedCommits = ['688cc51']

/** Declares a suite for each release, and gives it the release's folder. In CI, a commit that is absent fails it. */
export function describeReleases(declare) {
  describe.each(releasedCommits)('release %s', async (commit) => {
    const isPresent = spawnSync('git', ['cat-file', '-e', commit], { cwd: root }).status === 0
    if (isPresent || process.env.CI) declare(await buildRelease(commit))
    else test.skip('needs git, and a clone with the whole history', () => {})
  })
}
