import { startPostgres } from '../support/postgres-server.ts'
import { byHand, calling } from '../support/replies.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { testOnOwnPostgres, testThroughPgbouncer } from './support/cluster.ts'
import { expectOutcome, toolResults } from './support/outcome.ts'

testOnOwnPostgres(
  'after a failover to a synchronous standby in mid-stream, nothing that a client saw is lost and no tool runs twice',
  async ({ cluster, postgres, expect, skip }) => {
    skip(Boolean(cluster.pooler), 'Its PgBouncer cannot be pointed at another server.')
    const proxy = await cluster.proxy()
    const nodes = await Promise.all(['all', 'api'].map((role) => cluster.start(role, { DATABASE_URL: proxy.url })))
    const [near, far] = nodes.map(({ api }) => api)
    const standby = await startPostgres({}, postgres)
    try {
      await cluster.store.sql(`alter system set synchronous_standby_names = '*'`)
      await cluster.store.sql('select pg_reload_conf()')
      await expect
        .poll(() => cluster.store.sql('select sync_state from pg_stat_replication'))
        .toEqual([{ sync_state: 'sync' }])

      const answer = byHand()
      const streaming = await cluster.ask(near, answer)
      const farStream = far.followTask(streaming.id)
      const paying = await cluster.ask(far, calling(['pay']), 'Paid.')
      const [reply, call] = await Promise.all([answer.begun, cluster.tools.call(1), paying.stream.until('RunStarted')])
      let text = ''
      const flow = setInterval(() => {
        const piece = `${text.length} `
        text += piece
        reply.text(piece)
      }, 5)
      reply.closed.then(() => clearInterval(flow))
      await Promise.all([streaming.stream, farStream].map((stream) => stream.untilText('10 ')))

      await postgres.stop('immediate')
      call.answer('Receipt')
      await standby.promote()
      proxy.moveTo(standby.port)
      await farStream.untilText(text)
      clearInterval(flow)
      reply.end()

      expect(await farStream.all()).toEqual(await expectOutcome(expect, near, streaming, { text }))
      expect(toolResults(await expectOutcome(expect, far, paying, { text: 'Paid.' }))).toMatchObject([
        { output: 'Receipt' },
      ])
      expect(cluster.tools.names()).toEqual(['pay'])
    } finally {
      await Promise.all(nodes.map((node) => node.kill()))
      await standby.remove()
      await postgres.start().catch(() => {})
      await cluster.store.sql('alter system reset synchronous_standby_names')
      await cluster.store.sql('select pg_reload_conf()')
    }
  },
)

testThroughPgbouncer('through PgBouncer, a task outlives its worker', async ({ cluster, expect }) => {
  const [api, worker] = await Promise.all([cluster.startApi(), cluster.start('worker')])
  const task = await cluster.ask(api, stalling('Void'), 'Whole.')
  await task.stream.untilText('Void')
  await worker.kill()
  await cluster.expireLeases()
  await cluster.start('worker')
  await expectOutcome(expect, api, task, { text: 'Whole.', lost: [true, false] })
})
