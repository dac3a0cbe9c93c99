import { sql } from 'kysely'
import { Database } from '../db/database.js'
import type { Driver } from '../db/driver.js'
import { migrate } from '../db/migrate.js'
import { PostgresDriver } from '../db/postgres-driver.js'
import { Jobs } from '../jobs/jobs.js'
import { DataDir } from '../lib/data-dir.js'
import type { Log } from '../lib/log.js'
import { explainDatabaseFault } from './database-faults.js'
import type { Settings } from './settings.js'

export interface Storage {
  db: Database
  jobs: Jobs
  /** The migrations that this start applied. */
  applied: string[]
  close(): Promise<void>
}

export async function openDriver(settings: Settings): Promise<Driver> {
  if (settings.DATABASE_URL) {
    return new PostgresDriver({
      url: settings.DATABASE_URL,
      poolSize: settings.RUNWIRE_POOL_SIZE,
      timeoutMs: settings.RUNWIRE_QUERY_TIMEOUT_SECONDS * 1000,
      preparedStatements: settings.RUNWIRE_PREPARED_STATEMENTS,
    })
  }
  new DataDir(settings.RUNWIRE_DATA_DIR).create()
  const { EmbeddedDriver } = await import('../db/embedded-driver.js')
  return EmbeddedDriver.open(settings.RUNWIRE_DATA_DIR)
}

/** Runs a statement twice, the second time while a pooler's first server connection is taken, and so on another. */
export async function checkPreparedStatements(db: Database): Promise<void> {
  if (db.embedded) return
  const unseen = sql`select ${sql.lit(Math.random())}`
  await db.upkeep.all(unseen)
  await db.transaction(async (tx) => {
    await tx.all(sql`select 1`)
    await db.upkeep.all(unseen)
  }, 'recovery')
}

/** Opens the database and brings its tables, and pg-boss's, up to date. */
export async function openStorage(settings: Settings, log: Log): Promise<Storage> {
  const db = new Database(await openDriver(settings), log)
  try {
    await checkPreparedStatements(db)
    const applied = await migrate(db)
    const jobs = await Jobs.start(db, settings.RUNWIRE_LEASE_SECONDS, log)
    return { db, jobs, applied, close: () => jobs.stop().finally(() => db.close()) }
  } catch (error) {
    await db.close()
    throw explainDatabaseFault(error)
  }
}
