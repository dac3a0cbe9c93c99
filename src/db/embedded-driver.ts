import { AsyncLocalStorage } from 'node:async_hooks'
import { closeSync, existsSync, openSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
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

/** Builds the folder under another name, so that a first start that is killed leaves no half-made database. */
async function initialise(folder: string): Promise<void> {
  const unfinished = `${folder}.new`
  rmSync(unfinished, { recursive: true, force: true })
  await (await PGlite.create(unfinished)).close()
  renameSync(unfinished, folder)
}
