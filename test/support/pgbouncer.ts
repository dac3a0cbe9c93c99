import { spawnSync } from 'node:child_process'
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { freePort, owner } from './postgres-server.ts'
import { findProgram, startProcess } from './processes.ts'

export const pgbouncer = findProgram('pgbouncer')
export const needsPgbouncer = 'This needs pgbouncer on the PATH.'

/** The URL under which PgBouncer serves the same database in session mode, as LISTEN needs. */
export const inSessionMode = (url) => `${url}_listen`

/** A PgBouncer in transaction mode, without prepared statements. `url` is `databaseUrl` by way of it. */
export async function startPgbouncer(databaseUrl) {
  const [target, port] = [new URL(databaseUrl), await freePort()]
  const folder = mkdtempSync(join(tmpdir(), 'runwire-pgbouncer-'))
  chmodSync(folder, 0o755)
  const name = target.pathname.slice(1)
  const server = `host=${target.hostname} port=${target.port || 5432} dbname=${name}`
  const knowsStatements = /1\.(\d+)/.exec(spawnSync(pgbouncer, ['--version']).stdout)[1] >= 21
  writeFileSync(join(folder, 'users'), `"${target.username}" "${target.password}"\n`)
  writeFileSync(
    join(folder, 'pgbouncer.ini'),
    [
      '[databases]',
      `${name} = ${server}`,
      `${inSessionMode(name)} = ${server} pool_mode=session`,
      '[pgbouncer]',
      'listen_addr = 127.0.0.1',
      `listen_port = ${port}`,
      'unix_socket_dir =',
      'auth_type = trust',
      'auth_file = users',
      'pool_mode = transaction',
      'max_client_conn = 500',
      'server_login_retry = 1',
      knowsStatements ? 'max_prepared_statements = 0' : '',
    ].join('\n'),
  )
  const pooler = startProcess(['pgbouncer.ini'], {}, { program: pgbouncer, cwd: folder, ...owner() })
  await pooler.printed(/process up/, 'stderr')
  return {
    url: Object.assign(target, { host: `127.0.0.1:${port}` }).href,
    close: () => pooler.kill().then(() => rmSync(folder, { recursive: true })),
  }
}
