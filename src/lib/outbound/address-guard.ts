import { isIP } from 'node:net'
import ipaddr from 'ipaddr.js'

const globalIpv6 = ipaddr.parseCIDR('2000::/3')

export const privateRefusal =
  'is not a public address (RUNWIRE_ALLOWED_HOSTS or RUNWIRE_ALLOW_PRIVATE_WEBHOOKS allows it)'

export class PrivateAddress extends Error {}

/** No IPv6 form that wraps an IPv4 address is public, whichever address it wraps. */
export function isPublicAddress(text: string): boolean {
  if (!isIP(text) || !ipaddr.isValid(text)) return false
  const address = ipaddr.parse(text)
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(globalIpv6))
}

/** `URL` has already made forms such as `0x7f.1` plain. Other names are judged when looked up. */
export function namesPrivateAddress({ hostname }: URL): boolean {
  const host = hostname.replace(/^\[|\]$/g, '')
  return isIP(host) ? !isPublicAddress(host) : /(^|\.)localhost\.?$/.test(host)
}
