import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { textOf } from '../support/api.ts'
import { examplesIn } from '../support/docs.ts'
import { runCommand, runwireBin, startProcess } from '../support/processes.ts'
import { useRunwire } from '../support/runwire.ts'
import { scratchDir } from '../support/store.ts'
import { createMachine, createRepo, isAlive, program, script, startMachine } from './support/machine.ts'
import { startProxy } from './support/proxy.ts'

const runwire = useRunwire()
const { api } = runwire

const statusOf = async ({ id }) => (await api.read('task', id, 'status')).status
const stopped = { status: 'FAILED', error: { code: 'RUNTIME_ERROR', message: expect.stringContaining('was stopped') } }

const rateLimited = (retryAfterSeconds) => ({
  errors: [{ message: 'Slower', extensions: { code: 'RATE_LIMITED', retryAfterSeconds } }],
})

function startCommand(args, env, options = {}) {
  const command = startProcess([runwireBin, ...args], env, options)
  onTestFinished(() => command.kill('SIGHUP'))
  return command
}

test('a cancel ends the whole tree, also what ignores SIGTERM or has left the group', async () => {
  const machine = await startMachine(api)
  const descendants = ['group', 'own', 'orphan', 'bare'].map((kind) => ['leave', kind])
  const task = await machine.give(script(['ignoreSigterm'], ...descendants, ['say', 'Ready'], ['hang']))
  await api.followTask(task.id).untilText('Ready')
  expect(machine.pids().filter(isAlive)).toHaveLength(5)
  await api.cancel(task.id)
  await expect.poll(() => machine.pids().filter(isAlive), { interval: 250 }).toEqual([])
})

test('what a program leaves behind ends with its task', async () => {
  const machine = await startMachine(api)
  expect((await machine.work(script(['leave', 'own'], ['leave', 'orphan'], ['result']))).status).toBe('COMPLETED')
  expect(machine.pids().map(isAlive)).toEqual([false, false, false])
})

test('a process that escapes and holds the output open does not hold up the task', async () => {
  const machine = await startMachine(api)
  const task = await machine.work(script(['leave', 'bare'], ['result']))
  process.kill(Number(machine.pids()[1]))
  expect(task.status).toBe('COMPLETED')
})

test('nothing is touched for a task that is cancelled before the first report', async () => {
  const machine = await createMachine(api)
  const task = await machine.give('Work')
  const heard = []
  const url = await startProxy(api, async (input, pass) => {
    if (heard.push(input) === 1) await api.cancel(task.id)
    return pass()
  })
  machine.startDaemon({ url })
  await expect.poll(() => heard.length).toBe(2)
  expect([readdirSync(machine.root), machine.starts()]).toEqual([[], []])
})

test('lost replies, refusals for rate and a restart lose nothing and double nothing', async () => {
  const tries = new Map()
  const url = await startProxy(api, async (input, pass) => {
    const key = JSON.stringify(input)
    tries.set(key, (tries.get(key) ?? 0) + 1)
    if (tries.get(key) === 2 && input.batch === 1) return rateLimited(0.01)
    const reply = await pass()
    return tries.get(key) > 1 && reply
  })
  const machine = await startMachine(api, {}, { url })
  const task = await machine.give(
    script(
      ['begin'],
      ['delta', 'One '],
      ['waitFor', 'down'],
      ['delta', 'two'],
      ['call', 'a'],
      ['end'],
      ['answer', 'a', 'Yes'],
      ['touch', 'printed'],
      ['result'],
    ),
  )
  await api.followTask(task.id).untilText('One ')
  await runwire.restart({}, async () => {
    machine.release('down')
    await expect.poll(() => existsSync(join(machine.home, 'printed'))).toBe(true)
  })
  expect(await api.settled(task.id, 'status usage { costUsd }')).toEqual({
    status: 'COMPLETED',
    usage: { costUsd: 0.25 },
  })
  expect(textOf(await api.storedEvents(task.session.id))).toBe('One twoDone.')
  expect(await api.messages(task.session.id)).toMatchObject([
    {},
    { text: 'One two' },
    {},
    { output: 'Yes' },
    { text: 'Done.' },
  ])
  expect((await machine.work()).status).toBe('COMPLETED')
  expect(machine.starts()).toHaveLength(2)
})

test('while the server takes nothing a flood waits in the program, and then comes in bounded batches', async () => {
  const machine = await createMachine(api)
  const reached = (name) => existsSync(join(machine.home, name))
  const batches = new Map()
  let refusals = 0
  let flooded
  const url = await startProxy(api, async (input, pass) => {
    const { output } = input
    if (!output?.length) return pass()
    // The server gets a heartbeat in its place, and is spared the storing.
    input.output = []
    const reply = await pass()
    if (!reached('full') || ++refusals <= 4) return rateLimited(0.2)
    flooded ??= reached('flooded')
    batches.set(input.batch, output)
    return reply
  })
  machine.startDaemon({ url })
  const flood = [['calls', 1500, 1], ['begin'], ['delta', '😀a', 2e6], ['touch', 'full'], ['delta', 'b', 1e6]]
  await machine.work(script(['begin'], ['end'], ...flood, ['touch', 'flooded'], ['result']))
  expect(flooded).toBe(false)
  const all = [...batches.values()]
  expect(Math.max(...all.map((output) => output.length))).toBe(1000)
  expect(Math.max(...all.map((output) => Buffer.byteLength(JSON.stringify(output))))).toBeLessThan(2.2e6)
  const deltas = all.flat().flatMap(({ textDelta }) => textDelta ?? [])
  expect([deltas.join('').length, deltas.every((text) => text.isWellFormed())]).toEqual([7e6, true])
  expect(all.flat().filter(({ toolResult }) => toolResult)).toHaveLength(1500)
})

test('heartbeats go on while the directory is made, and a reply that never comes is asked for again', async () => {
  const [machine, repo] = [await createMachine(api), createRepo()]
  const hook = '#!/bin/sh\nuntil [ -e "$STAND_IN_HOME/go" ] || [ ! -d "$STAND_IN_HOME" ]; do sleep 0.1; done\n'
  writeFileSync(join(repo, '.git/hooks/post-checkout'), hook, { mode: 0o755 })
  const batches = []
  async function meddle({ batch }, pass) {
    if (batch === 4) machine.release('go')
    return batches.push(batch) === 1 ? new Promise(() => {}) : pass()
  }
  machine.startDaemon({
    repo,
    url: await startProxy(api, meddle, (claim) => Object.assign(claim, { leaseSeconds: 1 })),
  })
  expect((await machine.work()).status).toBe('COMPLETED')
  expect(batches.slice(0, 2)).toEqual([1, 1])
})

test('a daemon keeps to its concurrency, and once stopped lets runs finish and claims no more', async () => {
  const machine = await startMachine(api, { maxConcurrentTasks: 5 }, { graceSeconds: 100 })
  const tasks = []
  for (const _ of [1, 2, 3]) tasks.push(await machine.give(script(['waitFor', 'go'], ['result'])))
  await expect.poll(() => machine.starts().length).toBe(2)
  const over = machine.stop()
  machine.release('go')
  await over
  expect(await Promise.all(tasks.map(statusOf))).toEqual(['COMPLETED', 'COMPLETED', 'QUEUED'])
})

test('a run that outlasts the grace period is ended, and its task says why', async () => {
  const machine = await startMachine(api)
  const task = await machine.give(script(['say', 'Ready'], ['hang']))
  await api.followTask(task.id).untilText('Ready')
  await machine.stop()
  expect(await api.settled(task.id)).toMatchObject(stopped)
  expect(machine.pids().map(isAlive)).toEqual([false])
})

test('the command takes a second signal to mean now', async () => {
  const machine = await createMachine(api)
  const env = { ...machine.env, RUNWIRE_CLAUDE_PROGRAM: program }
  const command = startCommand(['daemon', '--root', machine.root, '--grace-seconds', '1000'], env)
  const task = await machine.give(script(['ignoreSigterm'], ['say', 'Ready'], ['hang']))
  await api.followTask(task.id).untilText('Ready')
  const again = setInterval(() => command.child.kill('SIGINT'), 600)
  await command.kill('SIGTERM').finally(() => clearInterval(again))
  expect(command.output.stderr).toContain('Stopping.')
  expect(machine.pids().map(isAlive)).toEqual([false])
  expect((await api.settled(task.id)).status).toBe('FAILED')
})

test.each([
  [{ RUNWIRE_ADMIN_TOKEN: api.token }, [], /^Set RUNWIRE_TOKEN to a runtime token/],
  [{ RUNWIRE_TOKEN: api.token }, [], /^The server refused RUNWIRE_TOKEN. This needs a runtime token/m],
  [{ RUNWIRE_TOKEN: 'wrong' }, [], /^The server refused RUNWIRE_TOKEN/m],
  [{ RUNWIRE_TOKEN: 'wrong' }, ['--concurrency', '0'], /^--concurrency: /],
  [{ RUNWIRE_TOKEN: 'wrong' }, ['--program', './missing'], /^Claude Code does not start/],
])('the command refuses %j with %j', async (env, flags, message) => {
  const args = ['daemon', '--root', scratchDir(), '--program', program, ...flags]
  expect(await runCommand(args, { RUNWIRE_URL: api.url, ...env })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(message),
  })
})

test('the examples of docs/daemon.md run', async () => {
  const [createRuntime, createAgent, claimTask, reportRun, finishRun] = examplesIn('docs/daemon.md', 'graphql')
  const { runtime, secret } = await api.gql(createRuntime)
  const { agent } = await api.gql(createAgent, { runtimeId: runtime.id })

  const byHand = await api.createTask({ agentId: agent.id })
  const own = api.as(secret)
  const { runId } = (await own.gql(claimTask)).claim
  expect(await own.gql(reportRun, { runId })).toEqual({ stop: false })
  await own.gql(finishRun, { runId })
  expect(await statusOf(byHand)).toBe('COMPLETED')

  const home = scratchDir()
  symlinkSync(program, join(home, 'claude'))
  const env = {
    PATH: `${home}:${process.env.PATH}`,
    HOME: home,
    STAND_IN_HOME: home,
    RUNWIRE_URL: api.url,
    RUNWIRE_TOKEN: secret,
  }
  const [start, prune] = examplesIn('docs/daemon.md', 'sh').map((code) =>
    code
      .match(/npx runwire (.*)/)[1]
      .match(/"[^"]*"|\S+/g)
      .map((word) => word.replaceAll('"', '')),
  )
  const command = startCommand(start, env, { cwd: createRepo() })
  const task = await api.createTask({ agentId: agent.id, issueKey: 'ENG-12' })
  expect((await api.settled(task.id)).result).toBe('Done.')
  expect(JSON.parse(readFileSync(join(home, 'starts'), 'utf8')).flags.allowedTools).toEqual(['Bash(npm test *)'])
  expect((await command.kill('SIGTERM')).code).toBe(0)
  expect(await runCommand(prune, env)).toMatchObject({ code: 0, stdout: 'Work directories removed: 0\n' })
})
