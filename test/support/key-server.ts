import { once } from 'node:events'
import { createServer } from 'node:http'
import { exportJWK, generateKeyPair, SignJWT } from 'jose'

let keyCount = 0

export async function newKey(alg = 'ES256') {
  const { publicKey, privateKey } = await generateKeyPair(alg)
  const kid = `key-${++keyCount}`
  return { alg, kid, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } }
}

let providerCount = 0

/** The least that a team's own sign-in is: keys at an address, and JWTs signed with them. */
export async function startKeyServer() {
  const server = createServer((_request, response) => {
    issuer.fetches++
    if (issuer.isDown) response.writeHead(503).end()
    else response.end(JSON.stringify({ keys: issuer.keys.map(({ jwk }) => jwk) }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  const issuer = {
    url,
    keys: [await newKey()],
    fetches: 0,
    isDown: false,

    /** Gives the provider's id, and the function that signs its JWTs. A claim that is undefined is left out. */
    async register(api, input) {
      const given = { issuer: url, audience: `app-${++providerCount}`, jwksUrl: `${url}/keys`, ...input }
      const { identityProvider } = await api.mutate('createIdentityProvider', given, 'identityProvider { id }')
      function sign(claims = {}, { alg, kid, privateKey } = issuer.keys.at(-1)) {
        const now = Date.now() / 1000
        const usual = { iss: given.issuer, aud: given.audience, sub: 'customer', iat: now, exp: now + 3600 }
        return new SignJWT({ ...usual, ...claims }).setProtectedHeader({ alg, kid }).sign(privateKey)
      }
      return { ...given, id: identityProvider.id, sign, signIn: async (...args) => api.as(await sign(...args)) }
    },

    close() {
      server.closeAllConnections()
      server.close()
    },
  }
  return issuer
}
