import { createSocket } from 'node:dgram'
import dns from 'node:dns/promises'
import { once } from 'node:events'
import { onTestFinished } from 'vitest'

/** Until the test ends, this process asks a DNS server that gives 127.0.0.1 for every name but those with "slow". */
export async function useNameServer() {
  const asked = new Set()
  const server = createSocket('udp4', (query, { port }) => {
    const nameEnd = query.indexOf(0, 12)
    const name = query
      .toString('latin1', 12, nameEnd)
      .replace(/\p{Cc}/gu, '.')
      .slice(1)
    asked.add(name)
    if (name.includes('slow')) return
    const [header, record] = ['81800001000100000000', 'c00c000100010000000000047f000001'].map((hex) =>
      Buffer.from(hex, 'hex'),
    )
    server.send(
      Buffer.concat([query.subarray(0, 2), header, query.subarray(12, nameEnd + 5), record]),
      port,
      '127.0.0.1',
    )
  })
  await once(server.bind(0, '127.0.0.1'), 'listening')
  const before = dns.getServers()
  dns.setServers([`127.0.0.1:${server.address().port}`])
  onTestFinished(() => {
    dns.setServers(before)
    server.close()
  })
  return asked
}
