export const errorCodes = {
  UNAUTHENTICATED: 'The token is missing, unknown, expired or revoked.',
  FORBIDDEN: 'The caller can see the thing and may not do this to it.',
  NOT_FOUND: 'It does not exist, or the caller may not know that it does.',
  BAD_USER_INPUT: 'The request is wrong. `extensions.field` names the input, where there is one.',
  CONFLICT: 'The request clashes with what is stored.',
  SESSION_BUSY: 'The session has an unfinished task, and `whenBusy` is REJECT.',
  LIMIT_EXCEEDED: 'The input is past a limit. The message names the setting and its value.',
  RATE_LIMITED: 'Too many requests. `extensions.retryAfterSeconds` says how long to wait.',
  BUDGET_EXCEEDED: "The task's `maxCostUsd`, the workspace's monthly budget or the end user's daily budget is spent.",
  PROVIDER_ERROR: 'The model provider failed, and retries did not help.',
  INVALID_OUTPUT: 'The answer did not fit `outputSchema`, even after the model was told why.',
  RUNTIME_LOST: 'Every attempt lost its worker or daemon.',
  RUNTIME_ERROR: "The daemon's agent program failed.",
  TIMED_OUT: "The task ran for longer than its agent's `timeoutSeconds`.",
  RESYNC_REQUIRED: 'A live feed may have missed changes: query again, then subscribe again.',
  UNAVAILABLE: 'The database cannot be reached, or the server is too busy. Try again.',
  INTERNAL: "A fault in Runwire. The server's log has the details.",
} as const

export type ErrorCode = keyof typeof errorCodes

/** An error whose message is safe to show to the caller. Any other error is masked as INTERNAL. */
export class RunwireError extends Error {
  override name = 'RunwireError'

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: Record<string, string | number> = {},
    options?: ErrorOptions,
  ) {
    super(message, options)
  }
}

/** Something the operator has to mend before the program can run. It is printed without a stack. */
export class SetupError extends Error {
  override name = 'SetupError'
}

export const notFound = (what: string) => new RunwireError('NOT_FOUND', `${what} not found.`)
export const unauthenticated = (message: string) => new RunwireError('UNAUTHENTICATED', message)
export const forbidden = (message: string) => new RunwireError('FORBIDDEN', message)
export const conflict = (message: string) => new RunwireError('CONFLICT', message)
export const badInput = (field: string, problem: string) =>
  new RunwireError('BAD_USER_INPUT', `${field}: ${problem}`, { field })
export const resyncRequired = (why: string) =>
  new RunwireError(
    'RESYNC_REQUIRED',
    `${why}, so this feed may have missed changes. Query again, then subscribe again.`,
  )

export const hasCode = (error: unknown, code: ErrorCode): error is RunwireError =>
  error instanceof RunwireError && error.code === code

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error))

export function found<T>(value: T | null | undefined, what: string): T {
  if (value == null) throw notFound(what)
  return value
}
