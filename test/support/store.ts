import { randomBytes } from 'node:crypto'
import { appendFileSync, cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'
import pg from 'pg'
import { runCommand } from './processes.ts'

export const onPostgres = Boolean(process.env.DATABASE_URL)
export const adminToken = 'test-admin-token-0123456789'
const secret = 'test-secret-0123456789'

export const scratchDir = () => mkdtempSync(join(process.env.TEST_SCRATCH ?? tmpdir(), 'runwire-'))

async function queryPostgres(url, text, values = []) {
  const client = new pg.Client(url)
  await client.connect()
  try {
    return (await client.query(text, values)).rows
  } finally {
    await client.end()
  }
}

async function createDatabase(serverUrl, template = 'template1') {
  const name = `runwire_test_${randomBytes(6).toString('hex')}`
  await queryPostgres(serverUrl, `create database ${name} template ${template}`)
  return {
    name,
    url: Object.assign(new URL(serverUrl), { pathname: `/${name}` }).href,
    drop: () => queryPostgres(serverUrl, `drop database ${name} with (force)`),
  }
}

async function migrate(env) {
  const { code, stderr } = await runCommand(['migrate'], env)
  if (code !== 0) throw new Error(stderr)
}

/** Migrates the database that stores are copies of, and gives the function that drops it. */
export async function createTemplate() {
  if (onPostgres) {
    const { name, url, drop } = await createDatabase(process.env.DATABASE_URL)
    await migrate({ DATABASE_URL: url, RUNWIRE_SECRET: secret })
    process.env.TEST_TEMPLATE = name
    return drop
  }
  const dataDir = scratchDir()
  await migrate({ RUNWIRE_DATA_DIR: dataDir })
  // Every start clears the buffers, and the default is eight times this size.
  appendFileSync(join(dataDir, 'database', 'postgresql.auto.conf'), 'shared_buffers = 16MB\n')
  // Postgres's own two templates are most of the files to copy, and PGlite never opens them.
  for (const id of ['1', '4']) rmSync(join(dataDir, 'database', 'base', id), { recursive: true })
  process.env.TEST_TEMPLATE = dataDir
  return () => rmSync(dataDir, { recursive: true })
}

/**
 * A database of its own, and the settings that lead to it: a migrated one with no data, or one with no tables on the
 * server of `serverUrl`. On the embedded database, `sql` works only while no server has it open.
 */
export async function createStore(serverUrl?) {
  const dataDir = scratchDir()
  const env = {
    PORT: '0',
    RUNWIRE_DATA_DIR: dataDir,
    RUNWIRE_ADMIN_TOKEN: adminToken,
    RUNWIRE_SECRET: secret,
  }
  if (!serverUrl && !onPostgres) {
    cpSync(process.env.TEST_TEMPLATE, dataDir, { recursive: true })
    return {
      env,
      async sql(text, values = []) {
        const db = await PGlite.create(join(dataDir, 'database'))
        return (await db.query(text, values).finally(() => db.close())).rows
      },
      drop: async () => rmSync(dataDir, { recursive: true, force: true }),
    }
  }
  const { url, drop } = await (serverUrl
    ? createDatabase(serverUrl)
    : createDatabase(process.env.DATABASE_URL, process.env.TEST_TEMPLATE))
  return {
    env: { ...env, DATABASE_URL: url },
    sql: (text, values = []) => queryPostgres(url, text, values),
    async drop() {
      rmSync(dataDir, { recursive: true, force: true })
      await drop()
    },
  }
}
