import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'kysely'
import { copyDatabase } from '../db/copy.js'
import { Database } from '../db/database.js'
import { DataDir } from '../lib/data-dir.js'
import { SetupError } from '../lib/errors.js'
import { createLog, type Log } from '../lib/log.js'
import { loadConfigFile } from '../server/config.js'
import { explainDatabaseFault } from '../server/database-faults.js'
import { readSettings, type Settings } from '../server/settings.js'
import { openDriver, openStorage } from '../server/storage.js'

/** Before anything is migrated. Tables with no installation in them are what an earlier try has left. */
async function checkEmpty(settings: Settings, log: Log): Promise<void> {
  const db = new Database(await openDriver(settings), log)
  try {
    const tables = await db.all(
      sql<{ name: string }>`select tablename as name from pg_tables where schemaname = current_schema()`,
    )
    const isOurs = tables.some(({ name }) => name === 'runwire_migrations')
    if (isOurs ? await db.first(sql`select from installation`) : tables.length > 0)
      throw new SetupError('That database is not empty. Create a new one for the copy.')
  } catch (error) {
    throw explainDatabaseFault(error)
  } finally {
    await db.close()
  }
}

export async function copyToPostgres(url: string, configFile: string | undefined): Promise<void> {
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new SetupError('The URL must look like postgres://USER:PASSWORD@HOST/DATABASE.')
  const env = (await loadConfigFile(configFile)).env ?? process.env
  const settings = readSettings({ ...env, DATABASE_URL: undefined, RUNWIRE_ROLE: undefined })
  const dataDir = new DataDir(settings.RUNWIRE_DATA_DIR)
  if (!existsSync(join(dataDir.path, 'database')))
    throw new SetupError(`${dataDir.path} holds no embedded database. Set RUNWIRE_DATA_DIR to the folder that does.`)
  const log = createLog(settings.RUNWIRE_LOG_LEVEL)
  const onPostgres = { ...settings, DATABASE_URL: url }
  let [tables, rows] = [0, 0]

  await checkEmpty(onPostgres, log)
  const source = await openStorage(settings, log)
  try {
    const target = await openStorage(onPostgres, log)
    await copyDatabase(source.db, target.db, (table) => {
      tables++
      rows += table.rows
      if (table.rows > 0) process.stdout.write(`${table.name}: ${table.rows}\n`)
    }).finally(target.close)
  } finally {
    await source.close()
  }
  const secret = settings.RUNWIRE_SECRET
    ? 'keep RUNWIRE_SECRET as it is'
    : `set RUNWIRE_SECRET to the text in ${dataDir.pathOf('secret')}`
  process.stdout.write(
    `Copied ${rows} rows in ${tables} tables, and each table's checksum matches.\nTo use the copy, set DATABASE_URL to it and ${secret}.\n`,
  )
}
