import { expect, test, vi } from 'vitest'
import { Database } from '../src/db/database.ts'
import { createTenant } from './access/support/tenant.ts'
import { useRunwire } from './support/runwire.ts'
import { onPostgres } from './support/store.ts'

const runwire = useRunwire()

/** The running server's own database, since the embedded one takes no second client. */
async function serversDatabase() {
  const transactions = vi.spyOn(Database.prototype, 'transaction')
  await runwire.api.createAgent()
  return transactions.mock.contexts[0]
}

/** Deleting a workspace queues upkeep, unless it is queued or at work already. */
const afterUpkeep = (read) =>
  expect.poll(
    async () => {
      const { workspace } = await runwire.api.mutate('createWorkspace', { name: 'Brief' }, 'workspace { id }')
      await runwire.api.remove('deleteWorkspace', workspace.id)
      return read()
    },
    { interval: 250 },
  )

test.skipIf(onPostgres)(
  'upkeep vacuums and analyses the tables of the embedded database that changed much',
  async () => {
    const db = await serversDatabase()
    await db.script(`
    create table busy as select generate_series(1, 3000) as id;
    create table calm as select generate_series(1, 10) as id`)
    await db.script('delete from busy where id > 100')
    const tables = () =>
      db.script(`
      select relname, vacuum_count > 0 and analyze_count > 0 as kept, n_dead_tup::int as dead, reltuples
      from pg_stat_user_tables join pg_class using (relname) where relname in ('busy', 'calm') order by relname`)
    await afterUpkeep(tables).toEqual([
      { relname: 'busy', kept: true, dead: 0, reltuples: 100 },
      { relname: 'calm', kept: false, dead: 0, reltuples: -1 },
    ])
  },
)

test("a skill's old text is dropped once no version names it and no reader can be on the way to it", async () => {
  const { api } = runwire
  const db = await serversDatabase()
  const [named, earlier, recent] = await Promise.all(
    ['named', 'earlier', 'recent'].map((name) => api.createSkill({ name, content: `Old ${name}` })),
  )
  await api.createAgent({ skillIds: [named] })
  for (const id of [named, earlier, recent]) await api.mutate('updateSkill', { content: 'New' }, '__typename', id)
  await db.script(`update skills set updated_at = now() - interval '1 hour' where id <> '${recent}'`)
  const kept = async () => (await db.script('select content from skill_revisions order by 1')).map((row) => row.content)
  await afterUpkeep(kept).toEqual(['New', 'New', 'New', 'Old named', 'Old recent'])
})

test('a step of upkeep that fails is logged, and neither later steps nor other workspaces are skipped', async () => {
  const db = await serversDatabase()
  const [stuck, other] = [await createTenant(runwire), await createTenant(runwire)]
  await db.script(`
    create table pins (workspace_id text references workspaces);
    insert into pins values ('${stuck.id}');
    create function refuse() returns trigger language plpgsql as 'begin raise exception $$Refused$$; end';
    create trigger refuse before delete on rate_windows execute function refuse()`)
  for (const { id, owner } of [stuck, other]) await owner.remove('deleteWorkspace', id)
  const left = () => db.script(`select id from workspaces where id in ('${stuck.id}', '${other.id}')`)
  await afterUpkeep(left).toEqual([{ id: stuck.id }])
  await runwire.server.stop()
  const failed = runwire.logs.splice(0).flatMap(({ step }) => step ?? [])
  expect(new Set(failed)).toEqual(new Set(['forget tokens', `erase ${stuck.id}`]))
})
