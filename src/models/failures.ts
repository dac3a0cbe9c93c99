import { messageOf } from '../lib/errors.js'
import { cleanText, firstChars } from '../lib/text.js'
import { ProviderError, type Remedy } from './provider.js'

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
  /** For a refusal that only the adapter can recognise. */
  remedy?: Remedy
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

export function refused(endpoint: Endpoint, model: string, refusal: Refusal): ProviderError {
  const { status, headers } = refusal
  const answer = `${endpoint.name} answered ${status}: ${quote(endpoint, refusal.reason)}`
  if (refusal.remedy) return new ProviderError(answer, refusal.remedy)
  if (status === 401 || status === 403) {
    return new ProviderError(`${answer} (check ${endpoint.keySetting ?? endpoint.urlSetting})`, 'none')
  }
  if (status === 404) {
    return new ProviderError(`${answer} (check the model's name, "${model}", and ${endpoint.urlSetting})`, 'none')
  }
  const advice = headers?.get('x-should-retry')
  const passing = advice ? advice === 'true' : status >= 500 || [408, 409, 429].includes(status)
  return new ProviderError(answer, passing ? 'retry' : 'none', retryAfterMs(headers))
}

function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) return rootCause(error.errors[0])
  return error instanceof Error && error.cause ? rootCause(error.cause) : error
}

/** Nothing listens there, the name is unknown, or the certificate is wrong: waiting will not help. */
const misconfigured = /^(ECONNREFUSED|ENOTFOUND|ERR_SSL_)|CERT/

export function connectionFailed(endpoint: Endpoint, error: unknown): ProviderError {
  const cause = rootCause(error)
  const code = cause instanceof Error && 'code' in cause ? String(cause.code) : ''
  return misconfigured.test(code)
    ? new ProviderError(`${endpoint.name} cannot be reached: ${code} (check ${endpoint.urlSetting})`, 'none')
    : new ProviderError(`The connection to ${endpoint.name} failed: ${quote(endpoint, messageOf(cause))}`, 'retry')
}
