import { setFlagsFromString } from 'node:v8'
import { DataDir } from '../lib/data-dir.js'
import { loadConfigFile } from '../server/config.js'
import { createServer, type Server } from '../server/create-server.js'
import { readSettings, type Settings } from '../server/settings.js'
import { onStopSignals } from './stop-signals.js'

function tokenPlace(server: Server, settings: Settings, dataDir: DataDir): string {
  if (settings.RUNWIRE_ADMIN_TOKEN) return 'RUNWIRE_ADMIN_TOKEN'
  return server.adminToken ? dataDir.pathOf('admin-token') : 'set by an earlier start; RUNWIRE_ADMIN_TOKEN replaces it'
}

function banner(server: Server, settings: Settings, dataDir: DataDir): string {
  const url = settings.RUNWIRE_PUBLIC_URL ?? server.url
  if (settings.RUNWIRE_ROLE === 'worker') return `Runwire is working. Health and metrics: ${server.url}\n`
  // A log file must not get the token. A terminal gets it in a fragment, which browsers never send.
  const signIn = process.stdout.isTTY && server.adminToken ? `#token=${encodeURIComponent(server.adminToken)}` : ''
  const demoNote = server.defaultModel === 'offline/demo' ? ' (set ANTHROPIC_API_KEY for a real one)' : ''
  return `Runwire is serving at ${url}

  Console    ${url}/${signIn}
  GraphiQL   ${url}/graphql${signIn}
  Token      ${tokenPlace(server, settings, dataDir)}
  Database   ${settings.DATABASE_URL ? 'PostgreSQL' : `embedded, in ${dataDir.path}`}
  Model      ${server.defaultModel}${demoNote}

Try, in another terminal:  npx runwire chat "Hello"
`
}

export async function serve(configFile: string | undefined): Promise<void> {
  const options = await loadConfigFile(configFile)
  const settings = readSettings(options.env ?? process.env)
  const dataDir = new DataDir(settings.RUNWIRE_DATA_DIR)
  // Optimising WebAssembly takes 500 MB at its peak for the embedded database, and keeps 10 MB for Node's HTTP parser.
  // What the config has loaded by now is still optimised.
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering')
  const server = await createServer(options)
  onStopSignals(
    () => void server.stop().then(() => process.exit(0)),
    () => process.exit(1),
  )
  process.stdout.write(banner(server, settings, dataDir))
}
