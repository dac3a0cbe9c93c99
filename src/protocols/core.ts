import type { CallerCore } from '../access/caller.js'
import type { SessionCore } from '../sessions/core.js'
import type { EventStreams } from './event-streams.js'
import type { Origins } from './origins.js'

/** What a protocol's routes need of a node. */
export interface ProtocolCore extends SessionCore, CallerCore {
  origins: Origins
  streams: EventStreams
}
