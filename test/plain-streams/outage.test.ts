import { testOnOwnPostgres } from '../faults/support/cluster.ts'
import { claudeLines, eventually, listen, request, streamUrl } from './support/reader.ts'

testOnOwnPostgres(
  'an EventSource outlasts an outage, also if it connects in it',
  async ({ cluster, postgres, expect }) => {
    const { api } = await cluster.start('all')
    const { agentId } = await cluster.agent(api, ['Back'])
    const sessionId = await api.createSession({ agentId })
    const open = () => listen(streamUrl(api, sessionId, { format: 'claude' }), api.token)
    const early = open()
    await eventually(() => early.opens === 1)

    await postgres.stop('fast')
    const late = open()
    await eventually(() => late.errors > 0)
    expect((await request(api, sessionId)).status).toBe(503)
    await postgres.start()
    await eventually(() => api.send({ sessionId, idempotencyKey: 'once' }).catch(() => false))

    for (const source of [early, late]) {
      await source.until(({ type }) => type === 'done')
      expect(source.frames).toEqual(await claudeLines(api, sessionId))
    }
    expect(early.opens).toBe(1)
  },
)
