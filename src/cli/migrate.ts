import { createLog } from '../lib/log.js'
import { readSettings } from '../server/settings.js'
import { openStorage } from '../server/storage.js'

export async function migrateOnly(): Promise<void> {
  const settings = readSettings(process.env)
  const { applied, close } = await openStorage(settings, createLog(settings.RUNWIRE_LOG_LEVEL))
  await close()
  process.stdout.write(applied.length > 0 ? `Applied ${applied.join(', ')}.\n` : 'The database is up to date.\n')
}
