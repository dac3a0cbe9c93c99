import type { Database } from '../db/database.js'
import { anyOf, query } from '../db/query.js'
import { resync } from '../db/signals.js'
import { groupBy, unique } from '../lib/collections.js'
import { notFound, resyncRequired } from '../lib/errors.js'
import { outlastOutage } from '../lib/wait.js'
import type { Actor } from './actor.js'
import { audienceColumns } from './audience.js'
import { reauthenticate } from './authenticate.js'
import { accessChanged, changed } from './changes.js'
import { seesSession } from './rules.js'

/** What a subscription delivers from. */
export interface Scope {
  workspaceId: string
  agentId?: string
  sessionId?: string
}

export interface Watched {
  scope: Scope
  /** Its actor is replaced whenever its rights are read again. */
  context: { actor: Actor }
  end(reason: unknown): void
}

const longestTimerMs = 2 ** 31 - 1

const audiences = query
  .selectFrom('sessions')
  .innerJoin('agents', 'agents.id', 'sessions.agentId')
  .select(['sessions.id', 'sessions.workspaceId', 'agentId', ...audienceColumns])

const dependenciesOf = ({ scope, context: { actor } }: Watched) =>
  [...Object.values(scope), actor.token.id, actor.token.parentId, actor.userId, ...actor.token.cappedBy].filter(
    (id): id is string => typeof id === 'string',
  )

/** Checks a subscription's rights again whenever something that they depend on changes, and ends it if they are gone. */
export class AccessWatch {
  /** Rises with every change. An operation notes it before it authenticates, to learn of one that came in between. */
  version = 0
  private readonly byDependency = new Map<string, Set<Watched>>()
  private readonly all = new Set<Watched>()
  private readonly due = new Set<Watched>()
  private checking = false

  constructor(private readonly db: Database) {
    const changedFor = (watched: Iterable<Watched> = []) => {
      this.version++
      this.check(watched)
    }
    db.signals.on(accessChanged, (id) => changedFor(this.byDependency.get(id)))
    db.signals.on(
      changed,
      ({ id, action, before }) => action === 'UPDATED' && before && changedFor(this.byDependency.get(id)),
    )
    db.signals.on(resync, () => changedFor(this.all))
  }

  get size(): number {
    return this.all.size
  }

  /** Returns the function that ends the watch. */
  add(watched: Watched, versionAtStart: number): () => void {
    const ids = dependenciesOf(watched)
    for (const id of ids) this.byDependency.set(id, (this.byDependency.get(id) ?? new Set()).add(watched))
    this.all.add(watched)
    if (versionAtStart !== this.version) this.check([watched])

    // The database's clock decides, so the check is repeated until it agrees that the token has expired.
    let timer: NodeJS.Timeout | undefined
    const checkAtExpiry = ({ expiresAt }: Actor['token']) => {
      if (!expiresAt) return
      const waitMs = Math.min(Math.max(expiresAt.getTime() - Date.now(), 1000), longestTimerMs)
      timer = setTimeout(() => {
        this.check([watched])
        checkAtExpiry(watched.context.actor.token)
      }, waitMs)
    }
    checkAtExpiry(watched.context.actor.token)

    return () => {
      clearTimeout(timer)
      this.all.delete(watched)
      this.due.delete(watched)
      for (const id of ids) {
        const dependents = this.byDependency.get(id)
        if (dependents?.delete(watched) && dependents.size === 0) this.byDependency.delete(id)
      }
    }
  }

  private check(watched: Iterable<Watched>): void {
    for (const one of watched) this.due.add(one)
    if (!this.checking && this.due.size > 0) void this.checkDue()
  }

  /** One token at a time, so that a great many subscriptions do not crowd out requests. */
  private async checkDue(): Promise<void> {
    this.checking = true
    while (this.due.size > 0) {
      const byToken = groupBy(this.due, ({ context }) => context.actor.token.hash)
      this.due.clear()
      for (const group of byToken.values()) {
        await outlastOutage(
          () => this.checkOneToken(group),
          () => this.db.closed,
        ).catch((error: unknown) => {
          for (const watched of group) watched.end(error)
        })
      }
    }
    this.checking = false
  }

  private async checkOneToken(group: Watched[]): Promise<void> {
    const actor = await reauthenticate(this.db, (group[0] as Watched).context.actor)
    await actor.lookUp(this.db, unique(group.map(({ scope }) => scope.workspaceId)))
    const sessionIds = unique(group.flatMap(({ scope }) => scope.sessionId ?? []))
    const sessions = await this.db.all(audiences.where('sessions.id', '=', anyOf(sessionIds)))
    const visible = new Set((await actor.filter(this.db, sessions, seesSession)).map(({ id }) => id))
    for (const watched of group) {
      const { workspaceId, sessionId } = watched.scope
      const roleBefore = watched.context.actor.standing(workspaceId)?.role
      watched.context.actor = actor
      if (!actor.standing(workspaceId)) watched.end(notFound('Workspace'))
      else if (sessionId && !visible.has(sessionId)) watched.end(notFound('Session'))
      else if (!sessionId && actor.standing(workspaceId)?.role !== roleBefore)
        watched.end(resyncRequired('Your role changed'))
    }
  }
}
