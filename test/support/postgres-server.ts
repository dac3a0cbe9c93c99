import { execFile, execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'

const debian = '/usr/lib/postgresql'
const debianFolders = existsSync(debian) ? readdirSync(debian).map((version) => join(debian, version, 'bin')) : []

/** The folder of initdb and pg_ctl: PG_BIN, else Debian's newest, else on PATH. Undefined if there is none. */
export const postgresBin = [process.env.PG_BIN, ...debianFolders.reverse(), ...process.env.PATH.split(delimiter)].find(
  (folder) => folder && existsSync(join(folder, 'initdb')),
)

export async function freePort() {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** PostgreSQL refuses to run as root. */
export function owner() {
  const id = (flag) => Number(execFileSync('id', [flag, 'postgres']))
  return process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : undefined
}

/** A PostgreSQL server of its own, in a scratch folder, with the default durability. With `primary`, it is that one's standby. */
export async function startPostgres(settings = {}, primary?) {
  if (!postgresBin) throw new Error('PostgreSQL is not installed. Install it, or set PG_BIN to the folder of initdb.')
  const folder = mkdtempSync(join(tmpdir(), 'runwire-postgres-'))
  const user = owner()
  if (user) chownSync(folder, user.uid, user.gid)
  const run = (program, ...args) =>
    promisify(execFile)(join(postgresBin, program), ['-D', folder, ...args], { cwd: folder, ...user })
  const port = await freePort()
  const options = Object.entries({
    port,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: folder,
    max_connections: 300,
    ...settings,
  })
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(' ')

  const server = {
    port,
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    pid: () => Number.parseInt(readFileSync(join(folder, 'postmaster.pid'), 'utf8'), 10),
    start: () => run('pg_ctl', '-w', '-l', join(folder, 'log'), '-o', options, 'start'),
    /** `immediate` is a crash, and `fast` an orderly shutdown. */
    stop: (mode = 'fast') => run('pg_ctl', '-w', '-m', mode, 'stop'),
    promote: () => run('pg_ctl', '-w', 'promote'),
    async remove() {
      await server.stop('immediate').catch(() => {})
      rmSync(folder, { recursive: true, force: true })
    },
  }
  if (primary) await run('pg_basebackup', '-d', primary.url, '--write-recovery-conf', '--checkpoint=fast', '--no-sync')
  else await run('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync')
  await server.start()
  return server
}
