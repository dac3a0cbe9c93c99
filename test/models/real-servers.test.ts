import { execFile } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { textOf } from '../support/api.ts'
import { freePort } from '../support/postgres-server.ts'
import { findProgram, startProcess } from '../support/processes.ts'
import { useRunwire } from '../support/runwire.ts'
import { scratchDir } from '../support/store.ts'
import { tinyModel } from './support/gguf.ts'

const window = 2048
const folder = scratchDir()
writeFileSync(join(folder, 'tiny.gguf'), tinyModel(8192))
writeFileSync(join(folder, 'Modelfile'), 'FROM ./tiny.gguf\nPARAMETER num_thread 1\nPARAMETER temperature 0\n')

const answers = (url) =>
  vi.waitUntil(
    () =>
      fetch(url).then(
        ({ ok }) => ok,
        () => false,
      ),
    { timeout: 90_000 },
  )

const servers = {
  'llama-server': {
    provider: (url) => ({ kind: 'openai-chat', baseUrl: `${url}/v1` }),
    args: (port) =>
      `--model tiny.gguf --alias tiny --port ${port} --ctx-size ${window} --parallel 1 --threads 1`.split(' '),
    ready: (url) => answers(`${url}/health`),
  },
  ollama: {
    provider: (baseUrl) => ({ kind: 'ollama', baseUrl }),
    args: () => ['serve'],
    async ready(url, program, env) {
      await answers(url)
      await promisify(execFile)(program, ['create', 'tiny'], { cwd: folder, env })
    },
  },
}

for (const [name, { provider, args, ready }] of Object.entries(servers)) {
  const program = findProgram(name)
  if (!program) console.warn(`Runwire is not tested against ${name}: put it on PATH.`)
  const port = await freePort()
  const url = `http://127.0.0.1:${port}`

  describe.runIf(program)(name, () => {
    let server
    beforeAll(async () => {
      const env = { HOME: folder, OLLAMA_HOST: url, OLLAMA_NO_CLOUD: '1', OLLAMA_CONTEXT_LENGTH: String(window) }
      server = startProcess(args(port), env, { program, cwd: folder })
      await ready(url, program, env)
    })
    afterAll(() => server.kill('SIGTERM'))
    const runwire = useRunwire({ config: () => ({ providers: { real: provider(url) } }) })
    const { api } = runwire
    const agent = (runtimeConfig) => api.createAgent({ model: 'real/tiny', tools: [], runtimeConfig })

    test('an answer streams up to its cap, is counted, and is fitted to the window that the server runs with', async () => {
      const { id, session } = await api.send({ agentId: await agent({ maxTokens: 20 }) })
      const events = await api.followTask(id).all()
      const task = await api.read('task', id, 'result stopReason usage { inputTokens outputTokens }')
      expect(task).toMatchObject({ result: textOf(events), stopReason: 'MAX_TOKENS', usage: { outputTokens: 20 } })
      // Each character is a token, so this is more than an estimate would be.
      expect([task.result, task.usage.inputTokens > 20]).toEqual([expect.stringMatching(/^[a-z]{20}$/), true])
      const { lastContextBuild } = await api.read('session', session.id, 'lastContextBuild { budgetTokens }')
      expect(lastContextBuild.budgetTokens).toBe(Math.floor((window - 20) * 0.95))
    })

    test('a stop keeps the text so far, and frees the server for the next turn', async () => {
      const agentId = await agent({ maxTokens: 1000 })
      let task
      // So small a model may be through before the stop arrives.
      while (task?.status !== 'CANCELLED') {
        const { id } = await api.send({ agentId })
        await api.followTask(id).until(({ __typename }) => __typename === 'TextDelta')
        task = await api.cancel(id)
      }
      const { session } = task
      expect((await api.messages(session.id))[1]).toMatchObject({
        text: expect.stringMatching(/^[a-z]+$/),
        stopReason: 'CANCELLED',
      })
      await api.updateAgent(agentId, { runtimeConfig: { maxTokens: 5 } })
      await runwire.expectNextTurnWorks(session.id)
    })

    test('a schema binds a model that can only babble', async () => {
      const properties = { mood: { type: 'string', enum: ['glad', 'sad'] } }
      const outputSchema = { type: 'object', properties, required: ['mood'], additionalProperties: false }
      const { id } = await api.createTask({ agentId: await agent({ maxTokens: 200 }), outputSchema })
      expect(await api.settled(id, 'status output')).toEqual({
        status: 'COMPLETED',
        output: { mood: expect.stringMatching(/^(glad|sad)$/) },
      })
    })

    test('an overflow is refused by the server, and the session is compacted and goes on', async () => {
      const sessionId = await api.createSession({ agentId: await agent({ maxTokens: 5 }) })
      for (let turn = 0; turn < 5; turn++)
        expect((await api.turn({ sessionId, text: 'x'.repeat(450) })).error).toBe(null)
      expect(runwire.logs.map(({ reason }) => reason).join()).toMatch(/answered 400: .*exceeds the .*context/)
      expect((await api.storedEvents(sessionId)).map(({ __typename }) => __typename)).toContain('ContextCompacted')
    })
  })
}
