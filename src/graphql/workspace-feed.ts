import { sql } from 'kysely'
import type { Standing } from '../access/actor.js'
import { type Change, changed, defaultEntityTypes, type EntityType } from '../access/changes.js'
import { readIdentityProviders } from '../access/jwt/identity-providers.js'
import { readMembers } from '../access/members.js'
import type { Reader } from '../access/reader.js'
import { agentsSeenBy, inspectsAgent, isAdmin, isMember, seesAgent, seesSession } from '../access/rules.js'
import { readTokens } from '../access/tokens.js'
import { readWorkspaces } from '../access/workspaces.js'
import { readTriggers } from '../automation/triggers/reads.js'
import { readWebhooks } from '../automation/webhooks/webhooks.js'
import { type AgentStatus, readAgentStatuses, readAgents } from '../catalog/agent-reads.js'
import { readRuntimes } from '../catalog/runtimes.js'
import { readSkills } from '../catalog/skill-reads.js'
import { resync } from '../db/signals.js'
import { readDocs } from '../knowledge/reads.js'
import { ClosableIterator, done } from '../lib/closable-iterator.js'
import { groupBy, unique } from '../lib/collections.js'
import { hasCode, resyncRequired } from '../lib/errors.js'
import { readSessions } from '../sessions/session-reads.js'
import { readApprovalRequests } from '../sessions/tasks/approvals.js'
import { readTasks } from '../sessions/tasks/reads.js'
import { readHttpTools } from '../tools/http/http-tools.js'
import type { Context } from './context.js'

export type WorkspaceEvent = Change & { createdAt: Date }

const mostWaiting = 5000
const batchSize = 100

const readers: Record<EntityType, Reader<{ id: string }>> = {
  AGENT: readAgents,
  SKILL: readSkills,
  SESSION: readSessions,
  TASK: readTasks,
  KNOWLEDGE_DOC: readDocs,
  RUNTIME: readRuntimes,
  MEMBER: readMembers,
  TOKEN: readTokens,
  TRIGGER: readTriggers,
  WEBHOOK: readWebhooks,
  WORKSPACE: readWorkspaces,
  HTTP_TOOL: readHttpTools,
  IDENTITY_PROVIDER: readIdentityProviders,
  APPROVAL_REQUEST: readApprovalRequests,
}

const forAdmins: EntityType[] = ['TOKEN', 'TRIGGER', 'WEBHOOK', 'HTTP_TOOL', 'IDENTITY_PROVIDER']

function sawBefore(standing: Standing, { type, before, actorId }: Change): boolean {
  if (forAdmins.includes(type)) return isAdmin(standing) || (type === 'TOKEN' && actorId === standing.userId)
  if (!before) return isMember(standing)
  if (type === 'APPROVAL_REQUEST' && inspectsAgent(standing, before)) return true
  return type === 'AGENT'
    ? seesAgent(standing, { id: before.agentId, ownerId: before.agentOwnerId, visibility: before.agentVisibility })
    : seesSession(standing, before)
}

/** One subscriber's view of a workspace's changes. Nothing is stored, so a possible gap ends it instead. */
export class WorkspaceFeed extends ClosableIterator<WorkspaceEvent> {
  private waiting: WorkspaceEvent[] = []
  private judged: WorkspaceEvent[] = []
  /** What the subscriber was last told, or could have read, of each agent. */
  private readonly statuses = new Map<string, AgentStatus>()
  private readonly unlisten: (() => void)[]
  private wake = () => {}
  private failure: Error | undefined
  private ended = false

  private constructor(
    private readonly context: Context,
    private readonly workspaceId: string,
    private readonly types: ReadonlySet<EntityType>,
  ) {
    super()
    const { signals } = context.core.db
    this.unlisten = [
      signals.on(changed, (change) => change.workspaceId === workspaceId && !change.unlisted && this.receive(change)),
      signals.on(resync, () => this.end(resyncRequired('The connection to the database was interrupted'))),
    ]
  }

  static async open(context: Context, standing: Standing, types: readonly EntityType[] | null | undefined) {
    const { workspaceId } = standing
    const feed = new WorkspaceFeed(context, workspaceId, new Set(types ?? defaultEntityTypes))
    try {
      if (!feed.types.has('AGENT')) return feed
      const agents = await context.core.db.all(sql<{ id: string }>`
        select id from agents where workspace_id = ${workspaceId} and deleted_at is null and ${agentsSeenBy(standing)}`)
      await feed.changedStatuses(agents.map(({ id }) => id))
      // A task that changed meanwhile may already be in those statuses, and must still be told.
      for (const { agentId } of feed.waiting) feed.statuses.delete(agentId ?? '')
      return feed
    } catch (error) {
      feed.end()
      throw error
    }
  }

  async next(): Promise<IteratorResult<WorkspaceEvent, undefined>> {
    while (!this.ended) {
      const event = this.judged.shift()
      if (event) return { done: false, value: event }
      if (this.waiting.length === 0) {
        await new Promise<void>((resolve) => {
          this.wake = resolve
        })
        continue
      }
      this.judged = await this.judge(this.waiting.splice(0, batchSize)).catch((error: unknown) => {
        throw hasCode(error, 'UNAVAILABLE') ? resyncRequired('The database could not be reached') : error
      })
    }
    if (this.failure) throw this.failure
    return done
  }

  private receive(change: Change): void {
    if (!this.types.has(change.type) && !(change.type === 'TASK' && this.types.has('AGENT'))) return
    if (this.waiting.push({ ...change, createdAt: new Date() }) > mostWaiting)
      this.end(resyncRequired('You fell behind'))
    this.wake()
  }

  /** Keeps what the subscriber may see now, and turns what has just become hidden into a deletion. */
  private async judge(changes: WorkspaceEvent[]): Promise<WorkspaceEvent[]> {
    const wanted = [...changes.filter(({ type }) => this.types.has(type)), ...(await this.statusEvents(changes))]
    const { core, actor } = this.context
    const visible = new Set<string>()
    for (const [type, group] of groupBy(wanted, (change) => change.type)) {
      for (const { id } of await readers[type](this.context.reading([]), actor, unique(group.map(({ id }) => id))))
        visible.add(id)
    }
    const standing = await actor.enter(core.db, this.workspaceId)
    return wanted.flatMap((change): WorkspaceEvent[] => {
      const mayHaveMoved = change.action === 'DELETED' || change.before !== undefined
      const saw = mayHaveMoved && sawBefore(standing, change)
      if (visible.has(change.id)) return [mayHaveMoved && !saw ? { ...change, action: 'CREATED' } : change]
      return saw ? [{ ...change, action: 'DELETED' }] : []
    })
  }

  private async statusEvents(changes: WorkspaceEvent[]): Promise<WorkspaceEvent[]> {
    if (!this.types.has('AGENT')) return []
    const told = changes.flatMap(({ type, id }) => (type === 'AGENT' ? id : []))
    const stirred = changes.flatMap(({ type, agentId }) => (type === 'TASK' && agentId) || [])
    const ids = (await this.changedStatuses(unique([...told, ...stirred]))).filter((id) => !told.includes(id))
    return ids.map((id) => ({
      workspaceId: this.workspaceId,
      type: 'AGENT',
      action: 'UPDATED',
      id,
      createdAt: new Date(),
    }))
  }

  private async changedStatuses(agentIds: string[]): Promise<string[]> {
    if (agentIds.length === 0) return []
    const current = await readAgentStatuses(this.context.core.db, this.context.actor, agentIds)
    const moved = current.filter(({ id, status }) => this.statuses.get(id) !== status)
    for (const { id, status } of moved) this.statuses.set(id, status)
    return moved.map(({ id }) => id)
  }

  protected end(failure?: Error): void {
    if (!this.ended) this.failure = failure
    this.ended = true
    this.waiting = []
    for (const unlisten of this.unlisten) unlisten()
    this.wake()
  }
}
