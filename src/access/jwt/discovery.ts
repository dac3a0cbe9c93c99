import { z } from 'zod'
import { badInput, messageOf } from '../../lib/errors.js'
import { tryParseJson } from '../../lib/json.js'
import { type Outbound, outboundUrl } from '../../lib/outbound/outbound.js'
import { firstChars } from '../../lib/text.js'

const configuration = z.object({ issuer: z.string(), jwks_uri: outboundUrl })

/** Throws a sentence that quotes nothing of the answer. */
export async function fetchJson(outbound: Outbound, url: string): Promise<unknown> {
  const response = await outbound.fetch(url, { headers: { accept: 'application/json' } })
  if (!response.ok) throw new Error(`${new URL(url).host} answered ${response.status}.`)
  return tryParseJson(await response.text())
}

/** By OpenID Connect Discovery. */
export async function discoverJwksUrl(outbound: Outbound, issuer: string): Promise<URL> {
  const unread = (why: string) => badInput('issuer', `has no OpenID configuration to read, so give jwksUrl. ${why}`)
  const answer = await fetchJson(outbound, `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`).catch(
    (error: unknown) => Promise.reject(unread(messageOf(error))),
  )
  const { data } = configuration.safeParse(answer)
  if (!data) throw unread('The answer names no issuer and jwks_uri.')
  if (data.issuer !== issuer)
    throw badInput('issuer', `must be just as its JWTs have it: ${firstChars(data.issuer, 400)}`)
  return data.jwks_uri
}
