import type { GraphQLFormattedError } from 'graphql'
import { type ErrorCode, hasCode, RunwireError } from '../lib/errors.js'
import { backoffMs, pause } from '../lib/wait.js'

export const errorFrom = ({ message, extensions: { code = 'INTERNAL', ...details } = {} }: GraphQLFormattedError) =>
  new RunwireError(code as ErrorCode, message, details as RunwireError['details'])

export const unreachable = (url: string, cause: string) =>
  new RunwireError('UNAVAILABLE', `No Runwire server answers at ${url} (${cause}).`)

export interface Patience {
  signal?: AbortSignal
  /** How long to keep trying while the server is away. */
  giveUpAfterMs?: number
}

/** Waits between the tries of one operation. */
export class Retries {
  private failures = 0
  private failingSince = 0

  constructor(private readonly patience: Patience) {}

  succeeded(): void {
    this.failures = 0
  }

  /** Throws the error again, unless waiting may cure it. */
  async waitOut(error: unknown): Promise<void> {
    const { signal, giveUpAfterMs = Number.POSITIVE_INFINITY } = this.patience
    if (this.failures++ === 0) this.failingSince = Date.now()
    if (!hasCode(error, 'UNAVAILABLE') && !hasCode(error, 'RATE_LIMITED')) throw error
    const askedMs = Number((error as RunwireError).details.retryAfterSeconds ?? 0) * 1000
    if (Date.now() + askedMs - this.failingSince > giveUpAfterMs) throw error
    await pause(askedMs + backoffMs(this.failures, 100, 3000), signal)
  }
}

/** For work that is safe to repeat. */
export async function insist<Result>(work: () => Promise<Result>, patience: Patience): Promise<Result> {
  const retries = new Retries(patience)
  for (;;) {
    try {
      return await work()
    } catch (error) {
      await retries.waitOut(error)
    }
  }
}
