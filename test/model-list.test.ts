import { expect, test } from 'vitest'
import { createServer } from '../src/index.ts'
import { readSettings } from '../src/server/settings.ts'
import { freePort } from './support/postgres-server.ts'
import { useProviders } from './support/stand-in/use-providers.ts'

const runwire = useProviders()
const list = () => runwire.api.gql('{ models { id provider contextTokens isDefault } }')

test("the list holds the default, each provider's chat models and the demo, and is kept", async () => {
  for (const name of ['alpha', 'text-embedding-3']) runwire.standIn.named(name)
  const models = await list()
  expect(models.filter(({ id }) => id !== 'anthropic/text-embedding-3')).toEqual([
    { id: 'anthropic/claude-sonnet-5-5', provider: 'anthropic', contextTokens: 1_000_000, isDefault: true },
    { id: 'anthropic/alpha', provider: 'anthropic', contextTokens: 200_000, isDefault: false },
    { id: 'offline/demo', provider: 'offline', contextTokens: 200_000, isDefault: false },
    { id: 'ollama/alpha', provider: 'ollama', contextTokens: 131_072, isDefault: false },
    { id: 'openai/alpha', provider: 'openai', contextTokens: 128_000, isDefault: false },
  ])
  runwire.standIn.lookups.length = 0
  expect(await list()).toEqual(models)
  expect(runwire.standIn.lookups).toEqual([])
})

test('an end user is shown no model', async () => {
  const endUser = { id: 'visitor', agentIds: [await runwire.api.createAgent()] }
  const { secret } = await runwire.api.mutate('createToken', { name: 'Widget', endUser }, 'secret')
  expect(await runwire.api.as(secret).gql('{ models { id } }')).toEqual([])
})

test("Ollama's context is the one that a model runs with, not the one that it was trained for", async () => {
  const states = {
    loaded: { window: 32_768 },
    modelfile: { loaded: false, numCtx: 16_384 },
    overstated: { loaded: false, numCtx: 999_999 },
    unloaded: { loaded: false },
  }
  for (const [name, state] of Object.entries(states)) Object.assign(runwire.standIn.named(name), state)
  await runwire.restart()
  expect(Object.fromEntries((await list()).map(({ id, contextTokens }) => [id, contextTokens]))).toMatchObject({
    'ollama/loaded': 32_768,
    'ollama/modelfile': 16_384,
    'ollama/overstated': 131_072,
    'ollama/unloaded': null,
  })
})

test('providers that are down or refuse the key leave the default and the demo', async () => {
  const nowhere = `127.0.0.1:${await freePort()}`
  await runwire.restart({
    RUNWIRE_MODEL: 'ollama/llama3.2',
    OLLAMA_HOST: nowhere,
    ANTHROPIC_BASE_URL: `http://${nowhere}`,
    OPENAI_API_KEY: 'sk-wrong',
  })
  expect(await list()).toMatchObject([
    { id: 'ollama/llama3.2', contextTokens: null, isDefault: true },
    { id: 'offline/demo' },
  ])
})

test("OpenAI's key alone chooses a default, and a server of one's own asks for RUNWIRE_MODEL", async () => {
  await runwire.restart({ ANTHROPIC_API_KEY: '', OPENAI_BASE_URL: '' })
  expect(runwire.server.defaultModel).toBe('openai/gpt-5.4')
  for (const name of ['OPENAI_BASE_URL', 'OLLAMA_HOST']) {
    const env = { [name]: runwire.standIn.allEnv[name] }
    await expect(createServer({ env })).rejects.toThrow(new RegExp(`^Set RUNWIRE_MODEL .*${name}`))
  }
})

test.each([
  ['localhost', 'http://localhost:11434'],
  ['0.0.0.0', 'http://127.0.0.1:11434'],
  [':8080', 'http://127.0.0.1:8080'],
  ['"localhost:8080"', 'http://localhost:8080'],
  ['::1', 'http://[::1]:11434'],
  ['[::]:8080', 'http://[::1]:8080'],
  ['http://localhost', 'http://localhost'],
  ['https://localhost:8443/ollama/', 'https://localhost:8443/ollama'],
])('OLLAMA_HOST=%s means %s', (value, url) => {
  expect(readSettings({ OLLAMA_HOST: value }).OLLAMA_HOST).toBe(url)
})

test.each([
  ['OLLAMA_HOST', 'ftp://localhost'],
  ['OLLAMA_HOST', 'localhost:99999'],
  ['OLLAMA_HOST', 'http://localhost:11434/v1'],
  ['OLLAMA_HOST', 'http://me:hunter2@localhost'],
  ['OPENAI_BASE_URL', 'http://me:hunter2@localhost/v1'],
  ['ANTHROPIC_BASE_URL', 'http://me:hunter2@localhost'],
])('%s=%s is refused by name, without being quoted', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} must(?!.*localhost)`))
})
