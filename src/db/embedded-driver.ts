import { AsyncLocalStorage } from 'node:async_hooks'
import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { closeSync, existsSync, openSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { PGlite } from '@electric-sql/pglite'
import { tryLock } from 'fs-native-extensions'
import type pg from 'pg'
import { RunwireError, SetupError } from '../lib/errors.js'
import { deferred } from '../lib/wait.js'
import { watchDisk } from './disk.js'
import type { Connection, Driver } from './driver.js'
import { connectTo } from './embedded-client.js'
import { statementNamer } from './plans.js'
import { PostgresConnection } from './postgres-connection.js'

/** PGlite behind a queue: it has one connection, and no lock against a second process. */
export class EmbeddedDriver implements Driver {
  readonly embedded = true
  private free: Promise<void> = Promise.resolve()
  private readonly holder = new AsyncLocalStorage<{ active: boolean }>()
  private readonly connection: Connection
  private release = () => {}

  private constructor(
    private readonly pglite: PGlite,
    client: pg.Client,
    private readonly lockFile: number,
    readonly isDiskFull: () => boolean,
  ) {
    // The one connection cannot be replaced. The next holder's statements run after this rollback.
    this.connection = new PostgresConnection(client, { nameOf: statementNamer(), timeoutMs: 0 }, (discard) => {
      if (discard) this.connection.script('rollback').catch(() => {})
      this.release()
    })
  }

  static async open(dataDir: string): Promise<EmbeddedDriver> {
    // The kernel holds this lock, so it ends with the process, however that ends.
    const lockFile = openSync(join(dataDir, 'lock'), 'a', 0o600)
    try {
      if (!tryLock(lockFile)) {
        throw new SetupError(
          `Another Runwire process is using ${dataDir}. Stop it, choose another RUNWIRE_DATA_DIR, ` +
            'or set DATABASE_URL to run several servers.',
        )
      }
      const folder = join(dataDir, 'database')
      if (!existsSync(folder)) await initialise(folder)
      const pglite = await PGlite.create(folder)
      return new EmbeddedDriver(pglite, await connectTo(pglite), lockFile, watchDisk(folder))
    } catch (error) {
      closeSync(lockFile)
      throw error
    }
  }

  async connect(): Promise<Connection> {
    if (this.holder.getStore()?.active) {
      throw new Error('The database was used from inside a transaction, which would deadlock. Use the transaction.')
    }
    const previous = this.free
    const released = deferred()
    this.free = released.promise
    await previous
    if (this.pglite.closed) {
      released.resolve()
      throw new RunwireError('UNAVAILABLE', 'The database has been closed.')
    }

    this.release = released.resolve
    return this.connection
  }

  async holding<T>(work: () => Promise<T>): Promise<T> {
    const hold = { active: true }
    try {
      return await this.holder.run(hold, work)
    } finally {
      hold.active = false
    }
  }

  async close(): Promise<void> {
    const connection = await this.connect()
    // After whatever its last holder left unanswered.
    await connection.script('')
    await this.pglite.close()
    connection.release()
    closeSync(this.lockFile)
    // Or it would go on slowing every promise of the process.
    this.holder.disable()
  }
}

/**
 * Builds the folder under another name, so that a first start that is killed leaves no half-made database. It takes
 * some 500 MB that Node is slow to give back, so another process does it.
 */
async function initialise(folder: string): Promise<void> {
  // A helper may outlive a start that was killed, so each has its own folder.
  for (const name of readdirSync(dirname(folder)))
    if (name.startsWith(`${basename(folder)}.new`))
      rmSync(join(dirname(folder), name), { recursive: true, force: true, maxRetries: 5 })
  const unfinished = `${folder}.new-${randomUUID()}`
  const program = 'require(process.argv[1]).PGlite.create(process.argv[2]).then((database) => database.close())'
  const library = createRequire(import.meta.url).resolve('@electric-sql/pglite')
  await promisify(execFile)(process.execPath, [
    '--liftoff-only',
    '--input-type=commonjs',
    '--eval',
    program,
    library,
    unfinished,
  ])
  renameSync(unfinished, folder)
}
