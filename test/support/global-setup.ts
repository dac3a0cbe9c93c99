import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { bundle } from './bundle.ts'
import { createTemplate } from './store.ts'

/** Makes the run's scratch folder and what takes seconds: a migrated database to copy, and bundled programs. */
export default async function setup() {
  const scratch = mkdtempSync(join(tmpdir(), 'runwire-test-'))
  process.env.TEST_SCRATCH = scratch
  process.env.TEST_COMPILE_CACHE = join(scratch, 'compiled')
  const [dropTemplate] = await Promise.all([
    createTemplate(),
    bundle({ runwire: 'dist/cli/main.js', 'node-with-tools': 'test/faults/support/node-with-tools.js' }, scratch),
  ])
  return async () => {
    await dropTemplate()
    rmSync(scratch, { recursive: true, force: true })
  }
}
