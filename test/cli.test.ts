import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { Api } from './support/api.ts'
import { freePort } from './support/postgres-server.ts'
import { runCommand, runwireBin, startProcess, startServerProcess } from './support/processes.ts'
import { calling } from './support/replies.ts'
import { stalling, startStandIn } from './support/stand-in/stand-in.ts'
import { createStore, onPostgres } from './support/store.ts'

describe('a server with a generated token', () => {
  let store
  let standIn
  let env
  let server
  let api
  const clientEnv = () => ({ RUNWIRE_DATA_DIR: env.RUNWIRE_DATA_DIR })

  beforeAll(async () => {
    store = await createStore()
    standIn = await startStandIn()
    const generated = { RUNWIRE_ADMIN_TOKEN: '', ...(!onPostgres && { RUNWIRE_SECRET: '' }) }
    env = { ...store.env, ...standIn.env, ...generated, RUNWIRE_MODEL: 'offline/demo', PORT: String(await freePort()) }
    server = await startServerProcess(env)
    api = new Api(server.url, readFileSync(join(env.RUNWIRE_DATA_DIR, 'admin-token'), 'utf8').trim())
  })
  afterAll(async () => {
    await server.kill()
    standIn.close()
    await store.drop()
  })

  test("serve prints where to go, the token's place and a command, and never the token", async () => {
    const tokenFile = join(env.RUNWIRE_DATA_DIR, 'admin-token')
    await server.printed(/npx runwire chat/)
    expect(server.output.stdout).toContain(`${server.url}/graphql`)
    expect(server.output.stdout).toContain(tokenFile)
    expect(JSON.stringify(server.output)).not.toContain(api.token)
    expect(statSync(tokenFile).mode & 0o777).toBe(0o600)
  })

  test('chat finds the local server, prints the answer, and keeps tool calls off standard output', async () => {
    const { code, stdout, stderr } = await runCommand(['chat', 'list', 'agents'], clientEnv())
    expect([code, stdout, stderr]).toEqual([
      0,
      expect.stringMatching(/not a language model/),
      expect.stringMatching(/^→ list_agents/),
    ])
    expect((await runCommand(['chat'], clientEnv(), 'From a pipe')).stdout).toContain('From a pipe')
  })

  test('Ctrl-C in chat cancels the task', async () => {
    const agentId = await api.createAgent({ name: 'Slow', model: standIn.script(stalling('Thinking')).id })
    const chat = startProcess([runwireBin, 'chat', '--agent', 'slow', 'Go'], clientEnv())
    await chat.printed(/Thinking/)
    expect(await chat.kill('SIGINT')).toMatchObject({ code: 130, stderr: 'Cancelled.\n' })
    expect((await api.read('agent', agentId, 'tasks { nodes { status } }')).tasks.nodes).toEqual([
      { status: 'CANCELLED' },
    ])
  })

  // `script` gives the command a terminal. Other systems' versions of it take other flags.
  test.runIf(process.platform === 'linux')('chat asks at the prompt, for a delegated task too', async () => {
    const delegating = (agent) => standIn.script(calling(['delegate', { agent, prompt: 'Go' }]), 'All done').id
    await api.createAgent({ name: 'Clerk', model: delegating('Assistant'), tools: ['delegate'] })
    await api.createAgent({ name: 'Boss', model: delegating('Clerk'), tools: ['delegate'] })
    const command = `"${process.execPath}" "${runwireBin}" chat --agent Boss Go`
    const chat = startProcess(['-qec', command, '/dev/null'], clientEnv(), { program: 'script' })
    await chat.printed(/Allow delegate .*Clerk.*\[y\/N\]/)
    chat.child.stdin.write('y\n')
    await chat.printed(/Allow delegate .*Assistant.*\[y\/N\]/)
    chat.child.stdin.write('\n')
    expect(await chat.exited).toMatchObject({ code: 0, stdout: expect.stringMatching(/the user refused.*\nAll done/s) })
  })

  test('chat names what is wrong, and exits with 1', async () => {
    await api.createAgent({ name: 'Broken', model: 'anthropic/missing' })
    const failure = async (args, more = {}) => {
      const { code, stderr } = await runCommand(['chat', ...args, 'Hi'], { ...clientEnv(), ...more })
      return `${code} ${stderr}`
    }
    const elsewhere = `http://127.0.0.1:${await freePort()}`
    expect(await failure(['--agent', 'Broken'])).toMatch(/^1 PROVIDER_ERROR: .*404/)
    expect(await failure(['--agent', 'Nobody'])).toMatch(/^1 There is no agent "Nobody". There are: Assistant/)
    expect(await failure([], { RUNWIRE_TOKEN: 'wrong' })).toMatch(/^1 The token is unknown/)
    expect(await failure([], { RUNWIRE_URL: elsewhere })).toMatch(/^1 .*set RUNWIRE_TOKEN/)
    expect(await failure([], { RUNWIRE_URL: elsewhere, RUNWIRE_TOKEN: 'any' })).toMatch(/^1 No Runwire server answers/)
  })

  test.skipIf(onPostgres)('a second server on the same data folder is refused', async () => {
    expect(await runCommand(['serve'], { ...env, PORT: '0' })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^Another Runwire process/),
    })
  })

  test('after kill -9 the server starts again and finishes the answer that chat is following', async () => {
    await api.createAgent({ name: 'Survivor', model: standIn.script(stalling('Lost words'), 'Whole answer').id })
    const chat = startProcess([runwireBin, 'chat', '--agent', 'Survivor', 'Go'], clientEnv())
    await chat.printed(/Lost words/)
    await server.kill()
    server = await startServerProcess(env)
    expect(await chat.exited).toMatchObject({
      code: 0,
      stdout: 'Lost words\nWhole answer\n',
      stderr: expect.stringContaining('again'),
    })
  })

  test('SIGTERM ends it cleanly; then another secret is refused, and another admin token replaces the old', async () => {
    expect((await server.kill('SIGTERM')).code).toBe(0)
    expect((await runCommand(['migrate'], env)).stdout).toBe('The database is up to date.\n')
    expect((await runCommand(['serve'], { ...env, RUNWIRE_SECRET: 'another-secret-0123' })).stderr).toMatch(
      /^RUNWIRE_SECRET is not/,
    )
    server = await startServerProcess({ ...env, RUNWIRE_ADMIN_TOKEN: 'a-new-token-0123456789' })
    await expect(api.gql('{ viewer { id } }')).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })
    expect(await api.as('a-new-token-0123456789').gql('{ viewer { isOperator } }')).toEqual({ isOperator: true })
  })
})

test('schema prints the SDL', async () => {
  expect((await runCommand(['schema'], {})).stdout).toBe(
    readFileSync(new URL('../schema.graphql', import.meta.url), 'utf8'),
  )
})

test('a bad setting ends the start with its name, and no stack', async () => {
  expect(await runCommand(['serve'], { PORT: 'http' })).toMatchObject({
    code: 1,
    stderr: 'PORT must be a whole number from 0 to 65535.\n',
  })
})
