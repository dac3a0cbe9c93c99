import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** Makes the run's scratch folder and, since that takes seconds, one embedded database for all tests to copy. */
export default function setup() {
  const scratch = mkdtempSync(join(tmpdir(), 'runwire-test-'))
  process.env.TEST_SCRATCH = scratch
  if (!process.env.DATABASE_URL) {
    execFileSync(process.execPath, ['bin/runwire.js', 'migrate'], {
      env: { RUNWIRE_DATA_DIR: join(scratch, 'template') },
    })
  }
  return () => rmSync(scratch, { recursive: true, force: true })
}
