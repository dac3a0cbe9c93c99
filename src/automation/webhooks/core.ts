import type { SessionCore } from '../../sessions/core.js'

/** What webhooks need of a node. */
export interface WebhookCore extends SessionCore {
  webhookTimeoutSeconds: number
  /** Aborts when the node begins to shut down, so that nothing new is begun or waited for. */
  draining: AbortSignal
}
