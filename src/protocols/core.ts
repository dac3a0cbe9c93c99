import type { CallerCore } from '../access/caller.js'
import type { KnowledgeCore } from '../knowledge/core.js'
import type { Log } from '../lib/log.js'
import type { ChatCore } from '../sessions/tasks/submit.js'
import type { EventStreams } from './event-streams.js'

/** What a protocol's routes need of a node. */
export interface ProtocolCore extends ChatCore, KnowledgeCore, CallerCore {
  streams: EventStreams
  log: Log
  draining: AbortSignal
}
