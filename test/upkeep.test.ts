import { expect, test } from 'vitest'
import { createTenant } from './access/support/tenant.ts'
import { serversDatabase, stirUpkeep } from './support/dump.ts'
import { calling } from './support/replies.ts'
import { useRunwire } from './support/runwire.ts'
import { onPostgres } from './support/store.ts'
import { startReceiver } from './webhooks/support/receiver.ts'

const runwire = useRunwire({
  env: {
    RUNWIRE_SESSION_DAYS: '90',
    RUNWIRE_AUDIT_DAYS: '60',
    RUNWIRE_CONTEXT_BUILD_DAYS: '7',
    RUNWIRE_DELIVERY_DAYS: '3',
    RUNWIRE_ALLOWED_HOSTS: '127.0.0.1',
  },
})

const afterUpkeep = (read) => expect.poll(() => stirUpkeep(runwire).then(read), { interval: 250 })

test.skipIf(onPostgres)(
  'upkeep vacuums and analyses the tables of the embedded database that changed much',
  async () => {
    const db = await serversDatabase(runwire)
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
  const db = await serversDatabase(runwire)
  const [named, earlier, recent] = await Promise.all(
    ['named', 'earlier', 'recent'].map((name) => api.createSkill({ name, content: `Old ${name}` })),
  )
  await api.createAgent({ skillIds: [named] })
  for (const id of [named, earlier, recent]) await api.mutate('updateSkill', { content: 'New' }, '__typename', id)
  await db.script(`update skills set updated_at = now() - interval '1 hour' where id <> '${recent}'`)
  const kept = async () => (await db.script('select content from skill_revisions order by 1')).map((row) => row.content)
  await afterUpkeep(kept).toEqual(['New', 'New', 'New', 'Old named', 'Old recent'])
})

test('what is set to expire goes at its age, and a session with an unfinished task stays', async () => {
  const { api } = runwire
  const db = await serversDatabase(runwire)
  const receiver = await (await startReceiver()).register(api, { topics: ['TASK_COMPLETED'] })
  const { agentId } = await runwire.agent([calling(['save_knowledge', { key: 'a', content: 'b' }])], { tools: ['*'] })
  const [waiting, old, young] = [await api.turn({ agentId }), await api.turn({ agentId }), await api.turn({ agentId })]
  const delivered = 'select from webhook_deliveries where delivered_at is not null'
  await expect.poll(() => db.script(delivered)).toHaveLength(2)
  receiver.close()
  const aged = (days, isOld) => `now() - interval '${days} days' + case when ${isOld} then interval '-1h' else '1h' end`
  await db.script(`
    update sessions set updated_at = ${aged(90, `id <> '${young.session.id}'`)};
    update audit_entries set created_at = ${aged(60, `target_id <> '${young.id}'`)};
    update context_builds set created_at = ${aged(7, `task_id <> '${young.id}'`)};
    update webhook_deliveries set created_at = ${aged(3, `task_id <> '${young.id}'`)}`)
  const left = async () =>
    (
      await db.script(`
        select array(select id from tasks order by id) as tasks, array(select task_id from context_builds) as builds,
          array(select target_id from audit_entries where action = 'sendMessage') as entries,
          array(select task_id from webhook_deliveries) as deliveries`)
    )[0]
  expect([waiting.status, old.status]).toEqual(['WAITING', 'COMPLETED'])
  await afterUpkeep(left).toEqual({
    tasks: [waiting.id, young.id],
    builds: [young.id],
    entries: [young.id],
    deliveries: [young.id],
  })
})

test('a step of upkeep that fails is logged, and neither later steps nor other workspaces are skipped', async () => {
  const db = await serversDatabase(runwire)
  const [stuck, other] = [await createTenant(runwire), await createTenant(runwire)]
  await db.script(`
    create table pins (workspace_id text references workspaces);
    insert into pins values ('${stuck.id}');
    create function refuse() returns trigger language plpgsql as 'begin raise exception $$Refused$$; end';
    create trigger refuse before delete on rate_windows when (current_query() ~ 'ends_at') execute function refuse()`)
  for (const { id, owner } of [stuck, other]) await owner.remove('deleteWorkspace', id)
  const left = () => db.script(`select id from workspaces where id in ('${stuck.id}', '${other.id}')`)
  await afterUpkeep(left).toEqual([{ id: stuck.id }])
  await runwire.server.stop()
  const failed = runwire.logs.splice(0).flatMap(({ step }) => step ?? [])
  expect(new Set(failed)).toEqual(new Set(['forget tokens', `erase ${stuck.id}`]))
})
