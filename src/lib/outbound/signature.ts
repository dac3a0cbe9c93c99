import { createHmac, randomBytes } from 'node:crypto'

const secretPrefix = 'whsec_'

export const newSigningSecret = () => secretPrefix + randomBytes(32).toString('base64')

/** The headers of one attempt, as the Standard Webhooks specification gives them. */
export function signedHeaders(secrets: string[], id: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000))
  const signatures = secrets.map((secret) => {
    const key = Buffer.from(secret.slice(secretPrefix.length), 'base64')
    return `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`
  })
  return {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': signatures.join(' '),
  }
}
