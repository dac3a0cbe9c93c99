import { generateKeyPairSync, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import Provider from 'oidc-provider'

const newJwk = () => ({
  ...generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' }),
  kid: randomUUID(),
})

const app = { client_id: 'shop', client_secret: 'shop-secret', redirect_uris: ['https://shop.invalid/back'] }

/** Follows redirects with cookies, as a browser does, for as long as they stay on this origin. Gives the first that leaves it. */
async function browse(url, account) {
  const cookies = new Map()
  let next = new URL(url)
  for (const { origin } = next; next.origin === origin; ) {
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ')
    const response = await fetch(next, { redirect: 'manual', headers: { cookie, 'x-account': account ?? '' } })
    for (const line of response.headers.getSetCookie()) cookies.set(...line.split(';')[0].split('='))
    if (!response.headers.has('location')) throw new Error(`${response.status}: ${await response.text()}`)
    next = new URL(response.headers.get('location'), next)
  }
  return next
}

/** The real oidc-provider. It rotates refresh tokens, and ends a grant whose old one is used again. */
export async function startOpenId() {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  const keys = [newJwk()]

  function configure() {
    const provider = new Provider(url, {
      clients: [app],
      jwks: { keys },
      cookies: { keys: ['cookie-key'] },
      claims: { openid: ['sub', 'name', 'groups'] },
      conformIdTokenClaims: false,
      findAccount: (_context, accountId) => ({
        accountId,
        claims: () => ({ sub: accountId, name: `Name of ${accountId}`, groups: ['acme'] }),
      }),
      features: {
        devInteractions: { enabled: false },
        registration: { enabled: true },
        resourceIndicators: {
          enabled: true,
          useGrantedResource: () => true,
          getResourceServerInfo: () => ({ scope: 'read write', accessTokenFormat: 'jwt' }),
        },
      },
      scopes: ['openid', 'offline_access', 'read', 'write'],
      rotateRefreshToken: true,
      ttl: Object.fromEntries(
        ['AccessToken', 'Grant', 'IdToken', 'Interaction', 'RefreshToken', 'Session'].map((name) => [name, 3600]),
      ),
    })
    provider.on('grant.success', ({ oidc }) => openId.grants.push(oidc.params.grant_type))
    provider.on('registration_create.success', () => openId.registrations++)
    return { provider, handle: provider.callback() }
  }

  async function interact(request, response) {
    const { provider } = current
    const { params } = await provider.interactionDetails(request, response)
    const accountId = request.headers['x-account']
    if (!accountId) return provider.interactionFinished(request, response, { error: 'access_denied' })
    const grant = new provider.Grant({ accountId, clientId: params.client_id })
    grant.addOIDCScope(params.scope)
    if (params.resource) grant.addResourceScope(params.resource, params.scope)
    openId.lastGrant = grant
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    })
  }

  server.on('request', (request, response) => {
    if (openId.isDown) return response.writeHead(503).end()
    if (openId.account) request.headers['x-account'] = openId.account
    return request.url.startsWith('/interaction/') ? interact(request, response) : current.handle(request, response)
  })

  const openId = {
    url,
    audience: app.client_id,
    /** The `grant_type` of each token that it has issued. */
    grants: [],
    registrations: 0,
    isDown: false,
    lastGrant: undefined,
    /** Whom a real browser is signed in as. */
    account: undefined,
    /** Consents as this account, or with none refuses. Gives where the browser is sent. */
    consent: browse,

    async idTokenOf(account) {
      const [redirect_uri] = app.redirect_uris
      const asking = new URLSearchParams({
        client_id: app.client_id,
        redirect_uri,
        response_type: 'code',
        scope: 'openid',
      })
      const code = (await browse(`${url}/auth?${asking}`, account)).searchParams.get('code')
      const response = await fetch(`${url}/token`, {
        method: 'POST',
        headers: { authorization: `Basic ${btoa(`${app.client_id}:${app.client_secret}`)}` },
        body: new URLSearchParams({ grant_type: 'authorization_code', code, redirect_uri }),
      })
      return (await response.json()).id_token
    },

    rotateKeys() {
      keys.unshift(newJwk())
      current = configure()
    },

    close() {
      server.closeAllConnections()
      server.close()
    },
  }
  let current = configure()
  return openId
}
