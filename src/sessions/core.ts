import type { ChangeWatch } from '../access/changes.js'
import type { CatalogCore } from '../catalog/core.js'
import type { Feed } from '../events/feed.js'
import type { Jobs } from '../jobs/jobs.js'
import type { Apart } from '../lib/apart/apart.js'
import type { Outbound } from '../lib/outbound/outbound.js'
import type { Tracer } from '../lib/tracer.js'
import type { Vault } from '../lib/vault.js'

/** What the functions of sessions and tasks need of a node. */
export interface SessionCore extends CatalogCore {
  jobs: Jobs
  apart: Apart
  feed: Feed
  changes: ChangeWatch
  vault: Vault
  outbound: Outbound
  /** Undefined while tracing is off. */
  tracer: Tracer | undefined
  /** Where clients reach the installation, with no slash at the end. */
  publicUrl(): string
  /** Of the built-in and the application's tools. */
  ownToolNames: ReadonlySet<string>
}
