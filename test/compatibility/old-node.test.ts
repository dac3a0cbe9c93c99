import { expect, onTestFinished, test, vi } from 'vitest'
import { configFile } from '../mcp/support/mcp.ts'
import { textOf, typesOf } from '../support/api.ts'
import { readPage } from '../support/docs.ts'
import { runCommand } from '../support/processes.ts'
import { byHand } from '../support/replies.ts'
import { onPostgres } from '../support/store.ts'
import { createInstallation } from './support/installation.ts'
import { prepareMutations, sendMutation } from './support/mutations.ts'
import { describeReleases } from './support/releases.ts'
import { schemaOf } from './support/snapshot.ts'

/** What any call leaves, a query too: its count against the rate limit, and that its caller was there. */
const traces = { tables: ['rate_windows'], columns: ['last_seen_at', 'online'] }

/** Gives the function that names the tables that have changed since it was last called. */
async function watchTables({ sql }) {
  const tables = await sql(`select tablename from pg_tables where schemaname = 'public' and tablename <> all($1)`, [
    traces.tables,
  ])
  const rowsOf = ({ tablename }) => `select '${tablename}' as name, md5(string_agg(row, '' order by row)) as hash
    from (select (to_jsonb(stored) - $1::text[])::text as row from ${tablename} as stored) as rows`
  const read = () => sql(`${tables.map(rowsOf).join(' union all ')} order by name`, [traces.columns])
  let known = await read()
  return async () => {
    const before = known
    known = await read()
    return known.filter(({ hash }, index) => hash !== before[index].hash).map(({ name }) => name)
  }
}

describeReleases((release) => {
  test('a node that outlives the migration changes nothing, and a new node finishes its answer', async ({ skip }) => {
    skip(!onPostgres, 'This needs PostgreSQL: set DATABASE_URL, or run npm run test:postgres.')
    const schema = schemaOf(release)
    const installation = await createInstallation(release, { RUNWIRE_MCP_CONFIG: configFile() })
    onTestFinished(installation.close)
    // A daemon's claim must last through the test.
    const old = await installation.startReleased({ RUNWIRE_LEASE_SECONDS: '600' })
    const mutations = await prepareMutations(old.api, installation)
    expect(Object.keys(mutations).sort()).toEqual(Object.keys(schema.getMutationType().getFields()).sort())

    const answer = byHand()
    const model = installation.standIn.script(answer, 'Whole')
    const task = await old.api.send({ agentId: await old.api.createAgent({ model: model.id }) })
    const reply = await answer.begun
    reply.text('Before')
    await old.api.followTask(task.id).untilText('Before')
    await old.api.closeStreams()

    const [, , ...migrate] = readPage('docs/upgrading.md')
      .match(/npx runwire .*/)[0]
      .split(' ')
    expect(await runCommand(migrate, installation.env)).toMatchObject({ code: 0 })
    const changedTables = await watchTables(installation)

    reply.text(' and after')
    reply.end()
    await vi.waitUntil(() => old.output.stderr.includes('A job failed'), 60_000)
    // The call was paid for, so it is recorded, as that of any worker that has lost its run.
    expect.soft(await changedTables(), 'the answer').toEqual(['context_builds', 'usage_records'])
    for (const [name, args] of Object.entries(mutations)) {
      const code = await sendMutation(old.api, schema, name, args)
      expect.soft({ code, changed: await changedTables() }, name).toEqual({ code: expect.any(String), changed: [] })
    }
    await old.stop()
    expect.soft(await changedTables(), 'the shutdown').toEqual([])

    const refusal = expect(installation.startReleased()).rejects.toThrow('A newer Runwire has migrated this database')
    await installation.sql(`update pgboss.job set heartbeat_on = now() - interval '1 day' where state = 'active'`)
    const api = await installation.startToday()
    await refusal
    const events = await api.followTask(task.id).all()
    expect([textOf(events), events.at(-1).task.result]).toEqual(['BeforeWhole', 'Whole'])
    expect(typesOf(events)).toContain('DraftDiscarded')

    // So it was the old node that failed above, and not the request.
    for (const [name, args] of Object.entries(mutations))
      expect.soft(await sendMutation(api, schema, name, args), name).toBeUndefined()
  })
})
