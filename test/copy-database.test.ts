import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createServer } from '../src/index.ts'
import { Api } from './support/api.ts'
import { callBack, startBackend } from './support/backend.ts'
import { examplesIn } from './support/docs.ts'
import { png } from './support/images.ts'
import { runCommand } from './support/processes.ts'
import { calling } from './support/replies.ts'
import { startStandIn } from './support/stand-in/stand-in.ts'
import { createStore, onPostgres, scratchDir } from './support/store.ts'

test('an embedded install moves to PostgreSQL whole, and its waiting and queued tasks finish there', async ({
  skip,
}) => {
  skip(!onPostgres, 'This needs PostgreSQL: set DATABASE_URL, or run npm run test:postgres.')
  const [standIn, target] = [await startStandIn(), await createStore(process.env.DATABASE_URL)]
  const env = {
    ...standIn.env,
    PORT: '0',
    RUNWIRE_DATA_DIR: scratchDir(),
    RUNWIRE_ALLOWED_HOSTS: '127.0.0.1',
    RUNWIRE_LOG_LEVEL: 'error',
  }
  const command = examplesIn('docs/operations.md', 'sh').find((example) => example.includes('copy-database'))
  const copy = () => runCommand([command.match(/runwire (\S+) postgres:/)[1], target.env.DATABASE_URL], env)
  expect((await copy()).stderr).toContain('holds no embedded database')

  let server = await createServer({ env })
  onTestFinished(() => server.stop().then(standIn.close).then(target.drop))
  const api = new Api(server.url, server.adminToken)
  const backend = await startBackend(api, (response) => response.writeHead(202).end())
  const model = standIn.script(
    (reply) => reply.thinking(['Hm.']) ?? calling([backend.name, { z: 0.1, a: 'é"\\' }])(reply),
  )
  const agentId = await api.createAgent({ model: model.id, tools: [backend.name], writePolicy: 'ALLOW' })
  const load = (path) =>
    api.mutate('loadKnowledge', { files: [{ path, content: '# Walrus\n\nIt has tusks.' }] }, '__typename')
  await load('first')
  const sessionId = await api.createSession({ agentId })
  const frames = `[{ data: "${png(4, 4).toString('base64')}" }]`
  await api.gql(`mutation { addFrames(sessionId: "${sessionId}", frames: ${frames}) { __typename } }`)
  await api.turn({ sessionId, text: 'See @F1' })
  const queued = await api.send({ sessionId, whenBusy: 'ENQUEUE' })
  const events = await api.storedEvents(sessionId)
  expect((await copy()).stderr).toContain('Another Runwire process')
  await server.stop()

  expect(await copy()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/blobs: 1\n.*pgboss\.job: \d.*checksum matches/s),
  })
  expect(await copy()).toMatchObject({ code: 1, stderr: expect.stringContaining('not empty') })
  const RUNWIRE_SECRET = readFileSync(join(env.RUNWIRE_DATA_DIR, 'secret'), 'utf8').trim()
  server = await createServer({
    env: { ...env, PORT: new URL(api.url).port, DATABASE_URL: target.env.DATABASE_URL, RUNWIRE_SECRET },
  })
  expect(await api.storedEvents(sessionId)).toEqual(events)
  await callBack((await backend.payload()).callbackUrl, { output: 'Done' })
  expect([(await api.settled(queued.id)).status, standIn.faults]).toEqual(['COMPLETED', []])
  await load('second')
  expect(await api.gql('{ searchKnowledge(query: "tusks") { score } }')).toHaveLength(2)
})
