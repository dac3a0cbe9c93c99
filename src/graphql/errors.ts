import { GraphQLError } from 'graphql'
import { RunwireError } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import { firstChars } from '../lib/text.js'

/** graphql-js quotes a bad value in full. */
const longestMessage = 1000

const causeOf = (error: unknown): unknown =>
  error instanceof GraphQLError && error.originalError ? causeOf(error.originalError) : error

/**
 * The error as a caller gets it: with a code, and with no stack, SQL or secret. `fromRequest` says that it came from
 * reading the request, where graphql-js's own errors are the caller's fault.
 */
export function publicError(error: unknown, log: Log, fromRequest = false): GraphQLError {
  const cause = causeOf(error)
  const place =
    error instanceof GraphQLError
      ? { nodes: error.nodes, source: error.source, positions: error.positions, path: error.path }
      : {}
  if (cause instanceof RunwireError) {
    return new GraphQLError(cause.message, { ...place, extensions: { code: cause.code, ...cause.details } })
  }
  if (fromRequest && error instanceof GraphQLError && cause instanceof GraphQLError) {
    const field = /^Variable "\$(\w+)"/.exec(error.message)?.[1]
    const message =
      error.message.length > longestMessage
        ? `${firstChars(error.message, 200)}… ${firstChars(cause.message, 500)}`
        : error.message
    return new GraphQLError(message, { ...place, extensions: { code: 'BAD_USER_INPUT', ...(field && { field }) } })
  }
  log.error({ err: cause, path: place.path }, 'An operation hit an internal error')
  return new GraphQLError("An internal error occurred. See the server's log.", {
    ...place,
    extensions: { code: 'INTERNAL' },
  })
}
