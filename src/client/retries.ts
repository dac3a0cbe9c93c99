import { type ErrorCode, RunwireError } from '../lib/errors.js'
import { backoffMs, pause } from '../lib/wait.js'

export interface Patience {
  signal?: AbortSignal
  /** How long to keep trying while the server is away. */
  giveUpAfterMs?: number
}

interface Insistence extends Patience {
  /** The codes that waiting may cure. */
  passing?: readonly ErrorCode[]
  /** A silent connection would hold a try for ever. It doubles when it runs out, so that a slow link gets through. */
  tryMs?: number
  onWait?(failure: RunwireError): void
}

const mostDoublings = 4

/** Waits between the tries of one operation. */
export class Retries {
  private failures = 0
  private failingSince = 0

  constructor(private readonly insistence: Insistence) {}

  succeeded(): void {
    this.failures = 0
  }

  /** Throws the error again, unless waiting may cure it. */
  async waitOut(error: unknown): Promise<void> {
    const { signal, giveUpAfterMs = Infinity, passing = ['UNAVAILABLE', 'RATE_LIMITED'], onWait } = this.insistence
    if (this.failures++ === 0) this.failingSince = Date.now()
    if (!(error instanceof RunwireError && passing.includes(error.code))) throw error
    const askedMs = Number(error.details.retryAfterSeconds ?? 0) * 1000
    if (Date.now() + askedMs - this.failingSince > giveUpAfterMs) throw error
    onWait?.(error)
    await pause(askedMs + backoffMs(this.failures, 100, 2000), signal)
  }
}

/** For work that is safe to repeat. */
export async function insist<Result>(
  work: (attempt: { signal: AbortSignal }) => Promise<Result>,
  insistence: Insistence,
): Promise<Result> {
  const { signal, tryMs } = insistence
  const retries = new Retries(insistence)
  for (let timeouts = 0; ; ) {
    signal?.throwIfAborted()
    const attempt = new AbortController()
    const stop = () => attempt.abort(signal?.reason)
    const timeOut = () => {
      timeouts = Math.min(timeouts + 1, mostDoublings)
      attempt.abort(new RunwireError('UNAVAILABLE', 'The server did not answer in time.'))
    }
    const timer = tryMs && setTimeout(timeOut, tryMs * 2 ** timeouts)
    signal?.addEventListener('abort', stop)
    try {
      return await work(attempt).finally(() => {
        clearTimeout(timer)
        signal?.removeEventListener('abort', stop)
      })
    } catch (error) {
      await retries.waitOut(error)
    }
  }
}
