import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { build } from 'esbuild'

export const root = fileURLToPath(new URL('../../../', import.meta.url))
// A release finds today's packages in the folder above this one, unless it has its own.
const cache = join(root, 'node_modules', '.cache')
const run = promisify(execFile)

const packagesIn = (folder) => JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8')).packages

function needsOwnPackages(folder) {
  const today = packagesIn(root)
  return Object.entries(packagesIn(folder)).some(
    ([path, { dev, version }]) => path && !dev && today[path]?.version !== version,
  )
}

/** The folder of a release, built from the repository's history with the versions of its own lock file. */
export async function buildRelease(commit) {
  const todaysLock = createHash('sha256').update(JSON.stringify(packagesIn(root)))
  const folder = join(cache, `runwire-${commit}-${todaysLock.digest('hex').slice(0, 12)}`)
  if (existsSync(folder)) return folder
  mkdirSync(cache, { recursive: true })
  const cwd = mkdtempSync(`${folder}-`)
  try {
    const paths = ['package.json', 'package-lock.json', 'schema.graphql', 'bin', 'migrations', 'src']
    await run('git', ['archive', '--output', join(cwd, 'release.tar'), commit, ...paths], { cwd: root })
    await run('tar', ['-xf', 'release.tar'], { cwd })
    rmSync(join(cwd, 'release.tar'))
    if (needsOwnPackages(cwd)) {
      await run('npm', ['ci', '--omit=dev', '--ignore-scripts', '--prefer-offline', '--no-audit'], { cwd })
    }
    await build({ absWorkingDir: cwd, entryPoints: ['src/**/*.ts'], outdir: 'dist', format: 'esm', target: 'node20' })
    // Another test file may have been quicker.
    if (!existsSync(folder)) renameSync(cwd, folder)
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
  return folder
}
