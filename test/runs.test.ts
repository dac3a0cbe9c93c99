import { expect, onTestFinished, test } from 'vitest'
import { DeltaWriter } from '../src/events/delta-writer.ts'
import { Feed } from '../src/events/feed.ts'
import { createLog } from '../src/lib/log.ts'
import { readSettings } from '../src/server/settings.ts'
import { openStorage } from '../src/server/storage.ts'
import { openRun } from '../src/sessions/runs/open-run.ts'
import { ActiveRun } from '../src/worker/active-run.ts'
import { textOf, typesOf } from './support/api.ts'
import { useRunwire } from './support/runwire.ts'
import { onPostgres } from './support/store.ts'

const runwire = useRunwire()
const { api } = runwire

test('a task whose run can never be opened fails, and its session goes on', async () => {
  const { agentId } = await runwire.agent([])
  const sessionId = await api.createSession({ agentId })
  await api.updateAgent(agentId, { paused: true })
  const { id } = await api.send({ sessionId })
  await runwire.restart({}, () => runwire.store.sql(`alter table runs add check (task_id <> '${id}')`))
  await api.updateAgent(agentId, { paused: false })
  expect(await api.settled(id)).toMatchObject({ status: 'FAILED', error: { code: 'INTERNAL' } })
  expect(runwire.logs.splice(0)).toContainEqual(expect.objectContaining({ level: 'error', taskId: id }))
  await runwire.expectNextTurnWorks(sessionId)
})

test.skipIf(!onPostgres)(
  "a run's writes in the middle of its stream are all stored, and so are its deltas",
  async () => {
    await runwire.restart({ RUNWIRE_ROLE: 'api' })
    const { id: taskId, session } = await api.send({ agentId: await api.createAgent() })
    const { db, jobs, close } = await openStorage(readSettings(runwire.store.env), createLog('silent'))
    onTestFinished(close)
    const core = { db, jobs, feed: new Feed(db) }
    const [job] = await jobs.fetch('run', 1)
    const ids = { sessionId: session.id, taskId, runId: 'run_by_hand' }
    await db.transaction((tx) => openRun(core, tx, { job, runId: ids.runId, defaultModel: 'offline/demo' }))

    const run = new ActiveRun(core, db, new DeltaWriter(db, core.feed, () => {}), ids, 'shared')
    let pushed = ''
    const push = () => {
      run.stream.push('TextDelta', 'msg_draft', `${pushed.length},`)
      pushed += `${pushed.length},`
    }
    const streaming = setInterval(push, 1)
    for (let write = 0; write < 20; write++)
      await run.write(
        (locked) => void locked.append(taskId, 'ContextCompacted', { tokensBefore: write, tokensAfter: 0 }),
      )
    clearInterval(streaming)
    await run.stream.drain()

    const events = await api.storedEvents(session.id)
    expect(typesOf(events).filter((type) => type === 'ContextCompacted')).toHaveLength(20)
    expect(textOf(events)).toBe(pushed)
  },
)
