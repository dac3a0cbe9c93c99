import type { Client } from '../client/client.js'
import type { ClaimTaskMutation } from '../client/daemon.generated.js'
import type { Log } from '../lib/log.js'
import type { Permissions } from './claude/permissions.js'

export type Claim = NonNullable<ClaimTaskMutation['claimTask']['claim']>

export interface DaemonSettings {
  client: Client
  log: Log
  /** An absolute path with no link in it. */
  root: string
  repo?: string
  program: string
  concurrency: number
  graceSeconds: number
  /** The most that any agent gets. */
  cap: Permissions
  env: NodeJS.ProcessEnv
}
