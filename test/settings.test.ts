import { expect, onTestFinished, test } from 'vitest'
import { createServer } from '../src/index.ts'
import { freePort } from './support/postgres-server.ts'
import { runCommand } from './support/processes.ts'
import { tool } from './support/runwire.ts'
import { createStore } from './support/store.ts'

const refusalOf = (env, tools = []) =>
  createServer({ env, tools }).then(
    () => 'It started.',
    ({ message }) => message,
  )

test.each([
  ['RUNWIRE_LEASE_SECONDS', '9'],
  ['RUNWIRE_ROLE', 'boss'],
  ['RUNWIRE_ROLE', 'worker'],
  ['RUNWIRE_ADMIN_TOKEN', 'tiny'],
  ['RUNWIRE_MODEL', 'sonnet-x'],
  ['RUNWIRE_PUBLIC_URL', 'example.com'],
  ['RUNWIRE_PREPARED_STATEMENTS', 'maybe'],
  ['RUNWIRE_MAX_MESSAGE_BYTES', '1MB'],
  ['ANTHROPIC_BASE_URL', 'http://127.0.0.1/v1/'],
  ['DATABASE_URL', 'mysql://user:hunter2@127.0.0.1/db'],
])('%s=%s is refused by name, without being quoted', async (name, value) => {
  const message = await refusalOf({ [name]: value })
  expect(message).toMatch(new RegExp(`^${name} must`))
  expect(message).not.toContain(value)
})

test('settings that need another name it', async () => {
  expect(await refusalOf({ DATABASE_URL: 'postgres://127.0.0.1/db' })).toMatch(/^RUNWIRE_SECRET is required/)
  expect(await refusalOf({ RUNWIRE_MODEL: 'anthropic/any' })).toMatch(/needs ANTHROPIC_API_KEY/)
})

test('a database that cannot be reached is named, without its password', async () => {
  const env = {
    DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${await freePort()}/db`,
    RUNWIRE_SECRET: 'a-secret-0123456789',
  }
  expect(await refusalOf(env)).toMatch(/^The database of DATABASE_URL cannot be reached: connect ECONNREFUSED [\d.:]+$/)
})

test('a custom tool that a provider would refuse is refused at the start', async () => {
  expect(await refusalOf({}, [tool('two words', () => '')])).toMatch(/tool name "two words"/)
  expect(await refusalOf({}, [tool('get_task', () => '')])).toBe('Two tools are named get_task.')
  expect(await refusalOf({}, [tool('bad', () => '', { inputSchema: { type: 'object', required: 1 } })])).toMatch(
    /not valid/,
  )
})

test('a misspelled setting gets a warning, without its value', async () => {
  const lines = []
  const env = { RUNWIRE_MODLE: 'hunter2', RUNWIRE_TOKEN: 'any', RUNWIRE_MAX_WEBHOOKS: '3', RUNWIRE_MODEL: 'openai/any' }
  await expect(createServer({ env, logTo: { write: (line) => lines.push(line) } })).rejects.toThrow('OPENAI_')
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([{ level: 'warn', names: ['RUNWIRE_MODLE'] }])
  expect(lines.join()).not.toContain('hunter2')
})

test('the commands find a server that an application embeds, by its data folder', async () => {
  const { env, drop } = await createStore()
  const server = await createServer({ env: { ...env, RUNWIRE_ADMIN_TOKEN: '', RUNWIRE_LOG_LEVEL: 'silent' } })
  onTestFinished(() => server.stop().then(drop))
  const { RUNWIRE_DATA_DIR } = env
  const { stdout } = await runCommand(['chat', 'Hi'], { RUNWIRE_DATA_DIR, PORT: String(await freePort()) })
  expect(stdout).toContain('You wrote: "Hi"')
})
