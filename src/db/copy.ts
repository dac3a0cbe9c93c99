import { sql } from 'kysely'
import { SetupError } from '../lib/errors.js'
import type { Database } from './database.js'
import type { Transaction } from './transaction.js'

export interface CopiedTable {
  name: string
  rows: number
}

/** A row travels as its text. These make that the same on any server. */
const sameText = `
  set local timezone = 'UTC'; set local datestyle = 'ISO'; set local intervalstyle = 'postgres';
  set local extra_float_digits = 1; set local bytea_output = 'hex'; set local statement_timeout = 0`

const [mostRowsAtOnce, mostBytesAtOnce] = [2000, 16 * 1024 * 1024]

/** Runwire's own, but for the one that each database's migrations have written, and the queue's jobs. */
const tablesToCopy = sql<{ name: string; columns: string }>`
  select attrelid::regclass::text as name, string_agg(quote_ident(attname), ', ' order by attnum) as columns
  from pg_attribute join pg_class on pg_class.oid = attrelid
  where attnum > 0 and not attisdropped and attgenerated = '' and (
    attrelid = 'pgboss.job'::regclass
    or relnamespace = current_schema()::regnamespace and relkind = 'r' and relname <> 'runwire_migrations'
  )
  group by attrelid order by 1`

/** The sum does not depend on the order of the rows. */
async function measure(tx: Transaction, name: string, columns: string) {
  const [measured] = await tx.raw(
    `select count(*)::float8 as rows, coalesce(max(octet_length(text)), 1) as widest,
      sum(('x' || left(md5(text), 15))::bit(60)::bigint)::text as sum
    from (select row(${columns})::text as text from ${name} offset 0) as rows`,
    [],
  )
  return measured as { rows: number; widest: number; sum: string | null }
}

async function copyTable(from: Transaction, to: Transaction, name: string, columns: string): Promise<CopiedTable> {
  const { rows, widest, sum } = await measure(from, name, columns)
  const atOnce = Math.max(1, Math.min(mostRowsAtOnce, Math.floor(mostBytesAtOnce / widest)))
  await from.script(`declare copying no scroll cursor for select row(copied.*)::text as text from ${name} as copied`)
  for (let copied = 0; copied < rows; copied += atOnce) {
    const texts = (await from.script(`fetch ${atOnce} from copying`)).map(({ text }) => text)
    const values = `select ${columns} from unnest($1::text[]::${name}[])`
    await to.raw(`insert into ${name} (${columns}) overriding system value ${values}`, [texts])
  }
  await from.script('close copying')
  const copy = await measure(to, name, columns)
  if (copy.rows === rows && copy.sum === sum) return { name, rows }
  throw new SetupError(`The copy of ${name} differs from its source (${copy.rows} rows of ${rows}). Nothing was kept.`)
}

async function copySequences(from: Transaction, to: Transaction): Promise<void> {
  const used = await from.all(sql<{ name: string; value: string }>`
    select quote_ident(sequencename) as name, last_value::text as value from pg_sequences
    where schemaname = current_schema() and last_value is not null`)
  for (const { name, value } of used) await to.all(sql`select setval(${name}::regclass, ${value}::bigint)`)
}

/** Copies every row into a database that has had the same migrations, and checks each table. It is all or nothing. */
export const copyDatabase = (source: Database, target: Database, told: (table: CopiedTable) => void) =>
  source.transaction(
    (from) =>
      target.transaction(async (to) => {
        await Promise.all([from.script(sameText), to.script(sameText)])
        const tables = await from.all(tablesToCopy)
        const own = tables.filter(({ name }) => name !== 'pgboss.job').map(({ name }) => name)
        await to.script(`lock table ${own.join()}`)
        if (await to.first(sql`select from installation`))
          throw new SetupError('That database holds an installation already.')
        // They are put back at the end, which checks every reference.
        const references = await to.all(sql<{ owner: string; name: string; definition: string }>`
          select conrelid::regclass::text as owner, quote_ident(conname) as name, pg_get_constraintdef(oid) as definition
          from pg_constraint where contype = 'f' and conrelid = any(${own}::text[]::regclass[])`)
        for (const { owner, name } of references) await to.script(`alter table ${owner} drop constraint ${name}`)
        for (const name of own) await to.script(`alter table ${name} disable trigger user; truncate ${name}`)
        for (const { name, columns } of tables) told(await copyTable(from, to, name, columns))
        for (const name of own) await to.script(`alter table ${name} enable trigger user; analyze ${name}`)
        for (const { owner, name, definition } of references)
          await to.script(`alter table ${owner} add constraint ${name} ${definition}`)
        await copySequences(from, to)
      }, 'upkeep'),
    'upkeep',
  )
