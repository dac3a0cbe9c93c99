import { sql } from 'kysely'
import type { Caller } from '../access/caller.js'
import type { ReadMeter } from '../access/read-meter.js'
import type { Database } from '../db/database.js'
import { readDeltas } from '../events/log.js'
import type { SessionEvent } from '../events/tables.js'
import { found } from '../lib/errors.js'
import { outlastOutage } from '../lib/wait.js'
import type { SessionCore } from '../sessions/core.js'
import type { Following } from '../sessions/follow.js'
import { readMessages } from '../sessions/messages/reads.js'
import type { Message } from '../sessions/messages/tables.js'
import { declineApprovals } from '../sessions/tasks/approvals.js'
import { reachTask } from '../sessions/tasks/reads.js'
import { type Happening, isLast, Narrator } from './happenings.js'

export type TaskView = Awaited<ReturnType<typeof reachTask>>

export interface TurnOptions {
  /** The calls that the reader has been told of. The telling starts with the calls of the last response among them. */
  knownCallIds?: readonly string[]
  /** For a protocol that cannot ask for an approval. */
  declinesApprovals?: boolean
}

const eventsPerBatch = 100

/** Where the answer starts. It takes in what a retry kept of earlier tries, and nothing that was imported. */
function readAnswerSoFar(db: Database, task: TaskView, knownCallIds: readonly string[]) {
  const inSession = sql`from messages where session_id = ${task.sessionId}`
  return db.all(sql<Message>`
    select * ${inSession} and not removed and task_id is not null
      and sequence <= ${task.finishedSequence ?? task.lastSequence}
      and sequence > (select sequence ${inSession} and id = ${task.userMessageId})
      and sequence > (
        select coalesce(max(sequence), 0) ${inSession} and kind = 'ASSISTANT'
          and sequence < (select max(sequence) ${inSession} and not removed and id = any(${knownCallIds}))
      )
    order by sequence`)
}

/** Joins neighbours of one kind, since a draft that is replayed can have thousands of deltas. */
function joined(happenings: Happening[]): Happening[] {
  const result: Happening[] = []
  for (const next of happenings) {
    const last = result.at(-1)
    if (last && 'text' in last && 'text' in next && last.type === next.type && last.responseId === next.responseId)
      last.text += next.text
    else result.push(next)
  }
  return result
}

/** The answer to one message: what is stored of it, without void drafts, and then the rest as it happens. */
export class Turn {
  private readonly narrator: Narrator

  private constructor(
    private readonly core: SessionCore,
    readonly caller: Caller,
    /** As it was when the turn was opened. */
    readonly task: TaskView,
    private readonly options: TurnOptions,
  ) {
    this.narrator = new Narrator(caller)
  }

  static async open(core: SessionCore, caller: Caller, taskId: string, options: TurnOptions = {}): Promise<Turn> {
    return new Turn(core, caller, await reachTask(core.db, caller.actor, taskId), options)
  }

  async soFar(db: Database): Promise<Happening[]> {
    const { task, narrator } = this
    const { sessionId, draftFrom, lastSequence } = task
    // A new turn is spared these reads.
    const isSilent = task.iterations === 0 && draftFrom === null && !task.retryOfId && !task.runtimeId
    if (isSilent && !task.completedAt) return []
    const [messages, deltas] = await Promise.all([
      readAnswerSoFar(db, task, this.options.knownCallIds ?? []),
      draftFrom === null || task.completedAt ? [] : readDeltas(db, sessionId, draftFrom, lastSequence - draftFrom + 1),
    ])
    const draft = deltas.filter(({ taskId, sequence }) => taskId === task.id && sequence <= lastSequence)
    const told = [
      ...messages.flatMap((message) => narrator.message(message)),
      ...joined(draft.map((delta) => narrator.delta(delta))),
    ]
    return task.completedAt ? [...told, narrator.end(task)] : [...told, ...(await this.wait(db, task))]
  }

  /** The caller must end `events`. `batches` ends with them, or after the last happening. The first is `soFar`. */
  follow(): Following & { batches(signal: AbortSignal): AsyncGenerator<Happening[]> } {
    const { id: taskId, workspaceId, agentId, sessionId, lastSequence } = this.task
    const events = this.core.feed.follow(sessionId, { after: lastSequence, taskId })
    return { events, scope: { workspaceId, agentId, sessionId }, batches: (signal) => this.batches(events, signal) }
  }

  private async *batches(events: Following['events'], signal: AbortSignal): AsyncGenerator<Happening[]> {
    let meter: ReadMeter | undefined
    const metered = (read: (db: Database) => Promise<Happening[]>) =>
      outlastOutage(
        () => {
          meter?.release()
          meter = this.caller.openMeter()
          return read(meter.db)
        },
        () => signal.aborted,
      )
    try {
      for (let told = await metered((db) => this.soFar(db)); ; ) {
        yield told
        meter?.release()
        const batch = told.some(isLast) ? [] : await events.nextBatch(eventsPerBatch)
        if (batch.length === 0) return
        told = []
        // Event by event, so that a read which is tried again tells nothing twice.
        for (const event of batch) {
          told.push(...(this.tellAtOnce(event) ?? (await metered((db) => this.tellByReading(db, event)))))
          if (told.some(isLast)) break
        }
        told = joined(told)
      }
    } finally {
      meter?.release()
    }
  }

  private tellAtOnce(event: SessionEvent): Happening[] | undefined {
    if (event.type === 'TextDelta' || event.type === 'ThinkingDelta') return [this.narrator.delta(event)]
    if (event.type === 'DraftDiscarded') return [{ type: 'void', responseId: event.data.messageId }]
    if (event.type === 'ToolCallStarted') return this.narrator.call(event.data.toolUseId)
    if (event.type === 'MessageAdded') return event.data.messageId === this.task.userMessageId ? [] : undefined
    return event.type === 'InputRequested' || event.type === 'TaskFinished' ? undefined : []
  }

  private async tellByReading(db: Database, event: SessionEvent): Promise<Happening[]> {
    const { actor } = this.caller
    if (event.type === 'MessageAdded')
      return this.narrator.message(found((await readMessages(db, actor, [event.data.messageId]))[0], 'Session'))
    const task = await reachTask(db, actor, this.task.id)
    return event.type === 'TaskFinished' ? [this.narrator.end(task)] : this.wait(db, task)
  }

  private async wait(db: Database, task: TaskView): Promise<Happening[]> {
    if (task.status !== 'WAITING') return []
    const { declinesApprovals } = this.options
    if (declinesApprovals) await declineApprovals(this.core, this.caller.actor, task)
    return this.narrator.wait(db, task, declinesApprovals)
  }
}

/** The text of all of an answer's responses, for a protocol that has one text for them. */
export class AnswerText {
  text = ''
  private responseId: string | undefined
  private responseFrom = 0

  /** Gives what this adds at the end. Undefined means that it has taken text back. */
  take(happening: Happening): string | undefined {
    if (happening.type === 'void' && happening.responseId === this.responseId) {
      this.text = this.text.slice(0, this.responseFrom)
      return undefined
    }
    if (happening.type !== 'text') return ''
    const starts = happening.responseId !== this.responseId
    if (starts) [this.responseId, this.responseFrom] = [happening.responseId, this.text.length]
    const added = starts && this.text ? `\n\n${happening.text}` : happening.text
    this.text += added
    return added
  }
}
