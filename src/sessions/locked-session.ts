import { randomUUID } from 'node:crypto'
import { audienceOf } from '../access/audience.js'
import { type Change, changed } from '../access/changes.js'
import { query } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { insertEvents } from '../events/log.js'
import type { EventData, EventType, SessionEvent } from '../events/tables.js'
import { chunks } from '../lib/collections.js'
import { newId } from '../lib/ids.js'
import type { SessionCore } from './core.js'
import type { Message, MessageBodies, MessageKind } from './messages/tables.js'
import { lockSessionRow, type SessionState, selectUnfinishedTasks, type TaskState } from './session-state.js'
import type { Session, Task } from './tables.js'
import { admitBeforeCommit, sendRunJob } from './tasks/admission.js'
import { type TransitionName, transition } from './tasks/transitions.js'

type TaskChanges = Partial<Omit<Task, 'status'>>
type MessageExtras = Partial<Pick<Message, 'id' | 'status' | 'awaiting' | 'clientId'>>

/** Keeps one insert far below the protocol's 65,535 parameters. */
const messagesPerInsert = 1000

type Held = Map<string, Promise<LockedSession | undefined>>

/** A session that one transaction reaches twice must gather its changes once. */
const heldBy = new WeakMap<Transaction, Held>()

const held = (tx: Transaction) => heldBy.get(tx) ?? (heldBy.set(tx, new Map()).get(tx) as Held)

/**
 * A session under its row lock: the only way to change it, its tasks or its messages. Changes gather in memory and
 * are written with their events just before the commit, when the session's next task is also admitted.
 */
export class LockedSession {
  /** The user on whose behalf it is changed, if any. */
  actorId: string | undefined
  private readonly events: SessionEvent[] = []
  private readonly messages: Message[] = []
  private sessionChanges: Partial<Session> = {}
  private readonly taskChanges = new Map<TaskState, Partial<Task>>()
  private readonly newTasks = new Set<Task>()
  private readonly audienceBefore
  private erased = false
  private eventsWritten = 0
  private flushDue = false

  private constructor(
    readonly core: SessionCore,
    readonly tx: Transaction,
    readonly state: SessionState,
    /** In the order that they run. */
    readonly unfinished: TaskState[],
    readonly now: Date,
    private newRow?: Session,
  ) {
    this.audienceBefore = audienceOf(state)
    this.flushBeforeCommit()
    tx.afterCommit(() => this.erased || core.feed.publish(this.id, this.events))
  }

  /** A transaction takes several sessions in the order of their ids, and a parent's before its child's. */
  static lock(core: SessionCore, tx: Transaction, id: string): Promise<LockedSession | undefined> {
    const session = held(tx).get(id) ?? LockedSession.read(core, tx, id)
    held(tx).set(id, session)
    return session.then((locked) => locked?.flushBeforeCommit())
  }

  private static async read(core: SessionCore, tx: Transaction, id: string): Promise<LockedSession | undefined> {
    // Two statements, because one would read the tasks as they were before its wait for the lock.
    const [state, unfinished] = await Promise.all([tx.first(lockSessionRow(id)), tx.all(selectUnfinishedTasks(id))])
    return state && new LockedSession(core, tx, state, unfinished, state.now)
  }

  static create(core: SessionCore, tx: Transaction, row: Session, agent: Omit<SessionState, keyof Session>) {
    const session = new LockedSession(core, tx, { ...row, ...agent }, [], row.createdAt, row)
    held(tx).set(row.id, Promise.resolve(session))
    return session
  }

  get id(): string {
    return this.state.id
  }

  /** The task that holds the session, or is next to. */
  get head(): TaskState | undefined {
    return this.unfinished[0]
  }

  change(changes: Partial<Session>): void {
    Object.assign(this.state, changes)
    Object.assign(this.sessionChanges, changes)
  }

  append<Type extends EventType>(taskId: string | null, type: Type, data: EventData[Type]): number {
    const sequence = this.state.lastSequence + 1
    this.change({ lastSequence: sequence, updatedAt: this.now })
    this.events.push({ sessionId: this.id, sequence, createdAt: this.now, taskId, type, data } as SessionEvent)
    return sequence
  }

  addMessage<Kind extends MessageKind>(
    taskId: string | null,
    kind: Kind,
    body: MessageBodies[Kind],
    { id = newId('message'), status = null, awaiting = null, clientId = null }: MessageExtras = {},
  ): Message<Kind> {
    const sequence = this.append(taskId, 'MessageAdded', { messageId: id })
    const call = { status, awaiting, approved: null, repeatable: null, resultId: null }
    const message = {
      id,
      sessionId: this.id,
      taskId,
      sequence,
      kind,
      body,
      removed: false,
      clientId,
      ...call,
      createdAt: this.now,
    }
    this.messages.push(message as Message)
    this.announceApproval(id, null, awaiting)
    return message as Message<Kind>
  }

  changeCall(
    call: Message<'TOOL_USE'>,
    changes: Partial<Omit<Message, 'id' | 'sessionId' | 'taskId' | 'sequence' | 'kind' | 'body'>>,
  ) {
    if (changes.awaiting !== undefined) this.announceApproval(call.id, call.awaiting, changes.awaiting)
    Object.assign(call, changes)
    if (!this.messages.includes(call)) this.tx.update('messages', call.id, changes)
  }

  /** Sends the messages added so far, for a statement that has to see them. */
  writeMessages(): void {
    for (const messages of chunks(this.messages.splice(0), messagesPerInsert)) {
      if (messages.length === 1) this.tx.insert('messages', messages[0] as Message)
      else this.tx.write(query.insertInto('messages').values(messages))
    }
  }

  /** The same for events. */
  writeEvents(): void {
    insertEvents(this.tx, this.events.slice(this.eventsWritten))
    this.eventsWritten = this.events.length
  }

  addTask(task: Task): void {
    task.queuedSequence = this.append(task.id, 'TaskQueued', {})
    this.unfinished.push(task)
    this.newTasks.add(task)
  }

  /** The only way to change a task's status. */
  move(task: TaskState, name: TransitionName, changes: TaskChanges = {}): void {
    this.changeTask(task, { ...transition(task, name, this.now), ...changes })
  }

  changeTask(task: TaskState, changes: TaskChanges): void {
    const stamped = { ...changes, updatedAt: this.now }
    Object.assign(task, stamped)
    if (!this.newTasks.has(task as Task)) this.taskChanges.set(task, { ...this.taskChanges.get(task), ...stamped })
    if (changes.completedAt) this.unfinished.splice(this.unfinished.indexOf(task), 1)
  }

  /** The caller deletes the rows. Nothing gathered here is written, but freed slots are still filled. */
  markErased(): void {
    this.erased = true
  }

  /** A transaction that opens the run which it has just dispatched comes back to the session after its first flush. */
  private flushBeforeCommit(): this {
    if (!this.flushDue) this.tx.beforeCommit(() => this.flush())
    this.flushDue = true
    return this
  }

  private flush(): void {
    const { tx, core, state } = this
    if (!this.erased) {
      this.advance()
      this.writeRows()
      this.writeEvents()
    }
    this.announce()
    const mayMakeRoom = (task: TaskState) =>
      task.ready || (task.takesSlot && !['DISPATCHED', 'RUNNING'].includes(task.status))
    if ([...this.taskChanges.keys(), ...this.newTasks].some(mayMakeRoom)) admitBeforeCommit(core, tx, state.agentId)
    this.taskChanges.clear()
    this.newTasks.clear()
    this.sessionChanges = {}
    this.newRow = undefined
    this.flushDue = false
  }

  /** A chat turn of a CLOUD agent that is not paused needs no slot, so it starts without the agent's lock. Nor does an eval's task, which no pause holds. */
  private advance(): void {
    const { head } = this
    if (head?.status !== 'QUEUED' || head.ready) return
    const isEval = head.source === 'EVAL'
    if (!isEval && (head.takesSlot || this.state.agentPaused || this.state.agentRuntimeId)) {
      this.changeTask(head, { ready: true })
      return
    }
    const jobId = randomUUID()
    this.move(head, 'dispatch', { jobId })
    sendRunJob(
      this.core,
      this.tx,
      { ...head, workspaceId: this.state.workspaceId, sessionId: this.id, jobId },
      !isEval && this.newTasks.has(head as Task),
    )
  }

  private writeRows(): void {
    const { tx, newRow, sessionChanges } = this
    if (newRow) {
      tx.insert('sessions', storable(Object.assign(newRow, sessionChanges)))
    } else if (Object.keys(sessionChanges).length > 0) {
      tx.update('sessions', this.id, storable(sessionChanges))
    }
    for (const [{ id }, changes] of this.taskChanges) tx.update('tasks', id, changes)
    for (const task of this.newTasks) tx.insert('tasks', task)
    this.writeMessages()
  }

  private announceApproval(id: string, was: Message['awaiting'], is: Message['awaiting']): void {
    if ((was === 'APPROVAL') === (is === 'APPROVAL')) return
    const ended = is !== 'APPROVAL' && ({ action: 'DELETED', before: this.audienceBefore } as const)
    this.tx.signal(changed, {
      workspaceId: this.state.workspaceId,
      type: 'APPROVAL_REQUEST',
      action: 'CREATED',
      id,
      ...ended,
    })
  }

  private announce(): void {
    const { workspaceId, agentId, keptFor } = this.state
    const unlisted = keptFor ? true : undefined
    const signal = (type: Change['type'], action: Change['action'], id: string, before?: Change['before']) =>
      this.tx.signal(changed, { workspaceId, type, action, id, actorId: this.actorId, agentId, before, unlisted })
    if (this.erased) {
      signal('SESSION', 'DELETED', this.id, this.audienceBefore)
      for (const { id } of this.taskChanges.keys()) signal('TASK', 'DELETED', id, this.audienceBefore)
      return
    }
    const before = this.state.visibility === this.audienceBefore.visibility ? undefined : this.audienceBefore
    if (this.newRow) signal('SESSION', 'CREATED', this.id)
    else if (this.sessionChanges.updatedAt) signal('SESSION', 'UPDATED', this.id, before)
    for (const { id } of this.newTasks) signal('TASK', 'CREATED', id)
    for (const [{ id }, changes] of this.taskChanges)
      if (changes.status || 'awaitsInput' in changes) signal('TASK', 'UPDATED', id)
  }
}

function storable<Row extends Partial<Session>>(row: Row) {
  const asText = (value: unknown) => (value == null ? value : JSON.stringify(value))
  return { ...row, projectProfile: asText(row.projectProfile), clientTools: asText(row.clientTools) }
}
