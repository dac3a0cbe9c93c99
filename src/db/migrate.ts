import { readdir, readFile } from 'node:fs/promises'
import { sql } from 'kysely'
import { SetupError } from '../lib/errors.js'
import { packageFile } from '../lib/package-file.js'
import type { Database } from './database.js'
import type { Executor } from './executor.js'
import { takeTurns } from './query.js'

const oldestPostgres = 15

/** Gives the major version. */
export async function checkVersion(db: Executor): Promise<number> {
  const { major } = await db.one(
    sql<{ major: number }>`select current_setting('server_version_num')::int / 10000 as major`,
  )
  if (major >= oldestPostgres) return major
  throw new SetupError(`DATABASE_URL names PostgreSQL ${major}. Runwire needs ${oldestPostgres} or later.`)
}

/** Applies the files in `migrations/` that the database lacks, all or none, and names them. */
export async function migrate(db: Database): Promise<string[]> {
  const names = (await readdir(packageFile('migrations'))).filter((name) => name.endsWith('.sql')).sort()
  const files = await Promise.all(
    names.map(async (name) => ({ name, text: await readFile(packageFile(`migrations/${name}`), 'utf8') })),
  )
  return db.transaction(async (tx) => {
    await checkVersion(tx)
    // Nodes that start together take turns, and the later ones find nothing left to do.
    tx.write(takeTurns('runwire migrations'))
    tx.write(sql`
      create table if not exists runwire_migrations (
        name text primary key,
        applied_at timestamptz not null default now()
      )`)
    const applied = (await tx.all(sql<{ name: string }>`select name from runwire_migrations`)).map(({ name }) => name)
    const unknown = applied.find((name) => !names.includes(name))
    if (unknown) throw new SetupError(`A newer Runwire has migrated this database (${unknown}). Upgrade this one.`)

    const missing = files.filter(({ name }) => !applied.includes(name))
    for (const { name, text } of missing) {
      await tx.script(text)
      tx.write(sql`insert into runwire_migrations (name) values (${name})`)
    }
    return missing.map(({ name }) => name)
  }, 'upkeep')
}
