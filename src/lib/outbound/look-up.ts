import { ADDRCONFIG, type LookupAddress } from 'node:dns'
import dns from 'node:dns/promises'
import { isIP } from 'node:net'
import { isPublicAddress, PrivateAddress } from './address-guard.js'

// The system's look-up has two threads for the whole process, which the database and the providers need too.

/** Asks DNS itself, so that no slow name holds a thread. It rejects unless all that it finds is public. */
export async function publicAddressesOf(hostname: string): Promise<LookupAddress[]> {
  const addresses = await dns.resolve4(hostname).catch(() => dns.resolve6(hostname))
  if (!addresses.every(isPublicAddress)) throw new PrivateAddress()
  return addresses.map((address) => ({ address, family: isIP(address) }))
}

const lookUps = new Map<string, Promise<LookupAddress[]>>()

/** A private name may be known only to the system. A slow one takes no more than one thread. */
export function anyAddressesOf(hostname: string): Promise<LookupAddress[]> {
  const addresses =
    lookUps.get(hostname) ??
    dns.lookup(hostname, { all: true, hints: ADDRCONFIG }).finally(() => lookUps.delete(hostname))
  lookUps.set(hostname, addresses)
  return addresses
}
