import type { CallerCore } from '../access/caller.js'
import type { Log } from '../lib/log.js'
import type { SessionCore } from '../sessions/core.js'
import type { EventStreams } from './event-streams.js'

/** What a protocol's routes need of a node. */
export interface ProtocolCore extends SessionCore, CallerCore {
  streams: EventStreams
  log: Log
}
