import { messageOf } from '../lib/errors.js'
import { cleanText, firstChars } from '../lib/text.js'
import { ProviderError } from './provider.js'
import { overflowIn, remedyFor, type Sent } from './remedies.js'

/** How a provider is named in messages, with the settings that an operator would change. */
export interface Endpoint {
  name: string
  urlSetting: string
  keySetting?: string
  apiKey?: string
}

export interface Refusal {
  status: number
  reason: string
  headers: Headers | undefined
  /** The rest of the error, which may hold a code or counts. It is never shown. */
  details?: string
  sent: Sent
}

/** A provider's words may quote the key. */
export const quote = (endpoint: Endpoint, words: string) =>
  cleanText(firstChars(endpoint.apiKey ? words.replaceAll(endpoint.apiKey, '[key]') : words, 1000))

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

export function refused(endpoint: Endpoint, model: string, refusal: Refusal): ProviderError {
  const { status, headers } = refusal
  const answer = `${endpoint.name} answered ${status}: ${quote(endpoint, refusal.reason)}`
  const words = firstChars(`${refusal.reason} ${refusal.details ?? ''}`, 4000)
  if (tooManyTools.test(words)) {
    const advice = "grant fewer in the agent's tools, such as an MCP server's by name in place of *"
    return new ProviderError(`${answer} (${advice})`, 'none')
  }
  const remedy = remedyFor(status, words, refusal.sent)
  if (remedy) {
    const overflow = remedy === 'shorten' ? overflowIn(words) : undefined
    return Object.assign(new ProviderError(answer, remedy), { overflow })
  }
  if (status === 401 || status === 403) {
    return new ProviderError(`${answer} (check ${endpoint.keySetting ?? endpoint.urlSetting})`, 'none')
  }
  if (status === 404 || (status === 400 && unknownModel.test(words))) {
    return new ProviderError(`${answer} (check the model's name, "${model}", and ${endpoint.urlSetting})`, 'none')
  }
  const advice = headers?.get('x-should-retry')
  const passing = advice ? advice === 'true' : status >= 500 || [408, 409, 429].includes(status)
  return Object.assign(new ProviderError(answer, passing ? 'retry' : 'none', retryAfterMs(headers)), { status })
}

function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) return rootCause(error.errors[0])
  return error instanceof Error && error.cause ? rootCause(error.cause) : error
}

/** Nothing listens there, the name is unknown, fetch bars the port, or the certificate is wrong: no use in waiting. */
const misconfigured = /^(ECONNREFUSED|ENOTFOUND|bad port$|ERR_SSL_)|CERT/

export function connectionFailed(endpoint: Endpoint, error: unknown): ProviderError {
  const cause = rootCause(error)
  const words = quote(endpoint, messageOf(cause))
  const code = cause instanceof Error && 'code' in cause ? String(cause.code) : words
  return misconfigured.test(code)
    ? new ProviderError(`${endpoint.name} cannot be reached: ${code} (check ${endpoint.urlSetting})`, 'none')
    : new ProviderError(`${endpoint.name} did not finish its answer. The connection failed: ${words}`, 'retry')
}
