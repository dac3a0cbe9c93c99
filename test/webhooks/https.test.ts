import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { Api } from '../support/api.ts'
import { startServerProcess } from '../support/processes.ts'
import { adminToken, createStore, scratchDir } from '../support/store.ts'
import { allowPrivate, deliveriesOf, startReceiver } from './support/receiver.ts'
import { eventually } from './support/use-webhooks.ts'

const cwd = scratchDir()
const openssl = (args) => spawnSync('openssl', args.split(' '), { cwd }).status === 0

/** A key and its certificate, which signs itself unless `options` names an authority. */
function certify(name, options = '') {
  const key = `-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key`
  const made = openssl(`req -x509 ${key} -out ${name}.pem -subj /CN=${name} -days 1 ${options}`.trim())
  return made && { key: readFileSync(join(cwd, `${name}.key`)), cert: readFileSync(join(cwd, `${name}.pem`)) }
}

test('an HTTPS receiver is trusted through NODE_EXTRA_CA_CERTS, and only under its own address', async ({ skip }) => {
  const [signed, at] = ['-CA authority.pem -CAkey authority.key', (name) => `-addext subjectAltName=${name}`]
  certify('authority')
  const certificates = [
    certify('right', `${signed} ${at('IP:127.0.0.1')}`),
    certify('misnamed', `${signed} ${at('DNS:example.com')}`),
    certify('unsigned', at('IP:127.0.0.1')),
  ]
  skip(certificates.includes(false), 'This needs OpenSSL 3 on the PATH.')

  const store = await createStore()
  const trusting = { NODE_EXTRA_CA_CERTS: join(cwd, 'authority.pem'), RUNWIRE_MODEL: 'offline/demo' }
  const server = await startServerProcess({ ...store.env, ...allowPrivate, ...trusting })
  onTestFinished(() => server.kill().then(store.drop))
  const api = new Api(server.url, adminToken)
  const receivers = []
  for (const tls of certificates) {
    const receiver = await startReceiver(undefined, tls)
    onTestFinished(receiver.close)
    receivers.push(await receiver.register(api))
  }

  const task = await api.turn({ agentId: await api.createAgent() })
  const attempted = (receiver) =>
    eventually(async () => (await deliveriesOf(api, receiver)).find((one) => one.attempts))
  expect((await Promise.all(receivers.map(attempted))).map(({ lastError }) => lastError)).toEqual([
    null,
    'The request failed with ERR_TLS_CERT_ALTNAME_INVALID.',
    'The request failed with DEPTH_ZERO_SELF_SIGNED_CERT.',
  ])
  expect((await receivers[0].payload()).data.taskId).toBe(task.id)
  expect(receivers.map(({ requests }) => requests.length)).toEqual([1, 0, 0])
})
