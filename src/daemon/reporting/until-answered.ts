import { insist } from '../../client/retries.js'
import type { Log } from '../../lib/log.js'

/** Repeats a request that is safe to repeat, until the server answers or refuses it, or the signal aborts. */
export async function untilAnswered<Answer>(
  send: (attempt: { signal: AbortSignal }) => Promise<Answer>,
  { log, ...patience }: { signal: AbortSignal; log: Log; tryMs: number },
): Promise<Answer> {
  let hasFailed = false
  const answer = await insist(send, {
    ...patience,
    passing: ['UNAVAILABLE', 'INTERNAL', 'RATE_LIMITED'],
    onWait({ message: reason }) {
      if (!hasFailed) log.warn({ reason }, 'A request failed, and is repeated until it works.')
      hasFailed = true
    },
  })
  if (hasFailed) log.info('The server answers again.')
  return answer
}
