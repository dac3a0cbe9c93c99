import { createLog } from '../lib/log.js'
import { loadConfigFile } from '../server/config.js'
import { readSettings } from '../server/settings.js'
import { openStorage } from '../server/storage.js'

export async function migrateOnly(configFile: string | undefined): Promise<void> {
  const settings = readSettings((await loadConfigFile(configFile)).env ?? process.env)
  const { applied, close } = await openStorage(settings, createLog(settings.RUNWIRE_LOG_LEVEL))
  await close()
  process.stdout.write(applied.length > 0 ? `Applied ${applied.join(', ')}.\n` : 'The database is up to date.\n')
}
