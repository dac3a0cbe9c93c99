import { vi } from 'vitest'
import { Database } from '../../src/db/database.ts'

/** The running server's own database, since the embedded one takes no second client. */
export async function serversDatabase({ api }) {
  const transactions = vi.spyOn(Database.prototype, 'transaction')
  await api.createAgent()
  return transactions.mock.contexts[0]
}

/** The tables, the queue's among them, in which any row holds this text, in any case or as bytes. */
export async function tablesHolding(db, text) {
  const tables = await db.script(`
    select oid::regclass::text as name from pg_class
    where relkind = 'r' and relnamespace in ('public'::regnamespace, 'pgboss'::regnamespace) order by 1`)
  const forms = [text.toLowerCase(), Buffer.from(text).toString('hex')].map((form) => `'%${form}%'`)
  const searches = tables.map(
    ({ name }) =>
      `select distinct '${name}' as name from ${name} as row where lower(row::text) like any(array[${forms}])`,
  )
  return (await db.script(searches.join(' union all '))).map(({ name }) => name).sort()
}

/** Deleting a workspace queues upkeep, unless it is queued or at work already. */
export async function stirUpkeep({ api }) {
  const { workspace } = await api.mutate('createWorkspace', { name: 'Brief' }, 'workspace { id }')
  await api.remove('deleteWorkspace', workspace.id)
}
