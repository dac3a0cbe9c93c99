import type { HttpBindings } from '@hono/node-server'
import type { MiddlewareHandler } from 'hono'
import { type ErrorCode, RunwireError } from '../lib/errors.js'

/** Node's own request and response, which a route finds in `c.env`. */
export type NodeEnv = { Bindings: HttpBindings }

const statuses: Partial<Record<ErrorCode, number>> = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  LIMIT_EXCEEDED: 413,
  RATE_LIMITED: 429,
  UNAVAILABLE: 503,
}

/** The status and the headers that HTTP has for a refusal. */
export const httpFor = (code: ErrorCode, { retryAfterSeconds }: RunwireError['details']) => ({
  status: statuses[code] ?? 500,
  headers: {
    ...(code === 'UNAUTHENTICATED' && { 'www-authenticate': 'Bearer' }),
    ...(retryAfterSeconds !== undefined && { 'retry-after': String(retryAfterSeconds) }),
  },
})

export const answer = (status: number, text: string, headers = {}) =>
  new Response(text, {
    status,
    headers: { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-store', ...headers },
  })

export const answerJson = (status: number, body: object, headers = {}) =>
  answer(status, JSON.stringify(body), { 'content-type': 'application/json', ...headers })

export function refuseInJson(error: Error): Response {
  if (!(error instanceof RunwireError)) throw error
  const { code, message, details } = error
  const { status, headers } = httpFor(code, details)
  return answerJson(status, { code, message, ...details }, headers)
}

/** Refuses every other method, and advises the first. */
export const only =
  (...methods: string[]): MiddlewareHandler =>
  async ({ req }, next) =>
    methods.includes(req.method) ? next() : answer(405, `Use ${methods[0]}.\n`, { allow: methods.join(', ') })
