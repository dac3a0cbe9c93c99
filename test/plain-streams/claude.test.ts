import { expect, test } from 'vitest'
import { recordingsIn } from '../support/fixtures.ts'
import { calling } from '../support/replies.ts'
import { tool } from '../support/runwire.ts'
import { gate, providers, stalling } from '../support/stand-in/stand-in.ts'
import { useProviders } from '../support/stand-in/use-providers.ts'
import { accumulate, snapshotsOf } from './support/accumulate.ts'
import { claudeLines, eventually, kindOf, listen, replay, streamUrl } from './support/reader.ts'

const runwire = useProviders({
  env: { RUNWIRE_MODEL_PRICES: JSON.stringify({ 'anthropic/priced': { input: 1000, output: 2000 } }) },
  tools: [tool('look', ({ at }) => `Saw ${at}`, { readOnly: true }), tool('pay', () => 'Paid')],
})
const { api } = runwire
const tools = ['look', 'pay']

const ofType = (lines, wanted) => lines.filter(({ type }) => type === wanted)
const outline = (lines) => lines.map(kindOf).filter((kind, index, all) => kind !== all[index - 1])

function thinksAndLooks(reply) {
  reply.thinking(['Let me ', 'see'])
  reply.text('One ', 'moment\n\n')
  reply.call('look', { at: 'the sky' })
  reply.call('nothing', {})
}

test.each(providers)("Anthropic's SDK rebuilds the responses of %s", async (provider) => {
  const { agentId, model } = await runwire.agentOn(provider, [thinksAndLooks, 'Blue'], { tools })
  const { id, session } = await api.turn({ agentId })
  const lines = await claudeLines(api, session.id)
  const [, first, look, nothing, , , second] = await api.messages(session.id)

  const messages = await accumulate(lines)
  expect(messages).toMatchObject([
    {
      id: first.id,
      model: model.idFor(provider),
      stop_reason: 'tool_use',
      usage: { input_tokens: 10, output_tokens: 5 },
      content: [
        { type: 'thinking', thinking: 'Let me see', signature: '' },
        { type: 'text', text: 'One moment\n\n' },
        { type: 'tool_use', id: look.id, name: 'look', input: { at: 'the sky' } },
        { type: 'tool_use', id: nothing.id, name: 'nothing', input: {} },
      ],
    },
    { id: second.id, stop_reason: 'end_turn', content: [{ type: 'text', text: 'Blue' }] },
  ])
  for (const message of messages) expect(snapshotsOf(lines, message.id)).toEqual(message.content)
  expect(ofType(lines, 'user').flatMap(({ message }) => message.content)).toEqual(
    expect.arrayContaining([
      { type: 'tool_result', tool_use_id: look.id, content: 'Saw the sky', is_error: false },
      { type: 'tool_result', tool_use_id: nothing.id, content: expect.any(String), is_error: true },
    ]),
  )
  expect([lines[0], ...lines.slice(-2)]).toMatchObject([
    { type: 'system', subtype: 'init', session_id: session.id, task_id: id, model: model.idFor(provider) },
    { subtype: 'success', is_error: false, result: 'Blue', num_turns: 2, usage: { output_tokens: 10 } },
    { type: 'done' },
  ])
  const uuids = lines.slice(0, -1).map(({ uuid }) => uuid)
  expect(new Set(uuids).size).toBe(uuids.length)
  for (const uuid of uuids) expect(uuid).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/)
})

for (const { bytes } of recordingsIn('claude-code').filter(({ name }) => name === 'partial-tools.jsonl')) {
  test('the lines have the keys and the order of a recording of Claude Code', async () => {
    const recorded = bytes.toString().trim().split('\n').map(JSON.parse)
    const thinking = (then) => (reply) => reply.thinking(['Hm']) ?? then(reply)
    const replies = [thinking(calling(['look', { at: 1 }], ['look', { at: 2 }])), thinking((reply) => reply.text('Ok'))]
    const { agentId } = await runwire.agent(replies, { tools })
    const lines = await claudeLines(api, (await api.turn({ agentId })).session.id)

    const common = (all, leftOut) => outline(all.filter((line) => !leftOut.test(kindOf(line))))
    // Claude Code runs tools while it streams, and shows a block's snapshot before it knows that the response stands.
    const butThinking = /signature_delta|^user|^done|^assistant thinking/
    expect(common(lines, butThinking)).toEqual(common(recorded, butThinking))
    expect(ofType(lines, 'assistant').map(kindOf)).toEqual(ofType(recorded, 'assistant').map(kindOf))

    const keysOf = (value, path = '') =>
      Object.entries(value?.constructor === Object || Array.isArray(value) ? value : {}).flatMap(([key, inner]) => [
        path + key,
        ...(/^(event|message|content|0|content_block|delta|usage)$/.test(key) ? keysOf(inner, `${path}${key}.`) : []),
      ])
    const anthropicOnly = /(cache_creation|service_tier|inference_geo|server_tool_use|caller|context_management)$/
    for (const theirs of recorded.filter((line) => !/signature_delta|^user/.test(kindOf(line)))) {
      const ours = keysOf(lines.find((line) => kindOf(line) === kindOf(theirs)))
      expect(keysOf(theirs).filter((key) => !anthropicOnly.test(key) && !ours.includes(key))).toEqual([])
    }
    const [ourResult, theirResult] = [lines, recorded].map((all) => ofType(all, 'user')[0])
    expect(Object.keys(ourResult).sort()).toEqual(Object.keys(theirResult).sort())
  })
}

test('a discarded draft has no snapshot, and text and thinking may alternate', async () => {
  const seen = gate()
  const rambles = (reply) => {
    reply.text('A')
    reply.thinking(['B'])
    reply.thinking(['C'])
    reply.text('D')
  }
  const breaks = (reply) => rambles(reply) ?? seen.opened.then(() => reply.failMidStream())
  const { agentId } = await runwire.agent([breaks, rambles])
  const task = await api.send({ agentId })
  await api.followTask(task.id).untilText('AD')
  seen.open()
  await api.settled(task.id)

  const lines = await claudeLines(api, task.session.id)
  const [discarded, kept] = await accumulate(lines)
  expect([discarded.stop_reason, snapshotsOf(lines, discarded.id)]).toEqual([null, []])
  expect(kept.content).toMatchObject([{ text: 'A' }, { thinking: 'BC' }, { text: 'D' }])
  expect(snapshotsOf(lines, kept.id)).toEqual(kept.content)
  expect(lines.at(-2).num_turns).toBe(1)
})

test('a task cancelled in the queue waits for the answer in progress, and late usage changes nothing', async () => {
  const model = runwire.standIn.named('priced', calling(['look', {}]), stalling('Half'))
  const running = await api.send({ agentId: await api.createAgent({ model: model.id, tools }) })
  const sessionId = running.session.id
  const live = listen(streamUrl(api, sessionId, { format: 'claude' }), api.token)
  await live.until(({ event }) => event?.delta?.text === 'Half')
  const queued = await api.send({ sessionId, whenBusy: 'ENQUEUE' })
  await api.cancel(queued.id)
  await api.cancel(running.id)
  await eventually(async () => (await api.read('task', running.id, 'usage { inputTokens }')).usage.inputTokens === 20)
  await eventually(() => ofType(live.frames, 'done').length === 2)

  expect(await claudeLines(api, sessionId)).toEqual(live.frames)
  const cancelled = { type: 'result', subtype: 'error_during_execution', is_error: true }
  expect(live.frames.slice(-5)).toMatchObject([
    { ...cancelled, task_id: running.id, num_turns: 2, usage: { input_tokens: 10 }, total_cost_usd: 0.02 },
    { type: 'done' },
    { subtype: 'init', task_id: queued.id },
    { ...cancelled, task_id: queued.id, num_turns: 0, duration_ms: 0 },
    { type: 'done' },
  ])
  expect((await accumulate(live.frames))[1]).toMatchObject({ stop_reason: null, content: [{ text: 'Half' }] })
})

test('a task of two runs has one init, and its call is approved by the id in the stream', async () => {
  const model = runwire.standIn.named('priced', calling(['pay', {}]), 'Done')
  const task = await api.send({ agentId: await api.createAgent({ model: model.id, tools }) })
  const live = listen(streamUrl(api, task.session.id, { format: 'claude' }), api.token)
  const { message } = await live.until(({ type }) => type === 'assistant')
  await api.settled(task.id)
  await api.decide(message.content[0].id, true)
  await live.until(({ type }) => type === 'done')
  const { usage, runs } = await api.read('task', task.id, 'usage { costUsd } runs { id }')
  expect([runs.length, ofType(live.frames, 'system').length, usage.costUsd]).toEqual([2, 1, 0.04])
  expect(live.frames.at(-2)).toMatchObject({ result: 'Done', total_cost_usd: usage.costUsd })
})

test('calls that never ran have error results, and the result says why the task ended', async () => {
  const { agentId } = await runwire.agent([calling(['look', {}])], { tools, maxIterations: 1 })
  const lines = await claudeLines(api, (await api.turn({ agentId })).session.id)
  expect(lines.slice(-3, -1)).toMatchObject([
    { message: { content: [{ is_error: true, content: expect.stringMatching(/^Not run/) }] } },
    { subtype: 'error_max_turns' },
  ])
})

test('stored messages stand in for pruned deltas, and need neither a task nor a response', async () => {
  const sessionIds = []
  for (let count = 0; count < 3; count++) {
    const { agentId } = await runwire.agent([thinksAndLooks, 'Blue'], { tools })
    sessionIds.push((await api.turn({ agentId })).session.id)
  }
  const [pruned, taskless, unnamed] = sessionIds
  const before = await Promise.all(sessionIds.map(async (id) => accumulate(await claudeLines(api, id))))
  await runwire.restart({}, () =>
    runwire.store.sql(
      `with deltas as (
        delete from events where (session_id in ($1, $2) and type like '%Delta') or (session_id = $2 and type <> 'MessageAdded')
      ), added as (update events set task_id = null where session_id = $2 and type = 'MessageAdded'),
      tasks as (update tasks set queued_sequence = 0, finished_sequence = 0 where session_id = $2),
      messages as (update messages set task_id = null where session_id = $2),
      session as (update sessions set last_sequence = last_sequence - 1 where id = $2)
      update messages set body = (body::jsonb #- '{blocks,3}' #- '{blocks,2}')::json
      where session_id = $3 and kind = 'ASSISTANT'`,
      sessionIds,
    ),
  )

  expect(await accumulate(await claudeLines(api, pruned))).toEqual(before[0])
  const imported = await claudeLines(api, taskless)
  expect(await accumulate(imported)).toEqual(before[1])
  expect(new Set(imported.map(({ type }) => type))).toEqual(new Set(['stream_event', 'assistant', 'user']))
  const reported = await claudeLines(api, unnamed)
  const messages = await accumulate(reported)
  expect(messages.map(({ content }) => content.length)).toEqual([2, 1, 1, 1])
  expect(messages.flatMap(({ content }) => content)).toEqual(before[2].flatMap(({ content }) => content))
  expect(reported.at(-2).num_turns).toBe(2)

  for (const sessionId of sessionIds) {
    const all = await replay(api, sessionId, { format: 'claude' })
    for (const [index, { id }] of all.slice(0, -1).entries()) {
      if (id) expect(await replay(api, sessionId, { format: 'claude', after: id })).toEqual(all.slice(index + 1))
    }
  }
})
