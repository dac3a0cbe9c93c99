import { expect, test } from 'vitest'
import { textOf, typesOf } from '../support/api.ts'
import { fixture, recordingsIn } from '../support/fixtures.ts'
import { useRunwire } from '../support/runwire.ts'
import { isAlive, script, startMachine } from './support/machine.ts'

const { api } = useRunwire()

const blocksOf = (lines, type, kind) =>
  lines.flatMap((line) => (line.type === type ? line.message.content.filter((block) => block.type === kind) : []))

for (const { name, bytes } of recordingsIn('claude-code'))
  test(`the recording ${name} gives its text, thinking, calls and cost once`, async () => {
    const lines = bytes
      .toString()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
    const task = await (await startMachine(api)).work(script(['play', fixture(`claude-code/${name}`)]))
    expect(task).toMatchObject({ status: 'COMPLETED', result: lines.at(-1).result })
    expect(task.usage.costUsd).toBeCloseTo(lines.at(-1).total_cost_usd, 6)

    const events = await api.storedEvents(task.session.id)
    const told = (type) => events.map((event) => (event.__typename === type ? event.text : '')).join('')
    const recorded = (kind) =>
      blocksOf(lines, 'assistant', kind)
        .map((block) => block[kind])
        .join('')
    expect([told('TextDelta'), told('ThinkingDelta')]).toEqual([recorded('text'), recorded('thinking')])
    const messages = await api.messages(task.session.id)
    const of = (type) => messages.filter(({ __typename }) => __typename === type)
    expect(of('ToolUse')).toMatchObject(
      blocksOf(lines, 'assistant', 'tool_use').map(({ name, input }) => ({ toolName: name, input })),
    )
    expect(of('ToolResult').map(({ error }) => error)).toEqual(of('ToolUse').map(() => null))
    const responses = lines.filter((line) => line.type === 'assistant' && !line.parent_tool_use_id)
    expect(of('AssistantMessage')).toHaveLength(new Set(responses.map(({ message }) => message.id)).size)
  })

test('a response ends before its calls, a call shows while it runs, and odd lines change nothing', async () => {
  const machine = await startMachine(api)
  const aside = { type: 'assistant', parent_tool_use_id: 'b', message: { content: [{ type: 'text', text: 'Aside' }] } }
  const task = await machine.give(
    script(
      ...[
        ['write', 'Not JSON\nnull\n'],
        ['print', { type: 'novelty' }],
        ['print', { type: 'assistant' }],
      ],
      ...[['begin'], ['delta', 'Look \ud83d'], ['waitFor', 'half'], ['delta', '\ude00']],
      ...[
        ['call', 'a', { command: 'ls' }],
        ['answer', 'a', 'No', 1, true],
        ['call', 'b'],
        ['end', 'tool_use'],
      ],
      ...[
        ['waitFor', 'b'],
        ['print', aside],
        ['call', 'b'],
        ['answer', 'unknown', 'Stray'],
        ['answer', 'b', 'Yes'],
      ],
      ...[['begin'], ['call', 'c'], ['waitFor', 'c'], ['end', 'tool_use'], ['answer', 'c', 'Late']],
      ...[['say', 'Do', 'ne.'], ['result'], ['print', { type: 'system', subtype: 'farewell' }]],
    ),
  )
  const stream = api.followTask(task.id)
  await stream.untilText('Look ')
  machine.release('half')
  for (const [name, count] of [
    ['b', 2],
    ['c', 3],
  ]) {
    await stream.until(() => typesOf(stream.events).filter((type) => type === 'ToolCallStarted').length === count)
    machine.release(name)
  }
  expect(textOf(await stream.all())).toBe('Look 😀Done.')
  expect(await api.messages(task.session.id)).toMatchObject([
    {},
    { text: 'Look 😀', stopReason: 'TOOL_USE' },
    ...[{ toolName: 'Bash', input: { command: 'ls' } }, { error: 'No' }, { toolName: 'Bash' }, { output: 'Yes' }],
    ...[{ text: '', stopReason: 'TOOL_USE' }, { toolName: 'Bash' }, { output: 'Late' }],
    { text: 'Done.', stopReason: 'END_TURN' },
  ])
})

test('a program that gives its result and never exits is ended, and the task completes', async () => {
  const machine = await startMachine(api)
  expect(await machine.work(script(['result'], ['hang']))).toMatchObject({ status: 'COMPLETED', result: 'Done.' })
  expect(machine.pids().map(isAlive)).toEqual([false])
})

test('a result that comes while work goes on in the background is not the last word', async () => {
  const machine = await startMachine(api, { maxConcurrentTasks: 2 })
  const system = (subtype, more) => ['print', { type: 'system', subtype, task_id: 'a', ...more }]
  const outcomes = ['local_agent', 'local_workflow'].map((task_type) =>
    machine.work(
      script(
        ...[system('task_started', { task_type }), ['result', { result: 'Started.' }], ['outstayLinger']],
        ...[system('task_notification'), ['result', { result: 'Finished.' }]],
      ),
    ),
  )
  expect(await Promise.all(outcomes)).toMatchObject([{ result: 'Finished.' }, { result: 'Finished.' }])
})

test('lines of 5 MB are read, and what is too large for a call is cut', async () => {
  const deep = JSON.parse(`${'['.repeat(100)}${']'.repeat(100)}`)
  const task = await (await startMachine(api)).work(
    script(['begin'], ['bigCall', 'a', 5e6], ['call', 'b', { deep }], ['end'], ['answer', 'a', 'é', 2.5e6], ['result']),
  )
  expect(task.status).toBe('COMPLETED')
  const [, , call, nested, answer] = await api.messages(task.session.id)
  expect(call.input).toEqual({ path: 'a.txt', content: expect.stringMatching(/^x+\n\[Cut: \d+ more characters.]$/) })
  expect(nested.input).toEqual({ cut: '[Cut: nested too deeply.]' })
  expect(answer.output).toBe(`${'é'.repeat(50_000)}\n[Cut: 2450000 more characters.]`)
})

const failed = (message, code = 'RUNTIME_ERROR') => ({
  status: 'FAILED',
  error: { code, message: expect.stringMatching(message) },
})
const errorResult = (subtype, errors = []) => ['result', { subtype, is_error: true, result: null, errors }]

test.each([
  [
    'an exit with code 0 in mid-line',
    [
      ['complain', 'Out of luck'],
      ['write', '{"type":"result","subt'],
      ['exit', 0],
    ],
    failed(/code 0 and gave no result.*Out of luck$/),
  ],
  [
    'a complaint on standard output',
    [
      ['write', 'Please run /login\n'],
      ['exit', 1],
    ],
    failed(/code 1 and gave no result. It printed: Please run \/login$/),
  ],
  ['a line with no bound', [['begin'], ['delta', 'x', 68e6], ['hang']], failed(/more than 64 MB/)],
  [
    'a success that is an error',
    [['result', { is_error: true, result: 'API Error: 529' }]],
    failed(/^API Error: 529$/),
  ],
  ['an error in execution', [errorResult('error_during_execution', ['Broke'])], failed(/^Broke$/)],
  [
    'a spent budget',
    [errorResult('error_max_budget_usd')],
    { ...failed(/maxCostUsd/, 'BUDGET_EXCEEDED'), usage: { costUsd: 0.25 } },
  ],
  [
    'the last turn',
    [['say', 'So far'], errorResult('error_max_turns'), ['exit', 1]],
    { status: 'COMPLETED', stopReason: 'MAX_ITERATIONS', result: 'So far' },
  ],
])('%s ends the task accordingly', async (_name, steps, expected) => {
  expect(await (await startMachine(api)).work(script(...steps))).toMatchObject(expected)
})

test("the daemon's flags cap the agent's, and a prompt or a model stays data", async () => {
  const runtimeConfig = { permissionMode: 'bypassPermissions', allowedTools: ['Bash', 'Read(src/**)', 'WebFetch'] }
  const cap = { permissionMode: 'default', allowedTools: ['Bash(git diff *)', 'Read', 'Edit'] }
  const agent = { runtimeConfig, model: 'anthropic/claude-haiku-4-5', maxIterations: 7, maxCostUsd: 2 }
  const machine = await startMachine(api, agent, { cap })
  const prompt = '--dangerously-skip-permissions $(touch x) `touch x`; "\''
  const { seen } = await machine.work(prompt)
  expect(seen).toMatchObject({
    prompt,
    flags: {
      permissionMode: 'default',
      allowedTools: ['Read(src/**),Bash(git diff *)'],
      model: 'claude-haiku-4-5',
      maxTurns: '7',
      maxBudgetUsd: '2',
    },
  })
  expect(JSON.stringify(seen.env)).not.toMatch(new RegExp(`RUNWIRE_|${machine.secret}`))

  await api.updateAgent(machine.agentId, { runtimeConfig: { permissionMode: 'plan', allowedTools: [] } })
  const lower = (await machine.work('/logout')).seen
  expect([lower.flags.permissionMode, lower.flags.allowedTools, lower.flags.settings, lower.prompt]).toEqual([
    'plan',
    undefined,
    '{"useAutoModeDuringPlan":false}',
    'The task:\n\n/logout',
  ])
})
