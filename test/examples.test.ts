import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { startProcess } from './support/processes.ts'
import { useRunwire } from './support/runwire.ts'

const runwire = useRunwire({
  env: { RUNWIRE_MODEL: 'offline/demo', RUNWIRE_CORS_ORIGINS: '*', RUNWIRE_ALLOW_PRIVATE_WEBHOOKS: 'true' },
})
const { api } = runwire

const start = (args, agentId, env = {}) =>
  startProcess(args, { RUNWIRE_URL: api.url, RUNWIRE_TOKEN: api.token, AGENT_ID: agentId, ...env })

test("the ten lines of the client's page stream an answer", async () => {
  const [, program] = readFileSync('docs/client.md', 'utf8').match(/```js\n(.*?)```/s)
  const { code, stdout } = await start(['--input-type=module', '--eval', program]).exited
  expect([program.trim().split('\n').filter(Boolean).length <= 10, code]).toEqual([true, 0])
  expect(stdout).toMatch(/^This.*\nThis is offline\/demo.*You wrote: "Hello"/s)
})

test('Apollo sees a task end through its cache alone', async () => {
  const { code, stdout, stderr } = await start(
    ['--import', 'tsx', 'examples/apollo/main.ts'],
    await api.createAgent({ name: 'Greeter' }),
  ).exited
  expect([code, stderr]).toEqual([0, ''])
  expect(stdout).toMatch(/Greeter: COMPLETED\n.*You wrote: "Say hello\."/s)
})
