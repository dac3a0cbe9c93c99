import { createHmac, hash, randomBytes } from 'node:crypto'

export const randomSecret = (prefix = '') => prefix + randomBytes(32).toString('base64url')

export const sha256 = (text: string) => hash('sha256', text, 'base64url')

/** Tells one secret from another without revealing it. */
export const fingerprint = (secret: string) => createHmac('sha256', secret).update('fingerprint').digest('base64url')
