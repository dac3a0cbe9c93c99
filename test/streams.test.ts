import { readFileSync } from 'node:fs'
import { setImmediate as nextTurn } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { eventFields, textOf, typesOf } from './support/api.ts'
import { byHand } from './support/replies.ts'
import { useRunwire } from './support/runwire.ts'
import { gate, stalling } from './support/stand-in/stand-in.ts'

const runwire = useRunwire()
const { api } = runwire

/** Thinking and text in turn, which are never joined, so that each piece is an event. */
const alternating = (count) => async (reply) => {
  for (let index = 0; index < count; index += 2) {
    reply.thinking([`t${index}`])
    reply.text(`${index} `)
    if (index % 20 === 0) await nextTurn()
  }
}

test('a reader that reconnects at random cursors gets the unbroken stream', async () => {
  const strides = fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 1, maxLength: 8 })
  const property = fc.asyncProperty(fc.integer({ min: 2, max: 2000 }), strides, async (deltas, takes) => {
    const broken = (reply) => alternating(6)(reply).then(() => reply.failMidStream())
    const calling = (reply) => reply.call('list_agents')
    const { agentId } = await runwire.agent([broken, calling, alternating(deltas)], { tools: ['list_agents'] })
    const task = await api.send({ agentId })
    const unbroken = api.followTask(task.id)
    const joined = []
    for (const take of takes) {
      if (joined.at(-1)?.task) break
      const stream = api.followTask(task.id, joined.at(-1)?.sequence)
      await stream.until((event) => event === stream.events[take - 1] || event.task)
      await stream.close()
      joined.push(...stream.events.slice(0, take))
    }
    await unbroken.all()
    joined.push(...(await api.followTask(task.id, joined.at(-1).sequence).all()))

    expect(joined).toEqual(unbroken.events)
    expect(joined.map(({ sequence }) => sequence)).toEqual(joined.map((_, index) => index + 1))
    expect(await api.storedEvents(task.session.id)).toEqual(joined)
  })
  await fc.assert(property, { seed: 12, numRuns: 6, examples: [[2000, [300, 1, 399]]], endOnFailure: true })
})

test('deltas that are stored as offsets replay exactly, from every sequence', async () => {
  const piece = fc.string({
    unit: fc.constantFrom('a', ' ', 'é', '🙂', '"', '\\', '\n', 't', '+'),
    minLength: 1,
    maxLength: 5,
  })
  const property = fc.asyncProperty(
    fc.array(piece, { maxLength: 3 }),
    fc.array(piece, { minLength: 2, maxLength: 8 }),
    async (thoughts, pieces) => {
      const answer = byHand()
      const { agentId } = await runwire.agent([answer])
      const { id, session } = await api.send({ agentId })
      const [live, reply] = [api.followTask(id), await answer.begun]
      if (thoughts.length > 0) reply.thinking(thoughts)
      for (const [index, text] of ['.', ...pieces].entries()) {
        reply.text(text)
        await live.untilText(['.', ...pieces].slice(0, index + 1).join(''))
        if (index === 1) await api.send({ sessionId: session.id, whenBusy: 'STEER' })
      }
      reply.end()
      const seen = await live.all()
      for (let after = 0; after < seen.length; after++) {
        const { events } = await api.read('session', session.id, `events(after: ${after}, first: 2) { ${eventFields} }`)
        expect(events).toEqual(seen.slice(after, after + 2))
      }
      sessionIds.push(session.id)
    },
  )
  const sessionIds = []
  await fc.assert(property, { seed: 21, numRuns: 8, endOnFailure: true })
  const count = `select count(*)::int from events where session_id = $1 and type = 'PackedDeltas'`
  expect(await runwire.restart({}, () => runwire.store.sql(count, [sessionIds[0]]))).toEqual([{ count: 2 }])
})

test('offsets in the longer form of an earlier version are migrated, and replay the same', async () => {
  const answer = byHand()
  const { agentId } = await runwire.agent([answer])
  const { id, session } = await api.send({ agentId })
  const [live, reply] = [api.followTask(id), await answer.begun]
  reply.thinking(['Hm'])
  for (const text of ['é', 'x'.repeat(100)]) {
    reply.text(text)
    await live.untilText(text)
  }
  reply.end()
  const seen = await live.all()
  const times = seen
    .filter(({ __typename }) => __typename.endsWith('Delta'))
    .map(({ createdAt }) => Date.parse(createdAt))
  const steps = `t2+0 2+${times[1] - times[0]} 100+${times[2] - times[1]}`
  const migration = readFileSync(new URL('../migrations/0023-smaller-turns.sql', import.meta.url), 'utf8')
  const ours = `type = 'PackedDeltas' and session_id = '${session.id}'`
  const changed = await runwire.restart({}, async () => {
    await runwire.store.sql(`update events set data = (data::jsonb || $1)::json where ${ours}`, [
      JSON.stringify({ steps }),
    ])
    return runwire.store.sql(
      migration.slice(migration.indexOf('update events')).replace(/type = .*/, `${ours} returning 1`),
    )
  })
  expect([changed.length, await api.storedEvents(session.id)]).toEqual([1, seen])
})

test("taskEvents gives one task's events alone, and completes from any cursor", async () => {
  const { agentId } = await runwire.agent([stalling('one')])
  const first = await api.send({ agentId })
  const whole = api.followSession(first.session.id)
  await whole.untilText('one')
  const second = await api.send({ sessionId: first.session.id, whenBusy: 'ENQUEUE' })
  await api.cancel(first.id)
  await whole.until((event) => event.task?.id === second.id)
  for (const task of [first, second]) {
    for (const after of [0, 4, 7, whole.events.length, 9999]) {
      const wanted = whole.events.filter(({ taskId, sequence }) => taskId === task.id && sequence > after)
      expect(await api.followTask(task.id, after).all()).toEqual(wanted)
    }
  }
})

test('taskEvents completes even if its cursor lies beyond the end of a running task', async () => {
  const { agentId } = await runwire.agent([stalling('one')])
  const task = await api.send({ agentId })
  const stream = api.followTask(task.id, 9999)
  await expect.poll(() => api.metric('runwire_subscriptions')).toBe(1)
  await api.cancel(task.id)
  expect(await stream.all()).toEqual([])
})

test('a client that joins in mid-answer from the last message gets the whole draft', async () => {
  const rest = gate()
  const { agentId } = await runwire.agent([
    async (reply) => {
      reply.text('Half')
      reply.text(await rest.opened)
    },
  ])
  const task = await api.send({ agentId })
  await api.followTask(task.id).untilText('Half')
  const joined = api.followSession(task.session.id, (await api.messages(task.session.id)).at(-1).sequence)
  rest.open(' and half')
  await joined.until('TaskFinished')
  expect(textOf(joined.events)).toBe('Half and half')
})

test('each event of a long subscription reads its objects afresh', async () => {
  const { agentId } = await runwire.agent()
  const sessionId = await api.createSession({ agentId })
  const stream = api.followSession(
    sessionId,
    0,
    'taskId ... on TaskFinished { task { session { turnCount agent { name } } } }',
  )
  for (const [turn, name] of ['Before', 'After'].entries()) {
    await api.updateAgent(agentId, { name })
    const { id } = await api.turn({ sessionId })
    const { task } = await stream.until((event) => event.taskId === id && event.task)
    expect(task.session).toEqual({ turnCount: turn + 1, agent: { name } })
  }
})

test('a delta is delivered as any other selection would be executed', async () => {
  const { agentId } = await runwire.agent([alternating(2)])
  const { id, session } = await api.turn({ agentId })
  const fields = `kind: __typename __proto__: sequence sessionId taskId createdAt ...Text
    ... on ThinkingDelta { thought: text messageId @skip(if: $yes) }`
  const text = 'fragment Text on TextDelta { text again: text messageId @include(if: $yes) }'
  const stream = api.subscribe(
    `subscription ($yes: Boolean = true) { it: taskEvents(taskId: "${id}") { ${fields} } } ${text}`,
  )
  const { events } = await api.gql(
    `query ($yes: Boolean = true) { session(id: "${session.id}") { events { ${fields} } } } ${text}`,
  )
  expect(JSON.stringify(await stream.all())).toBe(JSON.stringify(events))
})

test('a subscription works over server-sent events, and ends when its reader leaves', async () => {
  const { agentId } = await runwire.agent()
  const task = await api.send({ agentId })
  const over = (query) => api.post({ query }, { accept: 'text/event-stream' })
  const body = await (await over(`subscription { taskEvents(taskId: "${task.id}") { __typename } }`)).text()
  expect([...body.matchAll(/"__typename":"(\w+)"/g)].map(([, type]) => type)).toEqual(
    typesOf(await api.storedEvents(task.session.id)),
  )

  const idle = await over(`subscription { sessionEvents(sessionId: "${task.session.id}", after: 99) { sequence } }`)
  expect(await api.metric('runwire_subscriptions')).toBe(1)
  await idle.body.cancel()
  await expect.poll(() => api.metric('runwire_followers')).toBe(0)
})

test('a missing session and a negative cursor are refused with a code', async () => {
  expect(await api.followSession('ses_missing').ended).toMatchObject([{ extensions: { code: 'NOT_FOUND' } }])
  expect(await api.followTask('tsk_any', -1).ended).toMatchObject([
    { extensions: { code: 'BAD_USER_INPUT', field: 'after' } },
  ])
})

test('a restart in mid-answer hands the task over, and the stream resumes exactly', async () => {
  const { agentId } = await runwire.agent([stalling('Void'), 'Again'])
  const task = await api.send({ agentId })
  const before = api.followTask(task.id)
  await before.untilText('Void')
  await runwire.restart()
  expect(await before.ended).toMatchObject({ code: 1012 })
  const events = [...before.events, ...(await api.followTask(task.id, before.events.at(-1).sequence).all())]
  expect(events).toEqual(await api.storedEvents(task.session.id))
  expect(typesOf(events).slice(3)).toEqual([
    'TextDelta',
    'DraftDiscarded',
    'RunStarted',
    'TextDelta',
    'MessageAdded',
    'TaskFinished',
  ])
  expect((await api.read('task', task.id, 'runs { lost }')).runs).toEqual([{ lost: false }, { lost: false }])
})

test('old deltas are pruned, their messages keep the text, and readers step over the gap', async () => {
  const { agentId } = await runwire.agent([alternating(500), 'recent'])
  const old = await api.turn({ agentId })
  await api.turn({ sessionId: old.session.id })
  const before = await api.storedEvents(old.session.id)
  await runwire.restart({ RUNWIRE_DELTA_DAYS: '30' }, async () => {
    await runwire.store.sql("update tasks set completed_at = now() - interval '31 days' where id = $1", [old.id])
    await runwire.store.sql("update pgboss.job set start_after = now() where name = 'upkeep'")
  })
  const kept = before.filter((event) => event.taskId !== old.id || !event.__typename.endsWith('Delta'))
  await expect.poll(() => api.storedEvents(old.session.id)).toEqual(kept)
  const stream = api.followSession(old.session.id, 100)
  await stream.until((event) => event.sequence === before.length)
  expect(stream.events).toEqual(kept.slice(3))
  expect(stream.events[0].message.text).toBe(old.result)
})
