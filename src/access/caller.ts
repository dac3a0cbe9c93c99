import type { Limits } from '../lib/limit.js'
import { traceHeadersIn } from '../lib/tracer.js'
import type { Actor } from './actor.js'
import { authenticate } from './authenticate.js'
import type { JwtCore } from './jwt/actor-of-jwt.js'
import type { Origins } from './origins.js'
import type { RateLimiter } from './rate-limiter.js'
import { ReadMeter } from './read-meter.js'
import type { AccessWatch } from './watch.js'

/** What every surface needs to accept a request. */
export interface CallerCore extends JwtCore {
  origins: Origins
  limits: Limits
  accessWatch: AccessWatch
  rateLimiter: RateLimiter
}

/** Whoever made one request, on any surface. */
export interface Caller {
  /** Replaced whenever its rights are read again. */
  actor: Actor
  /** The version of the access watch from before its rights were read. */
  readonly accessVersion: number
  /** For the reads of one answer. `mostBytes` takes the place of the limit on responses. */
  openMeter(mostBytes?: number): ReadMeter
}

/** Throws UNAUTHENTICATED unless `authorization` holds a valid token, and RATE_LIMITED if it is used too much. */
export async function acceptCaller(
  core: CallerCore,
  authorization: unknown,
  headers: Record<string, unknown> = {},
): Promise<Caller> {
  const accessVersion = core.accessWatch.version
  const actor = await authenticate(core, authorization)
  actor.trace = traceHeadersIn(headers)
  await core.rateLimiter.charge(actor, 1)
  const openMeter = (mostBytes?: number) => new ReadMeter(core.db, actor.party, core.limits.responseBytes, mostBytes)
  return { actor, accessVersion, openMeter }
}
