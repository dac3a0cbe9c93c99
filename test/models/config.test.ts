import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'
import { createServer } from '../../src/index.ts'
import { readModelsConfig } from '../../src/server/config.ts'
import { providerSources } from '../../src/server/load-models.ts'
import { readSettings } from '../../src/server/settings.ts'
import { Api } from '../support/api.ts'
import { examplesIn } from '../support/docs.ts'
import { freePort } from '../support/postgres-server.ts'
import { runwireBin, startProcess, startServerProcess } from '../support/processes.ts'
import { apiKey, rawOf, startStandIn } from '../support/stand-in/stand-in.ts'
import { adminToken, createStore, scratchDir } from '../support/store.ts'

const standIn = await startStandIn()
afterAll(standIn.close)

/** A project's folder with this config. */
function folderWith(config) {
  const cwd = scratchDir()
  symlinkSync(new URL('../../node_modules', import.meta.url), join(cwd, 'node_modules'))
  writeFileSync(
    join(cwd, 'runwire.config.mjs'),
    typeof config === 'string' ? config : `export default ${JSON.stringify(config)}`,
  )
  return cwd
}
const run = (cwd, args, env = {}) => startProcess([runwireBin, ...args], env, { cwd }).exited

test('the config of docs/models.md serves each of its providers, two of them of one kind', async () => {
  const config = examplesIn('docs/models.md', 'js')[0]
    .replace('https://openrouter.ai/api', `${standIn.url}/openai`)
    .replace('http://gpu-box:8000', `${standIn.url}/openai`)
  const names = ['anthropic/claude-sonnet-4.5', 'qwen3-32b', 'us.anthropic.claude-sonnet-4-5-20250929-v1:0']
  const scripts = names.map((name) => standIn.named(name, `From ${name}`))
  const store = await createStore()
  const keys = { OPENROUTER_API_KEY: apiKey, VLLM_API_KEY: apiKey, AWS_BEARER_TOKEN_BEDROCK: apiKey }
  const env = {
    ...store.env,
    ...keys,
    AWS_ENDPOINT_URL_BEDROCK_RUNTIME: `${standIn.url}/bedrock`,
    RUNWIRE_MODEL: 'vllm/qwen3-32b',
  }
  const server = await startServerProcess(env, [runwireBin, 'serve'], { cwd: folderWith(config) })
  onTestFinished(() => server.kill().then(store.drop))
  const api = new Api(server.url, adminToken)
  for (const [index, provider] of ['openrouter', 'vllm', 'bedrock'].entries()) {
    const agentId = await api.createAgent({ model: `${provider}/${names[index]}` })
    expect((await api.turn({ agentId })).result).toBe(`From ${names[index]}`)
  }
  expect(scripts.slice(0, 2).map(({ requests }) => rawOf.get(requests[0]).headers['x-title'])).toEqual([
    'Support',
    undefined,
  ])
  expect(await api.gql('{ models { id contextTokens priced } }')).toContainEqual({
    id: 'vllm/qwen3-32b',
    contextTokens: 40_960,
    priced: true,
  })
  await expect(api.createAgent({ model: 'other/x' })).rejects.toThrow(/must be .*openrouter\/MODEL, vllm\/MODEL/)
})

test.each([
  [{ providers: { a: { kind: 'openai' } } }, 'providers.a.kind must be one of'],
  [{ providers: { a: { kind: 'ollama', baseURL: 'http://hunter2' } } }, 'providers.a.baseURL is not an option'],
  [
    { providers: { a: { kind: 'anthropic', baseUrl: 'http://hunter2/v1/' } } },
    'providers.a.baseUrl must not end in /v1',
  ],
  [{ providers: { a: { kind: 'anthropic', apiKey: 'hunter2 x' } } }, 'providers.a.apiKey'],
  [
    { providers: { a: { kind: 'anthropic', headers: { 'x-key': undefined } } } },
    'providers.a.headers["x-key"] must be a string',
  ],
  [{ providers: { a: 'hunter2' } }, 'providers.a must be an AI SDK provider'],
  [{ providers: { 'a/b': { kind: 'ollama' } } }, 'providers.a/b must have a name'],
  [{ models: { 'openai/x': { price: { input: 1 } } } }, 'models["openai/x"].price.output'],
  [{ models: { 'opneai/x': {} } }, 'The key opneai/x of models must be'],
  [{ providers: { a: { kind: 'ollama' } } }, 'Set RUNWIRE_MODEL to a model that the server of providers.a.baseUrl has'],
])('the options %j stop the start, by their key and not their value', async (options, words) => {
  const { message } = await createServer({ env: {}, ...options }).catch((error) => error)
  expect([message.includes(words) || message, message.includes('hunter2')]).toEqual([true, false])
})

test.each([
  ['export default { provider: {} }', [], 'runwire.config.mjs: provider is not an option.\n'],
  ['export const providers = {}', [], 'runwire.config.mjs: Its default export must be an object of options.\n'],
  ['export default {', [], 'runwire.config.mjs: Unexpected end of input\n'],
  ['export default {}', ['--config', 'other.mjs'], 'The config file other.mjs does not exist.\n'],
])('the file "%s" with %j stops the start', async (config, args, stderr) => {
  expect(await run(folderWith(config), ['serve', ...args])).toMatchObject({ code: 1, stderr })
})

test.each([
  [undefined, 'openai-responses'],
  ['https://eu.api.openai.com/v1', 'openai-responses'],
  ['https://api.openai.com.example.com/v1', 'openai-chat'],
])('with OPENAI_BASE_URL=%s, openai is of the kind %s', (OPENAI_BASE_URL, kind) => {
  const sources = providerSources(readSettings({ OPENAI_API_KEY: 'key', OPENAI_BASE_URL }), readModelsConfig({}))
  expect(sources.get('openai').kind).toBe(kind)
})

describe('runwire doctor', () => {
  test('makes one tiny call to each provider, and passes', async () => {
    const [cheap, own] = [standIn.named('gpt-4o-mini'), standIn.named('claude-sonnet-5-5')]
    standIn.named('gpt-4o')
    const store = await createStore()
    onTestFinished(store.drop)
    const providers = { gateway: { kind: 'openai-responses', baseUrl: `${standIn.url}/responses/v1`, apiKey } }
    const [, , ...args] = examplesIn('docs/models.md', 'sh')[0].trim().split(' ')
    const { code, stdout } = await run(folderWith({ providers }), args, { ...store.env, ...standIn.env })
    expect([code, stdout.match(/^\w+ +[^:]+/gm).sort()]).toEqual([
      0,
      ['ok    Database', 'ok    Settings', 'ok    anthropic/claude-sonnet-5-5', 'ok    gateway/gpt-4o-mini'],
    ])
    expect([own.requests, cheap.requests]).toMatchObject([[{ max_tokens: 16 }], [{ max_output_tokens: 16 }]])
  })

  test('says all that there is to fix, and no secret', async () => {
    const unknown = standIn.script()
    const nowhere = `127.0.0.1:${await freePort()}`
    const providers = {
      keyed: { kind: 'anthropic', baseUrl: standIn.url, headers: { 'x-api-key': 'sk-hunter2-wrong' } },
      gone: { kind: 'ollama', baseUrl: `http://${nowhere}` },
      plain: { kind: 'openai-chat', baseUrl: `${standIn.url}/openai/v1`, apiKey },
    }
    const env = {
      DATABASE_URL: `postgres://me:hunter2@${nowhere}/db`,
      RUNWIRE_SECRET: 'a-secret-0123456789',
      RUNWIRE_MODEL: unknown.idFor('plain'),
      RUNWIRE_MODLE: 'x',
    }
    const { code, stdout } = await run(folderWith({ providers }), ['doctor'], env)
    expect(code).toBe(1)
    for (const line of [
      /warn {2}Settings: RUNWIRE_MODLE is not a setting/,
      /FAIL {2}Database: .*ECONNREFUSED/,
      /FAIL {2}keyed.*401.*providers\.keyed\.apiKey/,
      /FAIL {2}gone.*ECONNREFUSED.*providers\.gone\.baseUrl/,
      /warn {2}plain\/.*guess/,
      /warn {2}plain\/.*price is not known/,
    ])
      expect(stdout).toMatch(line)
    expect(stdout).not.toContain('hunter2')
  })
})
