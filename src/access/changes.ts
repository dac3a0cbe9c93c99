import type { Database } from '../db/database.js'
import { resync, Topic } from '../db/signals.js'
import type { Transaction } from '../db/transaction.js'
import type { Audience } from './tables.js'

export const defaultEntityTypes = ['AGENT', 'SKILL', 'SESSION', 'TASK', 'KNOWLEDGE_DOC', 'RUNTIME', 'MEMBER'] as const

/** The others are sent only when asked for, so that no client meets a type that it does not know. */
export type EntityType =
  | (typeof defaultEntityTypes)[number]
  | 'TOKEN'
  | 'TRIGGER'
  | 'WEBHOOK'
  | 'WORKSPACE'
  | 'HTTP_TOOL'
  | 'IDENTITY_PROVIDER'
  | 'APPROVAL_REQUEST'

export interface Change {
  workspaceId: string
  type: EntityType
  action: 'CREATED' | 'UPDATED' | 'DELETED'
  id: string
  actorId?: string
  /** Of a task, whose change may change its agent's status. */
  agentId?: string
  /** Who could see it until now, where the change deletes it or may hide it. */
  before?: Audience
  /** It belongs to an eval, so only those who wait for it by its id are told. */
  unlisted?: true
}

/** Signalled by every transaction that changes one of these entities. */
export const changed = new Topic<Change>('change')

/** Tells of a change that a user made. */
export function announce(
  tx: Transaction,
  { workspaceId, userId: actorId }: { workspaceId: string; userId: string },
  change: Pick<Change, 'type' | 'action' | 'id' | 'before'>,
): void {
  tx.signal(changed, { ...change, workspaceId, actorId })
}

/** Rights that depend on this token, user or workspace may have narrowed. */
export const accessChanged = new Topic<string>('access')

/** Wakes those who wait for one entity to change. */
export class ChangeWatch {
  private readonly watchers = new Map<string, Set<() => void>>()

  constructor(db: Database) {
    const wake = (watchers: Iterable<() => void> = []) => {
      for (const watcher of watchers) watcher()
    }
    db.signals.on(changed, ({ id }) => wake(this.watchers.get(id)))
    db.signals.on(resync, () => this.watchers.forEach(wake))
  }

  /** `watcher` may also be called when nothing changed. Returns the function that ends the watch. */
  watch(id: string, watcher: () => void): () => void {
    const watchers = this.watchers.get(id) ?? new Set()
    this.watchers.set(id, watchers.add(watcher))
    return () => watchers.delete(watcher) && watchers.size === 0 && this.watchers.delete(id)
  }
}
