import type { MissingServer } from '../../sessions/tables.js'

/** Why a server cannot be used, where that is no sickness of the server. The message is for the operator. */
export class Unusable extends Error {
  constructor(
    readonly reason: Exclude<MissingServer['reason'], 'FAILING'>,
    message: string,
  ) {
    super(message)
  }
}

/** The server took the connection, or started, and then did not answer. */
export class Hung extends Error {}

export const needsAuthorization = () =>
  new Unusable('NEEDS_AUTHORIZATION', 'It needs OAuth consent, which has not been given or has ended.')

export const reasonFor = (error: unknown): MissingServer['reason'] =>
  error instanceof Unusable ? error.reason : 'FAILING'

/** For the model and for end users, so these name no path or address. */
export const reasonsInWords: Record<MissingServer['reason'], string> = {
  FAILING: 'cannot be reached',
  REFUSED: 'refused the credentials',
  NEEDS_AUTHORIZATION: 'needs to be authorized',
  NEEDS_VALUE: 'needs a value that this session lacks',
  BUSY: 'is busy',
}
