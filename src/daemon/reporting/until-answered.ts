import type { Operation } from '../../client/client.js'
import { insist } from '../../client/retries.js'
import type { DaemonSettings } from '../settings.js'

/** Repeats a request that is safe to repeat, until the server answers or refuses it, or the signal aborts. */
export async function untilAnswered<Data, Variables>(
  { client, log }: Pick<DaemonSettings, 'client' | 'log'>,
  operation: Operation<Data, Variables>,
  variables: Variables,
  patience: { signal: AbortSignal; tryMs: number },
): Promise<Data> {
  let hasFailed = false
  const answer = await insist((attempt) => client.request(operation, variables, attempt), {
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
