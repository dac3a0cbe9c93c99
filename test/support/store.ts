import { randomBytes } from 'node:crypto'
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'
import pg from 'pg'

export const onPostgres = Boolean(process.env.DATABASE_URL)
export const adminToken = 'test-admin-token-0123456789'

export const scratchDir = () => mkdtempSync(join(process.env.TEST_SCRATCH ?? tmpdir(), 'runwire-'))

export async function queryPostgres(url, text, values = []) {
  const client = new pg.Client(url)
  await client.connect()
  try {
    return (await client.query(text, values)).rows
  } finally {
    await client.end()
  }
}

/**
 * An empty database of its own, and the settings that lead to it: a new one on the server of `serverUrl`, or else
 * an embedded one. On the embedded database, `sql` works only while no server has it open.
 */
export async function createStore(serverUrl = process.env.DATABASE_URL) {
  const dataDir = scratchDir()
  const env = {
    PORT: '0',
    RUNWIRE_DATA_DIR: dataDir,
    RUNWIRE_ADMIN_TOKEN: adminToken,
    RUNWIRE_SECRET: 'test-secret-0123456789',
  }
  if (!serverUrl) {
    cpSync(join(process.env.TEST_SCRATCH, 'template'), dataDir, { recursive: true })
    return {
      env,
      async sql(text, values = []) {
        const db = await PGlite.create(join(dataDir, 'database'))
        return (await db.query(text, values).finally(() => db.close())).rows
      },
      drop: async () => rmSync(dataDir, { recursive: true, force: true }),
    }
  }
  const name = `runwire_test_${randomBytes(6).toString('hex')}`
  await queryPostgres(serverUrl, `create database ${name}`)
  const url = Object.assign(new URL(serverUrl), { pathname: `/${name}` }).href
  return {
    env: { ...env, DATABASE_URL: url },
    sql: (text, values = []) => queryPostgres(url, text, values),
    async drop() {
      rmSync(dataDir, { recursive: true, force: true })
      await queryPostgres(serverUrl, `drop database ${name} with (force)`)
    },
  }
}
