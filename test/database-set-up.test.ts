import { spawnSync } from 'node:child_process'
import { chmodSync, chownSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { createServer } from '../src/index.ts'
import { Api } from './support/api.ts'
import { needsPgbouncer, pgbouncer, startPgbouncer } from './support/pgbouncer.ts'
import { owner, postgresBin, startPostgres } from './support/postgres-server.ts'
import { findProgram, runCommand } from './support/processes.ts'
import { adminToken, createStore, onPostgres } from './support/store.ts'

describe.runIf(onPostgres && postgresBin && findProgram('openssl'))('a managed PostgreSQL', () => {
  let folder
  let postgres
  const inFolder = (name) => join(folder, name)
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'runwire-tls-'))
    chmodSync(folder, 0o755)
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -days 1'
    for (const name of ['own', 'other'])
      spawnSync('openssl', `${request} -keyout ${name}.key -out ${name}.pem`.split(' '), { cwd: folder })
    if (owner()) chownSync(inFolder('own.key'), owner().uid, owner().gid)
    postgres = await startPostgres({
      fsync: 'off',
      ssl: 'on',
      ssl_cert_file: inFolder('own.pem'),
      ssl_key_file: inFolder('own.key'),
    })
  })
  afterAll(async () => {
    await postgres?.remove()
    rmSync(folder, { recursive: true })
  })

  /** The result of one turn on a server with these settings, or why it does not start. */
  async function outcomeWith(env) {
    const server = await createServer({ env: { ...env, RUNWIRE_LOG_LEVEL: 'silent' } }).catch((error) => error)
    if (server instanceof Error) return `${server.name}: ${server.message}`
    const api = new Api(server.url, adminToken)
    const { status } = await api.turn({ agentId: await api.createAgent() })
    await server.stop()
    return status
  }

  test('with a private CA is reached under sslmode=require, and verified where that is asked for', async () => {
    const { env } = await createStore(postgres.url)
    const under = (query) =>
      outcomeWith({ ...env, DATABASE_URL: `${env.DATABASE_URL.replace('127.0.0.1', 'localhost')}?${query}` })
    expect(await under('sslmode=require')).toBe('COMPLETED')
    expect(await under(`sslmode=verify-full&sslrootcert=${inFolder('own.pem')}`)).toBe('COMPLETED')
    for (const query of ['sslmode=verify-full', `sslmode=require&sslrootcert=${inFolder('other.pem')}`])
      expect(await under(query)).toMatch(/^SetupError: .*certificate.*sslrootcert/)
  })

  test.each(['', 'grant create on schema public to lowly'])(
    'names the rights that a role lacks after "%s"',
    async (grant) => {
      const store = await createStore(postgres.url)
      await store.sql('create role lowly login').catch(() => {})
      await store.sql(grant)
      const env = { ...store.env, DATABASE_URL: store.env.DATABASE_URL.replace('postgres@', 'lowly@') }
      expect(await runCommand(['doctor'], env)).toMatchObject({
        code: 1,
        stdout: expect.stringContaining('GRANT CREATE'),
      })
      expect(await outcomeWith(env)).toMatch(/^SetupError: The role .*GRANT CREATE/)
    },
  )

  test('behind PgBouncer names the setting to change, and then works', async ({ skip }) => {
    skip(!pgbouncer, needsPgbouncer)
    const store = await createStore(postgres.url)
    const pooler = await startPgbouncer(store.env.DATABASE_URL)
    onTestFinished(pooler.close)

    const env = { ...store.env, DATABASE_URL: pooler.url }
    expect(await outcomeWith(env)).toMatch(/^SetupError: .*RUNWIRE_PREPARED_STATEMENTS=false/)
    const mended = { ...env, RUNWIRE_PREPARED_STATEMENTS: 'false' }
    expect(await runCommand(['doctor'], mended)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('RUNWIRE_LISTEN_URL'),
    })
    expect(await outcomeWith({ ...mended, RUNWIRE_LISTEN_URL: store.env.DATABASE_URL })).toBe('COMPLETED')
  })
})
