import { constants, existsSync } from 'node:fs'
import { access } from 'node:fs/promises'
import { dirname } from 'node:path'
import { sql } from 'kysely'
import { Database } from '../../db/database.js'
import { Listener } from '../../db/listener.js'
import { checkVersion } from '../../db/migrate.js'
import { createLog } from '../../lib/log.js'
import { explainDatabaseFault, lacksCreate } from '../../server/database-faults.js'
import type { Settings } from '../../server/settings.js'
import { checkPreparedStatements, openDriver } from '../../server/storage.js'
import type { Report } from './finding.js'

const subject = 'Database'

/** The embedded database is not opened, since a running server has it to itself. */
async function checkFolder(folder: string, report: Report): Promise<void> {
  let nearest = folder
  while (!existsSync(nearest)) nearest = dirname(nearest)
  await access(`${nearest}/`, constants.W_OK).catch(() => {
    throw new Error(`RUNWIRE_DATA_DIR is ${folder}, and ${nearest} is not a folder that this user may write to.`)
  })
  report({ level: 'ok', subject, text: `Embedded, in ${folder}.` })
}

export async function checkDatabase(settings: Settings, report: Report): Promise<void> {
  if (!settings.DATABASE_URL) return checkFolder(settings.RUNWIRE_DATA_DIR, report)
  const log = createLog('silent')
  const db = new Database(await openDriver(settings), log)
  try {
    await checkPreparedStatements(db)
    const version = await checkVersion(db)
    const { mayCreate } = await db.one(sql<{ mayCreate: boolean | null }>`
      select has_schema_privilege(current_schema(), 'create')
        and (has_database_privilege(current_database(), 'create') or to_regnamespace('pgboss') is not null) as may_create`)
    if (!mayCreate) throw new Error(lacksCreate)
    report({ level: 'ok', subject, text: `PostgreSQL ${version}.` })

    const listener = new Listener(settings.RUNWIRE_LISTEN_URL ?? settings.DATABASE_URL, db, log)
    const hears = await listener.hears().finally(() => listener.stop())
    const advice =
      'Notifications do not arrive, so nodes would poll. Set RUNWIRE_LISTEN_URL to an address with no pooler.'
    if (!hears) report({ level: 'warning', subject, text: advice })
  } catch (error) {
    throw explainDatabaseFault(error)
  } finally {
    await db.close()
  }
}
