import { expect, test } from 'vitest'
import { isPublicAddress } from '../../src/lib/outbound/address-guard.ts'
import { useNameServer } from './support/name-server.ts'
import { allowPrivate, startReceiver } from './support/receiver.ts'
import { useWebhooks } from './support/use-webhooks.ts'

const runwire = useWebhooks({})
const { api } = runwire

test.each(
  Object.entries({
    private: '10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 fc00::1 fd12::1 fec0::1',
    loopback: '127.0.0.1 127.255.0.9 ::1',
    'link-local': '169.254.0.1 169.254.255.254 fe80::1 fe80::1%eth0',
    'carrier-grade NAT': '100.64.0.0 100.127.255.255',
    multicast: '224.0.0.1 239.255.255.250 ff02::1',
    reserved: '240.0.0.1 255.255.255.255 192.0.0.1 192.0.2.1 198.18.0.1 2001:db8::1 100::1 4000::1',
    unspecified: '0.0.0.0 0.1.2.3 ::',
    'IPv4 within IPv6': '::ffff:127.0.0.1 ::ffff:a00:1 ::7f00:1 ::127.0.0.1 ::ffff:0:a00:1',
    'NAT64, 6to4 and Teredo': '64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1',
    malformed: 'localhost 134744072 8.8.8 010.8.8.8',
  }),
)('%s addresses are not public', (_kind, addresses) => {
  expect(addresses.split(' ').filter(isPublicAddress)).toEqual([])
})

test('the addresses beside those ranges are public', () => {
  const addresses = '9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 2003::1 2a00::1'
  expect(addresses.split(' ').filter((address) => !isPublicAddress(address))).toEqual([])
})

test('a URL is refused unless it is http or https, with no password and no private address in any spelling', async () => {
  const receiver = await startReceiver()
  const refuses = (start, problem) =>
    expect(receiver.register(api, { url: `${start}:${receiver.port}/` })).rejects.toMatchObject({
      code: 'BAD_USER_INPUT',
      message: expect.stringContaining(problem),
    })
  for (const host of [
    '127.0.0.1',
    '2130706433',
    '0x7f.1',
    '0177.0.0.1',
    '[::ffff:127.0.0.1]',
    'LocalHost',
    'app.localhost.',
  ])
    await refuses(`http://${host}`, 'RUNWIRE_ALLOW_PRIVATE_WEBHOOKS')
  for (const start of ['ftp://127.0.0.1', '127.0.0.1']) await refuses(start, 'http or https')
  for (const user of ['me', ':secret']) await refuses(`http://${user}@127.0.0.1`, 'password')
  expect(await api.gql('{ webhooks { id } }')).toEqual([])
  receiver.close()
})

test('a name is judged when it is looked up, and slow ones hold up no other', async () => {
  const asked = await useNameServer()
  const { agentId } = await runwire.agent()
  const named = (name) => runwire.receiver(({ port }) => ({ url: `http://${name}.test:${port}/` }))
  const slow = ['slow-1', 'slow-2', 'slow-3', 'slow-4']
  for (const name of slow) await named(name)
  await api.turn({ agentId })
  await expect.poll(() => [...asked].sort()).toEqual(slow.map((name) => `${name}.test`))

  const receiver = await named('inside')
  await api.turn({ agentId })
  expect((await runwire.attempted(receiver)).lastError).toContain('not a public address')
  expect(receiver.connections).toBe(0)
})

test('a host that was once allowed is judged again at each attempt', async () => {
  const { agentId } = await runwire.agent()
  await runwire.restart(allowPrivate)
  const byName = await runwire.receiver(({ port }) => ({ url: `http://localhost:${port}/` }))
  const byAddress = await runwire.receiver()
  await api.turn({ agentId })
  for (const receiver of [byName, byAddress]) expect((await runwire.attempted(receiver)).lastStatusCode).toBe(200)

  await runwire.restart()
  const { id } = await api.turn({ agentId })
  for (const receiver of [byName, byAddress]) {
    await expect
      .poll(() => runwire.attempted(receiver), { timeout: 30_000 })
      .toMatchObject({ task: { id }, lastStatusCode: null, lastError: expect.stringContaining('not a public address') })
    expect([receiver.connections, receiver.requests.length]).toEqual([1, 1])
  }
})
