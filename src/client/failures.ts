import type { GraphQLFormattedError } from 'graphql'
import { type ErrorCode, RunwireError } from '../lib/errors.js'

export const errorFrom = ({ message, extensions: { code = 'INTERNAL', ...details } = {} }: GraphQLFormattedError) =>
  new RunwireError(code as ErrorCode, message, details as RunwireError['details'])

/** A browser does not tell a page whether the server is away or has refused its origin. */
export function unreachable(url: string, cause: string): RunwireError {
  const page = (globalThis as { location?: { origin: string } }).location?.origin
  const hint = page && !`${url}/`.startsWith(`${page}/`) ? ` If it is up, RUNWIRE_CORS_ORIGINS may lack ${page}.` : ''
  return new RunwireError('UNAVAILABLE', `No Runwire server answers at ${url} (${cause}).${hint}`)
}
