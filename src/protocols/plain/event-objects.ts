import type { Actor } from '../../access/actor.js'
import type { Reader } from '../../access/reader.js'
import type { Executor } from '../../db/executor.js'
import type { EventData, SessionEvent } from '../../events/tables.js'
import { unique } from '../../lib/collections.js'
import { type ErrorCode, found } from '../../lib/errors.js'
import { readMessages } from '../../sessions/messages/reads.js'
import type { Message, ToolUse } from '../../sessions/messages/tables.js'
import { taskErrorFor, toolTextFor } from '../../sessions/redaction.js'
import type { Run, Task } from '../../sessions/tables.js'
import { readRuns, readTasks } from '../../sessions/tasks/reads.js'
import { noUsage, readUsageOfMessages, readUsageOfTasks, type UsageTotal } from '../../usage/records.js'

/** What a batch of events points to, as far as one actor may see it. */
export interface EventObjects {
  task(id: string | null): Task
  run(id: string): Run
  message(id: string): Message
  call(id: string): ToolUse
  /** The ids of the calls that a task waits for. */
  awaited(data: EventData['InputRequested']): string[]
  preview(data: EventData['ToolCallFinished']): string
  /** Of a task or a response. Null for an end user, and for a response that was not counted. */
  usage(owner: Task | Message): UsageTotal | null
  /** An end user gets the meaning of the code, and never a provider's words. */
  error(task: Task): { code: ErrorCode; message: string } | null
}

const pointsToTask = new Set(['TaskQueued', 'RunStarted', 'InputRequested', 'TaskFinished'])

function messagesOf(event: SessionEvent): string[] {
  if (event.type === 'MessageAdded') return [event.data.messageId]
  if (event.type === 'InputRequested') return [...event.data.toolUseIds, ...(event.data.delegatedIds ?? [])]
  return 'toolUseId' in event.data ? [event.data.toolUseId] : []
}

export const callsOf = ({ body }: Message<'ASSISTANT'>) =>
  body.blocks.flatMap((block) => (block.type === 'call' ? [block.toolUseId] : []))

function relativesOf(message: Message): string[] {
  if (message.kind === 'ASSISTANT') return callsOf(message)
  if (message.kind === 'TOOL_RESULT') return [message.body.toolUseId]
  return message.resultId ? [message.resultId] : []
}

/** Takes at most six queries however many the events are, and none for deltas. */
export async function readEventObjects(
  db: Executor,
  actor: Actor,
  events: readonly SessionEvent[],
): Promise<EventObjects> {
  async function read<Row extends { id: string }>(reader: Reader<Row>, ids: string[]): Promise<Map<string, Row>> {
    const rows = ids.length > 0 ? await reader(db, actor, unique(ids)) : []
    return new Map(rows.map((row) => [row.id, row]))
  }

  const taskIds = events.flatMap(({ type, taskId }) => (taskId && pointsToTask.has(type) ? [taskId] : []))
  const runIds = events.flatMap((event) => (event.type === 'RunStarted' ? [event.data.runId] : []))
  const [tasks, runs, messages] = await Promise.all([
    read(readTasks, taskIds),
    read(readRuns, runIds),
    read(readMessages, events.flatMap(messagesOf)),
  ])
  const relativeIds = [...messages.values()].flatMap(relativesOf).filter((id) => !messages.has(id))
  const responseIds = [...messages.values()].flatMap(({ id, kind }) => (kind === 'ASSISTANT' ? [id] : []))
  const { isEndUser } = actor
  const [relatives, taskUsage, responseUsage] = await Promise.all([
    read(readMessages, relativeIds),
    read(readUsageOfTasks, isEndUser ? [] : taskIds),
    read(readUsageOfMessages, isEndUser ? [] : responseIds),
  ])

  // A row is missing only if its session was deleted or hidden a moment ago.
  function message(id: string): Message {
    const row = found(messages.get(id) ?? relatives.get(id), 'Session')
    if (row.kind !== 'TOOL_RESULT') return row
    return { ...row, body: { ...row.body, text: toolTextFor(actor, row.body, row.body.text) } }
  }
  return {
    task: (id) => found(tasks.get(id ?? ''), 'Session'),
    run: (id) => found(runs.get(id), 'Session'),
    message,
    call: (id) => message(id) as ToolUse,
    usage({ id }) {
      if (isEndUser) return null
      return tasks.has(id) ? (taskUsage.get(id) ?? noUsage) : (responseUsage.get(id) ?? null)
    },
    error: (task) => taskErrorFor(actor, task),
    preview: (data) => toolTextFor(actor, data, data.preview),
    awaited: ({ toolUseIds, delegatedIds = [] }) => [...toolUseIds, ...delegatedIds.filter((id) => messages.has(id))],
  }
}
