import { setTimeout as sleep } from 'node:timers/promises'
import { type ErrorCode, hasCode, messageOf, RunwireError } from '../../lib/errors.js'
import type { Log } from '../../lib/log.js'
import { backoffMs } from '../../lib/wait.js'

interface Patience {
  signal: AbortSignal
  log: Log
  /** For the first attempt. It doubles whenever it runs out, so that a slow link gets through in the end. */
  timeoutMs: number
}

const passing: ErrorCode[] = ['UNAVAILABLE', 'INTERNAL', 'RATE_LIMITED']

/** Repeats a request that is safe to repeat, until the server answers or refuses it, or the signal aborts. */
export async function untilAnswered<T>(
  send: (attempt: { signal: AbortSignal }) => Promise<T>,
  { signal, log, timeoutMs }: Patience,
): Promise<T> {
  for (let failures = 0, timeouts = 0; ; failures++) {
    signal.throwIfAborted()
    const attempt = new AbortController()
    const abort = () => attempt.abort()
    const timer = setTimeout(abort, timeoutMs * 2 ** timeouts)
    signal.addEventListener('abort', abort)
    let pauseMs = backoffMs(failures, 100, 2000)
    try {
      const answer = await send({ signal: attempt.signal })
      if (failures > 0) log.info('The server answers again.')
      return answer
    } catch (error) {
      signal.throwIfAborted()
      if (attempt.signal.aborted) timeouts = Math.min(timeouts + 1, 4)
      else if (error instanceof RunwireError && !passing.includes(error.code)) throw error
      if (hasCode(error, 'RATE_LIMITED')) pauseMs = (Number(error.details.retryAfterSeconds) || 1) * 1000
      if (failures === 0) log.warn({ reason: messageOf(error) }, 'A request failed, and is repeated until it works.')
    } finally {
      clearTimeout(timer)
      signal.removeEventListener('abort', abort)
    }
    await sleep(pauseMs, undefined, { signal })
  }
}
