import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseKeepingDigits } from '../src/lib/exact-json.ts'
import { tool } from './support/runwire.ts'
import { gate, rawOf } from './support/stand-in/stand-in.ts'
import { adapters, useAdapters } from './support/stand-in/use-adapters.ts'
import { onPostgres } from './support/store.ts'

let stuck = gate()
const hang = () => {
  stuck.open()
  return new Promise(() => {})
}
const runwire = useAdapters({
  env: { RUNWIRE_MODEL_RETRIES: '0' },
  tools: [
    tool('echo', ({ text }) => text, { readOnly: true, inputSchema: { type: 'object', properties: { $id: {} } } }),
    tool('hang', hang),
    tool('big', () => '😀 '.repeat(9000), { readOnly: true }),
  ],
})
const { api } = runwire

const blocks = {
  text: (reply) => reply.text('Some text.'),
  long: (reply) => reply.text('long '.repeat(900)),
  blank: (reply) => reply.text(' \n'),
  halfEmoji: (reply) => reply.text('\ud83d'),
  signed: (reply) => reply.thinking(['A thought.']),
  emptySigned: (reply) => reply.thinking([]),
  unsigned: (reply) => reply.thinking(['Unsigned.'], { signed: false }),
  redacted: (reply) => reply.redactedThinking(),
  call: (reply) => reply.call('echo', { text: 'heard' }),
  blankCall: (reply) => reply.call('echo', { text: '' }, 'same_id'),
  longNumber: (reply) => reply.call('echo', '{"text": "id", "$id": 7300000000000000123}'),
  bigCall: (reply) => reply.call('big'),
  badCall: (reply) => reply.call('no.such tool', '{"a":', 'bad id!'),
}

const endings = {
  normal: () => {},
  cutOff: (reply) => reply.cutOffInCall('echo', '{"text": "ha'),
  refusal: (reply) => reply.end('refusal'),
  broken: (reply) => reply.failMidStream(),
  stall: (reply) => {
    stuck.open()
    return reply.closed
  },
  hangingCall: (reply) => reply.call('hang'),
}

const step = fc.record({
  provider: fc.constantFrom('anthropic', ...adapters),
  start: fc.constantFrom('send', 'send', 'send', 'edit', 'retry', 'newInstructions', 'noTools'),
  at: fc.nat(),
  blocks: fc.array(fc.constantFrom(...Object.keys(blocks)), { maxLength: 4 }),
  ending: fc.constantFrom('normal', 'normal', ...Object.keys(endings)),
  // Takes over in the middle of the turn, if the response breaks.
  fallback: fc.option(fc.constantFrom(...adapters)),
  // What becomes of a task that is stuck in a response or a tool.
  release: fc.constantFrom('cancel', 'cancel', 'cancel', 'crash'),
})

/** Stops the server, then makes its hand-over look like a run that vanished, as after kill -9. */
const crash = (sessionId) =>
  runwire.restart({}, () =>
    runwire.store.sql("update sessions set current_run_id = 'run_vanished' where id = $1", [sessionId]),
  )

/** For an AI SDK provider the inspector has what its package was given, and for the others the body itself. */
async function expectRequestsRebuilt(sessionId, model) {
  const { nodes } = (await api.read('session', sessionId, 'contextBuilds(first: 200) { nodes { model request } }'))
    .contextBuilds
  const sent = model.requests.map((request) => parseKeepingDigits(rawOf.get(request).body))
  expect(nodes.length).toBeGreaterThan(adapters.length)
  for (const { model, request } of nodes) {
    if (/^(google|bedrock)/.test(model)) expect(request).toHaveProperty('prompt')
    else expect(sent).toContainEqual(request)
  }
}

test('whatever is left in a history, every provider accepts the next request, and the inspector rebuilds each', {
  timeout: 300_000,
}, async () => {
  const seen = new Set()
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 10 }), async (steps) => {
    const { agentId, model } = await runwire.agent([], {
      tools: ['*'],
      writePolicy: 'ALLOW',
      runtimeConfig: { contextTokens: 4000, chatOnlyFallback: false },
    })
    const sessionId = await api.createSession({ agentId })
    const useProvider = (provider) =>
      api.mutate('updateSession', { model: model.idFor(provider) }, 'session { id }', sessionId)
    let task = await api.turn({ sessionId })

    for (const { provider, fallback, start, at, ending, release, ...reply } of steps) {
      stuck = gate()
      model.replies.splice(0, model.replies.length, (writer) => {
        for (const block of reply.blocks) blocks[block](writer)
        return endings[ending](writer)
      })
      await useProvider(provider)
      await api.updateAgent(agentId, {
        tools: start === 'noTools' ? [] : ['*'],
        fallbackModels: fallback ? [model.idFor(fallback)] : [],
        ...(start === 'newInstructions' && { instructions: `${at}` }),
      })
      const asked = (await api.messages(sessionId)).filter((message) => message.__typename === 'UserMessage')
      const replaceMessageId = start === 'edit' ? asked[at % asked.length].id : undefined
      task = await (start === 'retry' ? api.retry(task.id) : api.send({ sessionId, replaceMessageId }))

      const ended = api.settled(task.id).catch(() => {})
      if ((await Promise.race([ended, stuck.opened.then(() => 'stuck')])) === 'stuck') {
        if (at % 2) await api.send({ sessionId, whenBusy: 'STEER', text: 'No, wait' })
        await (release === 'cancel' ? api.cancel(task.id) : crash(sessionId))
        seen.add(release)
      }
      const { status, error } = await api.settled(task.id)
      expect(status === 'FAILED' ? [ending, error.code] : ['broken', 'PROVIDER_ERROR']).toEqual([
        'broken',
        'PROVIDER_ERROR',
      ])
    }

    for (const provider of adapters) {
      await useProvider(provider)
      await runwire.expectNextTurnWorks(sessionId)
    }
    expect(runwire.standIn.faults).toEqual([])
    await expectRequestsRebuilt(sessionId, model)
    for (const { __typename } of await api.storedEvents(sessionId)) seen.add(__typename)
  })
  await fc.assert(property, {
    seed: 5,
    numRuns: Number(process.env.HISTORY_RUNS ?? (onPostgres ? 12 : 7)),
    endOnFailure: true,
    // So that even a short run has a crash.
    examples: [
      [[{ provider: 'anthropic', start: 'send', at: 0, blocks: ['signed'], ending: 'hangingCall', release: 'crash' }]],
    ],
  })
  expect([...seen]).toEqual(expect.arrayContaining(['cancel', 'crash', 'ContextCompacted', 'MessagesRemoved']))
})
