import { testOnEitherDatabase } from '../faults/support/cluster.ts'
import { createLocalAgent } from './support/fake-daemon.ts'

/** Keeps calling, as a live daemon does, until the returned function is called. */
function every(ms, call) {
  const timer = setInterval(() => call().catch(() => {}), ms)
  return () => clearInterval(timer)
}

// A lease lasts ten seconds at least, so these share one wait.
testOnEitherDatabase('a lease is on one run, and ends when reports for that run do', async ({ cluster, expect }) => {
  const { api } = await cluster.start()
  const read = (task) => api.read('task', task.id, 'status error { code } runs { lost }')

  async function lostCompletion() {
    const { agentId, daemon } = await createLocalAgent(api)
    const [first, second] = [await api.createTask({ agentId }), await api.createTask({ agentId })]
    const forgotten = await daemon.claim()
    await daemon.report(forgotten, 1, [{ textDelta: 'Half' }])
    expect((await daemon.claim(50)).taskId).toBe(second.id)
    for (const _ of [1, 2]) expect(await daemon.finish(forgotten, { result: 'Late' })).toBe('FAILED')
    expect(await read(first)).toEqual({ status: 'FAILED', error: { code: 'RUNTIME_LOST' }, runs: [{ lost: true }] })
    const events = await api.storedEvents(first.session.id)
    expect(events.filter(({ __typename }) => __typename === 'TaskFinished')).toEqual([events.at(-1)])
    expect(events.at(-2).message).toMatchObject({ text: 'Half', stopReason: 'ERROR' })
  }

  async function lostClaim() {
    const { agentId, daemon } = await createLocalAgent(api)
    const task = await api.createTask({ agentId })
    const lost = await daemon.claim()
    const again = await daemon.claim(50)
    expect([again.taskId, await daemon.report(lost, 1, [{ textDelta: 'Stale' }])]).toEqual([task.id, true])
    await daemon.finish(again, { result: 'Once' })
    expect(await read(task)).toEqual({ status: 'COMPLETED', error: null, runs: [{ lost: true }, { lost: false }] })
    expect((await api.messages(task.session.id)).map(({ text }) => text)).toEqual(['Work', 'Once'])
  }

  async function daemonGoesAway() {
    const { agentId, runtimeId, daemon } = await createLocalAgent(api)
    await daemon.claim()
    const feed = api.subscribe(`subscription { workspaceEvents(types: [AGENT, RUNTIME]) {
      nodeId node { ... on Agent { status } ... on Runtime { online } } } }`)
    await feed.until(({ nodeId, node }) => nodeId === runtimeId && node.online === false)
    await feed.until(({ nodeId, node }) => nodeId === agentId && node.status === 'OFFLINE')
    await daemon.claim()
    await feed.until(({ nodeId, node }) => nodeId === runtimeId && node.online)
  }

  const { agentId, daemon } = await createLocalAgent(api)
  const steady = await api.createTask({ agentId })
  const claim = await daemon.claim()
  const stop = every(1000, () => daemon.report(claim, 1))
  await Promise.all([lostCompletion(), lostClaim(), daemonGoesAway()]).finally(stop)
  expect(await read(steady)).toMatchObject({ status: 'RUNNING' })
})

testOnEitherDatabase(
  'a server that was down for longer than a lease does not blame the daemon',
  async ({ cluster, expect }) => {
    const first = await cluster.start()
    const { api } = first
    const { agentId, daemon } = await createLocalAgent(api)
    const task = await api.createTask({ agentId })
    const claim = await daemon.claim()
    await daemon.report(claim, 1, [{ textDelta: 'One, ' }])
    await first.kill()
    await cluster.store.sql(`update runs set lease_until = now() - interval '1 hour'`)
    const [overdue] = await cluster.store.sql(
      `update pgboss.job set start_after = now() - interval '1 hour' where name = 'daemonLease' returning id`,
    )
    api.url = (await cluster.start()).api.url
    // A task that is sent after the start runs only once the overdue check has been fetched.
    await api.turn({ agentId: (await cluster.agent(api)).agentId })

    await daemon.report(claim, 1, [{ textDelta: 'One, ' }])
    expect([overdue.id, await daemon.report(claim, 2, [{ textDelta: 'two.' }])]).toEqual([expect.any(String), false])
    await daemon.finish(claim)
    expect((await api.settled(task.id)).result).toBe('One, two.')
  },
)
