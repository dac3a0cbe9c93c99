import {
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  IssuerMismatchError,
  type OAuthClientInformationMixed,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  OAuthError,
  type OAuthTokens,
  refreshAuthorization,
} from '@modelcontextprotocol/client'
import { messageOf } from '../../../lib/errors.js'
import { type Outbound, Unanswered } from '../../../lib/outbound/outbound.js'
import { firstChars } from '../../../lib/text.js'

// The three legs of OAuth, through the official SDK. They may run on different nodes, so each gives all that the next needs.

/** What was found out and registered on the way to the consent page. */
export interface Consent {
  serverUrl: string
  redirectUrl: string
  discovery?: OAuthDiscoveryState
  client?: OAuthClientInformationMixed
  resource?: string
  scope?: string
}

/** A client may be held to the scope that it was registered with, so `purpose` is the issuer and the scope. */
export interface Registrations {
  find(purpose: string): Promise<OAuthClientInformationMixed | undefined>
  keep(purpose: string, client: OAuthClientInformationMixed): Promise<void>
}

const challengeMs = 10_000
const quiet = { warn() {}, error() {}, info() {}, debug() {} }

export const clientMetadataFor = (redirectUrl: string) => ({
  client_name: 'Runwire',
  redirect_uris: [redirectUrl],
  grant_types: ['authorization_code', 'refresh_token'],
  response_types: ['code'],
})

/** Keeps in `consent` what the SDK learns. */
const providerOver = (consent: Consent, rest: Partial<OAuthClientProvider>): OAuthClientProvider => ({
  sdkLogger: quiet,
  redirectUrl: consent.redirectUrl,
  clientMetadata: clientMetadataFor(consent.redirectUrl),
  discoveryState: () => consent.discovery,
  saveDiscoveryState: (discovery) => void Object.assign(consent, { discovery }),
  saveResourceUrl: (resource) => void Object.assign(consent, { resource }),
  clientInformation: () => consent.client,
  tokens: () => undefined,
  saveTokens() {},
  redirectToAuthorization() {},
  saveCodeVerifier() {},
  codeVerifier: () => '',
  ...rest,
})

/** An authorization server's own words may repeat what it was sent, so only their code is passed on. */
function explained(error: unknown): Error {
  if (error instanceof OAuthError) return new Error(`Its authorization server answered ${firstChars(error.code, 50)}.`)
  const isPlain = error instanceof Unanswered || (error instanceof Error && !/^(Zod|Syntax)Error$/.test(error.name))
  return new Error(isPlain ? firstChars(messageOf(error), 300) : 'An answer was not valid OAuth.')
}

/** What the server says to a request with no token. One that says nothing may still have metadata in the usual place. */
async function challengeOf(serverUrl: string, headers: Record<string, string>, isSse: boolean) {
  const response = await fetch(serverUrl, {
    headers: { ...headers, 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    ...(!isSse && { method: 'POST', body: JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'tools/list' }) }),
    redirect: 'manual',
    signal: AbortSignal.timeout(challengeMs),
  }).catch(() => Promise.reject(new Error('It cannot be reached.')))
  await response.body?.cancel()
  return extractWWWAuthenticateParams(response)
}

/** As servers of the 2025-03-26 revision may. An issuer on another origin is refused. */
const namesIssuerOnOwnOrigin = (error: unknown) =>
  error instanceof IssuerMismatchError &&
  URL.parse(error.received ?? '')?.origin === new URL(error.expected ?? '').origin

export interface OwnClient {
  id?: string
  secret?: string
  scope?: string
  /** For the consent page's address. An empty one is taken out of it. */
  params?: Record<string, string>
}

export interface Beginning {
  launch: {
    type: string
    url: string
    headers: Record<string, string>
    oauthClient?: OwnClient
  }
  redirectUrl: string
  /** Where this installation describes itself, for an authorization server with no registration. */
  metadataUrl: string
  state: string
  /** What an earlier grant had, and what the server has asked for since. */
  scopes: (string | null | undefined)[]
  registrations: Registrations
}

/** Discovers the authorization server, registers if need be, and gives the address of the consent page. */
export async function begin(
  outbound: Outbound,
  { launch, redirectUrl, metadataUrl, state, scopes, registrations }: Beginning,
) {
  const { url: serverUrl, oauthClient: own = {} } = launch
  const consent: Consent = { serverUrl, redirectUrl }
  const result = { consent, url: '', verifier: '' }
  let scope: string | undefined
  const provider = providerOver(consent, {
    state: () => state,
    async clientInformation(context) {
      consent.client = own.id
        ? { client_id: own.id, client_secret: own.secret }
        : await registrations.find(`${context?.issuer} ${scope}`)
      const metadata = consent.discovery?.authorizationServerMetadata
      // Registration comes first, since it works for an installation that the internet cannot reach.
      if (!metadata?.registration_endpoint && metadataUrl.startsWith('https:'))
        Object.assign(provider, { clientMetadataUrl: metadataUrl })
      return consent.client
    },
    async saveClientInformation(client, context) {
      consent.client = client
      if (!own.id) await registrations.keep(`${context?.issuer} ${scope}`, client)
    },
    saveCodeVerifier: (verifier) => void Object.assign(result, { verifier }),
    redirectToAuthorization(url) {
      if (!/^https?:$/.test(url.protocol)) throw new Error('Its consent page is not at an http or https address.')
      // Google gives a refresh token only so.
      const forHost = url.hostname === 'accounts.google.com' && { access_type: 'offline', prompt: 'consent' }
      for (const [name, value] of Object.entries({ ...forHost, ...own.params })) {
        if (value) url.searchParams.set(name, value)
        else url.searchParams.delete(name)
      }
      result.url = url.href
      consent.scope = url.searchParams.get('scope') ?? undefined
    },
  })
  try {
    const { resourceMetadataUrl, scope: asked } = await challengeOf(serverUrl, launch.headers, launch.type === 'sse')
    scope = computeScopeUnion(own.scope ?? asked, ...scopes.map((one) => one ?? undefined))
    const options = { serverUrl, resourceMetadataUrl, scope, fetchFn: outbound.fetch }
    await auth(provider, options).catch((error: unknown) => {
      const isNamedByResource =
        error instanceof IssuerMismatchError && URL.parse(error.expected ?? '')?.pathname !== '/'
      if (!namesIssuerOnOwnOrigin(error) || isNamedByResource) throw error
      return auth(provider, { ...options, skipIssuerMetadataValidation: true })
    })
    return result
  } catch (error) {
    throw explained(error)
  }
}

export async function exchange(
  outbound: Outbound,
  consent: Consent,
  answer: { code: string; iss?: string; verifier: string },
) {
  let tokens: OAuthTokens | undefined
  const provider = providerOver(consent, {
    codeVerifier: () => answer.verifier,
    saveTokens(given) {
      tokens = given
    },
    // The SDK would send the code a second time.
    invalidateCredentials: () => Promise.reject(new Error('Its authorization server refused the code or the client.')),
  })
  const { serverUrl, scope } = consent
  await auth(provider, {
    serverUrl,
    scope,
    authorizationCode: answer.code,
    iss: answer.iss,
    fetchFn: outbound.fetch,
  }).catch((error: unknown) => Promise.reject(explained(error)))
  return tokens as OAuthTokens
}

const passingCodes = ['temporarily_unavailable', 'slow_down']

/** Undefined if the grant has ended. Throws if it could not be found out. `own` is the config's client, as it is now. */
export async function refresh(
  outbound: Outbound,
  { discovery, client, resource, tokens }: Consent & { tokens: OAuthTokens },
  own: OwnClient = {},
) {
  if (!discovery || !client || !tokens.refresh_token) return undefined
  const isOwn = own.id === client.client_id
  let status = 0
  return refreshAuthorization(discovery.authorizationServerUrl, {
    metadata: discovery.authorizationServerMetadata,
    clientInformation: isOwn ? { ...client, client_secret: own.secret } : client,
    refreshToken: tokens.refresh_token,
    resource,
    async fetchFn(url, init) {
      const response = await outbound.fetch(url, init)
      status = response.status
      return response
    },
  }).catch((error: unknown) => {
    // Servers have codes of their own for a dead token, and GitHub sends its with a 200.
    const code = error instanceof OAuthError ? error.code : undefined
    const isRefused =
      status === 400 ||
      status === 401 ||
      (status === 200 && code) ||
      code === 'invalid_grant' ||
      code === 'access_denied'
    // A wrong secret in the config can be mended, and must not cost every user their grant.
    if (!isRefused || passingCodes.includes(code ?? '') || (isOwn && code === 'invalid_client')) throw explained(error)
    return undefined
  })
}
