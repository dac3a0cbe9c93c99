import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes, timingSafeEqual } from 'node:crypto'

const [nonceBytes, tagBytes] = [12, 16]

/** Encrypts and signs with keys derived from the installation's secret. */
export class Vault {
  private readonly sealingKey: Buffer
  private readonly signingKey: Buffer

  constructor(secret: string) {
    const keyFor = (use: string) => Buffer.from(hkdfSync('sha256', secret, '', `runwire ${use}`, 32))
    this.sealingKey = keyFor('sealing')
    this.signingKey = keyFor('signing')
  }

  /** The result opens only for the same `ownerId`, so it is of no use in another row. */
  seal(text: string, ownerId: string): string {
    const nonce = randomBytes(nonceBytes)
    const cipher = createCipheriv('aes-256-gcm', this.sealingKey, nonce).setAAD(Buffer.from(ownerId))
    const body = Buffer.concat([cipher.update(text), cipher.final()])
    return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64')
  }

  open(sealed: string, ownerId: string): string {
    const bytes = Buffer.from(sealed, 'base64')
    const decipher = createDecipheriv('aes-256-gcm', this.sealingKey, bytes.subarray(0, nonceBytes))
      .setAAD(Buffer.from(ownerId))
      .setAuthTag(bytes.subarray(nonceBytes, nonceBytes + tagBytes))
    return Buffer.concat([decipher.update(bytes.subarray(nonceBytes + tagBytes)), decipher.final()]).toString()
  }

  sign(text: string): string {
    return createHmac('sha256', this.signingKey).update(text).digest('base64url')
  }

  verifies(text: string, signature: string): boolean {
    const [expected, given] = [Buffer.from(this.sign(text)), Buffer.from(signature)]
    return expected.length === given.length && timingSafeEqual(expected, given)
  }
}
