import { Client } from '../client/client.js'
import { DataDir } from '../lib/data-dir.js'
import { SetupError } from '../lib/errors.js'

export function serverUrl(env: NodeJS.ProcessEnv, local?: string): string {
  const url = env.RUNWIRE_URL || local || `http://127.0.0.1:${env.PORT || 4000}`
  if (!/^https?:\/\//.test(url)) throw new SetupError('RUNWIRE_URL must be an http or https URL.')
  return url
}

const dataDirOf = (env: NodeJS.ProcessEnv) => new DataDir(env.RUNWIRE_DATA_DIR || '.runwire')

export const targetUrl = (env = process.env) => serverUrl(env, dataDirOf(env).read('url'))

/** A client for the server that the settings name, or else for the one whose data folder is here. */
export function connect(env = process.env): Client {
  const [dataDir, url] = [dataDirOf(env), targetUrl(env)]
  // The local server's token is never sent to another server.
  const localToken = env.RUNWIRE_URL && url !== dataDir.read('url') ? undefined : dataDir.read('admin-token')
  const token = env.RUNWIRE_TOKEN || env.RUNWIRE_ADMIN_TOKEN || localToken
  if (token) return new Client(url, token.trim())
  throw new SetupError(
    env.RUNWIRE_URL
      ? 'RUNWIRE_URL is set, so set RUNWIRE_TOKEN too.'
      : `There is no token in ${dataDir.path}. Start a server from this folder, or set RUNWIRE_URL and RUNWIRE_TOKEN.`,
  )
}
