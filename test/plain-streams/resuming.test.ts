import fc from 'fast-check'
import { expect, test } from 'vitest'
import { calling } from '../support/replies.ts'
import { tool, useRunwire } from '../support/runwire.ts'
import { gate, stalling } from '../support/stand-in/stand-in.ts'
import { accumulate } from './support/accumulate.ts'
import { framesThrough, readUntil, request } from './support/reader.ts'

const runwire = useRunwire({ tools: [tool('look', () => 'Seen', { readOnly: true }), tool('pay', () => 'Paid')] })
const { api } = runwire

async function waitingCall({ sessionId, model }) {
  model.add(calling(['look', {}], ['pay', { sum: 1 }]))
  const { id } = await api.turn({ sessionId })
  return { id, callId: (await api.read('task', id, 'pendingToolUses { id }')).pendingToolUses[0].id }
}

const decided = (approved) => async (chat) => {
  const { id, callId } = await waitingCall(chat)
  await api.decide(callId, approved)
  await api.settled(id)
}

async function midAnswer({ sessionId, model }, finish) {
  const seen = gate()
  model.add(async (reply) => {
    reply.thinking(['Hm'])
    reply.text('Half')
    await seen.opened
    await finish(reply)
  })
  const { id } = await api.send({ sessionId })
  await api.followTask(id).untilText('Half')
  return { id, goOn: seen.open }
}

const enqueue = ({ sessionId }) => api.send({ sessionId, whenBusy: 'ENQUEUE' })

/** Each leaves the session idle. */
const steps = {
  async tools({ sessionId, model }) {
    model.add((reply) => reply.text('First') ?? reply.call('look'), calling(['look', {}], ['nothing', {}]))
    await api.turn({ sessionId })
  },
  approved: decided(true),
  refused: decided(false),
  cancelledWhileWaiting: async (chat) => api.cancel((await waitingCall(chat)).id),
  async discarded(chat) {
    const { id, goOn } = await midAnswer(chat, (reply) => reply.failMidStream())
    goOn()
    await api.settled(id)
  },
  async cancelledAndRetried(chat) {
    const { id } = await midAnswer(chat, stalling())
    await api.cancel(id)
    await api.settled((await api.retry(id)).id)
  },
  async queued(chat) {
    const { goOn } = await midAnswer(chat, (reply) => reply.text(' and the rest'))
    const [dropped, kept, last] = [await enqueue(chat), await enqueue(chat), await enqueue(chat)]
    await api.cancel(dropped.id)
    goOn()
    await Promise.all([api.settled(kept.id), api.settled(last.id)])
  },
  async failed({ sessionId, model }) {
    model.add((reply) => reply.refuse(401, 'No'))
    await api.turn({ sessionId })
  },
}

async function checkHistory(names) {
  const { agentId, model } = await runwire.agent([], { tools: ['look', 'pay'] })
  const sessionId = await api.createSession({ agentId })
  const query = { format: 'claude' }
  const live = await request(api, sessionId, query)
  for (const name of names) await steps[name]({ sessionId, model })
  const { lastSequence, tasks } = await api.read('session', sessionId, 'lastSequence tasks { totalCount }')
  const frames = await framesThrough(live, lastSequence)

  const lines = frames.map(({ data }) => data)
  const letters = { system: 'i', stream_event: 's', assistant: 's', user: 'u', result: 'r', done: 'd' }
  expect(lines.map(({ type }) => letters[type]).join('')).toMatch(new RegExp(`^(i[su]*rd){${tasks.totalCount}}$`))
  const calls = (await accumulate(lines)).flatMap(({ content }) => content.flatMap(({ id }) => id ?? []))
  const answered = lines.flatMap(({ type, message }) => (type === 'user' ? message.content[0].tool_use_id : []))
  expect(answered.sort()).toEqual(calls.sort())

  // Every sequence, since `after` may also name an event that has no frame.
  for (let cursor = 0; cursor < lastSequence; cursor++) {
    const rest = frames.slice(frames.findLastIndex(({ id }) => id <= cursor) + 1)
    const resumed = await request(api, sessionId, query, { 'last-event-id': String(cursor) })
    expect(await readUntil(resumed, `\nid: ${lastSequence}\n\n`)).toBe(
      `retry: 1000\n\n${rest.map(({ bytes }) => bytes).join('')}`,
    )
  }
}

test('resuming anywhere gives, byte for byte, what an unbroken reader got', { timeout: 120_000 }, async () => {
  const names = Object.keys(steps)
  const histories = fc.array(fc.constantFrom(...names), { minLength: 2, maxLength: 3 })
  const examples = [[names.slice(0, 4)], [names.slice(4)]]
  await fc.assert(fc.asyncProperty(histories, checkHistory), { seed: 7, numRuns: 4, examples, endOnFailure: true })
})
