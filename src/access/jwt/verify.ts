import { decodeJwt, decodeProtectedHeader, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from 'jose'
import { RunwireError, unauthenticated } from '../../lib/errors.js'
import { cleanText } from '../../lib/text.js'

const asymmetric = /^([REP]S(256|384|512)|EdDSA|Ed25519)$/
/** For `nbf`, so that a token from a server whose clock is ahead works at once. */
const clockTolerance = 30

export const expired = () => unauthenticated('The JWT has expired.')

/** What a JWT says of itself, which only tells whose keys must verify it. */
export function peek(jwt: string): { issuer: string; audiences: string[] } {
  let claims: JWTPayload
  let algorithm: unknown
  try {
    claims = decodeJwt(jwt)
    algorithm = decodeProtectedHeader(jwt).alg
  } catch {
    throw unauthenticated('The JWT is malformed.')
  }
  if (typeof algorithm !== 'string' || !asymmetric.test(algorithm))
    throw unauthenticated('A JWT needs an asymmetric signature, such as RS256, ES256 or EdDSA.')
  const texts = (values: unknown[]) => values.filter((value) => typeof value === 'string').map(cleanText)
  return { issuer: texts([claims.iss])[0] ?? '', audiences: texts([claims.aud].flat()) }
}

async function withAnyKey(jwt: string, keys: JWTVerifyGetKey, expected: { issuer: string; audience: string }) {
  const options = { ...expected, requiredClaims: ['exp'], clockTolerance }
  try {
    return await jwtVerify(jwt, keys, options)
  } catch (error) {
    if (!(error instanceof errors.JWKSMultipleMatchingKeys)) throw error
    // It names no key, and several fit its algorithm.
    for await (const key of error) {
      const verified = await jwtVerify(jwt, key, options).catch((fault: unknown) => {
        if (!(fault instanceof errors.JWSSignatureVerificationFailed)) throw fault
      })
      if (verified) return verified
    }
    throw new errors.JWSSignatureVerificationFailed()
  }
}

export async function verify(
  jwt: string,
  keys: JWTVerifyGetKey,
  { issuer, audience }: { issuer: string; audience: string },
  readKeysAgain: () => Promise<unknown>,
) {
  const attempt = () => withAnyKey(jwt, keys, { issuer, audience })
  // A new key may have the id of the old one, or none.
  const withNewKeys = (error: unknown) =>
    error instanceof errors.JWSSignatureVerificationFailed ? readKeysAgain().then(attempt) : Promise.reject(error)
  const { payload } = await attempt()
    .catch(withNewKeys)
    .catch((error: unknown) => {
      if (error instanceof RunwireError) throw error
      if (error instanceof errors.JWTExpired) throw expired()
      const isExplained = error instanceof errors.JWTClaimValidationFailed || error instanceof TypeError
      throw unauthenticated(`The JWT is not valid: ${isExplained ? error.message : 'its signature does not verify'}.`)
    })
  return payload as JWTPayload & { exp: number }
}
