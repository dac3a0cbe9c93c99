import { messageOf } from '../lib/errors.js'
import { cleanText, firstChars } from '../lib/text.js'
import { ProviderError } from './provider.js'
import { overflowIn, remedyFor, type Sent } from './remedies.js'

/** A provider's server, and how messages name it and the settings that an operator would change. */
export interface Endpoint {
  name: string
  urlSetting: string
  keySetting?: string
  apiKey?: string
  headers?: Record<string, string>
  /** For a package that keeps its key to itself: what that key may be. */
  possibleKeys?: string[]
  /** How long a response may stay silent. */
  idleMs: number
}

export interface Refusal {
  status: number
  reason: string
  headers: Headers | undefined
  /** The rest of the error, which may hold a code or counts. It is never shown. */
  details?: string
  sent: Sent
}

/** A provider's words may quote the key, or a header that holds one. */
export function quote({ apiKey, headers = {}, possibleKeys = [] }: Endpoint, words: string): string {
  const inHeaders = Object.values(headers).flatMap((value) => value.split(' ').filter(({ length }) => length >= 8))
  const secrets = [...(apiKey ? [apiKey] : []), ...inHeaders, ...possibleKeys]
  const shown = secrets.reduce((text, secret) => text.replaceAll(secret, '[key]'), words)
  return cleanText(firstChars(shown, 1000).replace(/(?<=api_key:)[\w-]+/g, '[key]'))
}

const asOutage = (error: ProviderError) => Object.assign(error, { outage: true })

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const exact = Number.parseFloat(headers?.get('retry-after-ms') ?? '')
  const header = headers?.get('retry-after') ?? ''
  const waits = [exact, Number.parseFloat(header) * 1000, Date.parse(header) - Date.now()]
  return waits.find((wait) => wait >= 0)
}

const unknownModel = /model_not_found|invalid[ _]model|not a valid model|model not exist/i
/** As OpenAI, Groq, xAI and Gemini put it. Each has its own limit, and its words give the number. */
const tooManyTools =
  /'tools'\W+(array too long|maximum number of items)|maximum tools limit|at most \d+ function declarations/i

/** These come as a 400, a 403 or a 429, and no short wait cures them. */
const outOfQuota =
  /insufficient[_ ](quota|balance|credits)|credit[_ ]balance|billing_(hard_limit|not_active)|spend(ing)?[_ ]limit|api usage limits|exceeded_current_quota/i
const busyStatuses = [429, 502, 503, 504, 529]

export function refused(endpoint: Endpoint, model: string, refusal: Refusal): ProviderError {
  const { headers } = refusal
  // Bedrock refuses a cache mark as if the key lacked a right.
  const status = refusal.status === 403 && /prompt caching/i.test(refusal.reason) ? 400 : refusal.status
  const answer = `${endpoint.name} answered ${refusal.status}: ${quote(endpoint, refusal.reason)}`
  const words = firstChars(`${refusal.reason} ${refusal.details ?? ''}`, 4000)
  if (tooManyTools.test(words)) {
    const advice = "grant fewer in the agent's tools, such as an MCP server's by name in place of *"
    return new ProviderError(`${answer} (${advice})`, 'none')
  }
  if (status === 402 || outOfQuota.test(words)) return asOutage(new ProviderError(answer, 'none'))
  const remedy = remedyFor(status, words, refusal.sent)
  if (remedy) {
    const overflow = remedy === 'shorten' ? overflowIn(words) : undefined
    return Object.assign(new ProviderError(answer, remedy), { overflow, status })
  }
  if (status === 401 || status === 403) {
    return new ProviderError(`${answer} (check ${endpoint.keySetting ?? endpoint.urlSetting})`, 'none')
  }
  if (status === 404 || (status === 400 && unknownModel.test(words))) {
    return new ProviderError(`${answer} (check the model's name, "${model}", and ${endpoint.urlSetting})`, 'none')
  }
  const advice = headers?.get('x-should-retry')
  const passing = advice ? advice === 'true' : status >= 500 || [408, 409, 429].includes(status)
  const outage = busyStatuses.includes(status)
  return Object.assign(new ProviderError(answer, passing ? 'retry' : 'none', retryAfterMs(headers)), { status, outage })
}

function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) return rootCause(error.errors[0])
  return error instanceof Error && error.cause ? rootCause(error.cause) : error
}

/** Nothing listens there, the name is unknown, fetch bars the port, or the certificate is wrong: no use in waiting. */
const misconfigured = /^(ECONNREFUSED|ENOTFOUND|bad port$|ERR_SSL_)|CERT/

export function silent({ name, idleMs }: Endpoint): ProviderError {
  const advice = 'RUNWIRE_MODEL_IDLE_SECONDS sets how long it may be'
  return asOutage(new ProviderError(`${name} was silent for ${idleMs / 1000} s (${advice}).`, 'retry'))
}

export const endedEarly = ({ name }: Endpoint) =>
  new ProviderError(`${name}'s stream ended before the response was complete.`, 'retry')

export function connectionFailed(endpoint: Endpoint, error: unknown): ProviderError {
  const cause = rootCause(error)
  const words = quote(endpoint, messageOf(cause))
  const code = cause instanceof Error && 'code' in cause ? String(cause.code) : words
  if (/^UND_ERR_(HEADERS|BODY)_TIMEOUT/.test(code)) return silent(endpoint)
  if (misconfigured.test(code))
    return asOutage(
      new ProviderError(`${endpoint.name} cannot be reached: ${code} (check ${endpoint.urlSetting})`, 'none'),
    )
  const broken = new ProviderError(
    `${endpoint.name} did not finish its answer. The connection failed: ${words}`,
    'retry',
  )
  return /CONNECT_TIMEOUT|UNREACH|EAI_AGAIN|ETIMEDOUT/.test(code) ? asOutage(broken) : broken
}
