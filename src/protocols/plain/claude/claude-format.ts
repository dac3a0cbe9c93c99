import type { SessionEvent } from '../../../events/tables.js'
import type { Message, ToolUse } from '../../../sessions/messages/tables.js'
import type { Task } from '../../../sessions/tables.js'
import { noUsage, perCount, type UsageTotal } from '../../../usage/records.js'
import { callsOf, type EventObjects } from '../event-objects.js'
import type { Format } from '../format.js'
import { endLines, initLine, type Line, stamp, toolResultLine } from './lines.js'
import { ResponseLines } from './response.js'
import { rewind } from './rewind.js'

/** The task between its `init` and its `done`. */
interface Told {
  id: string
  model: string
  turns: number
  /** Whether the model has spoken since the last tool result. */
  inTurn: boolean
  /** Of its whole responses. */
  usage: UsageTotal
  /** The lines of tasks that ended in the queue meanwhile. Their `done` would pass for this task's. */
  heldBack: Line[]
}

const sum = (a: UsageTotal, b: UsageTotal): UsageTotal => ({
  ...perCount((count) => a[count] + b[count]),
  costUsd: a.costUsd === null || b.costUsd === null ? null : a.costUsd + b.costUsd,
})

/**
 * The log as Claude Code prints a conversation. Lines depend only on the events so far and on what no longer changes,
 * so that every reader gets the same ones, wherever it starts.
 */
export class ClaudeFormat implements Format {
  readonly rewind = rewind
  private task: Told | undefined
  private draft: ResponseLines | undefined
  /** The calls of the latest response, which went out with it. */
  private sentCalls: string[] = []

  looksInto({ type }: SessionEvent): boolean {
    return type === 'RunStarted' || type === 'MessageAdded' || type === 'TaskFinished'
  }

  framesOf(event: SessionEvent, objects: EventObjects): Line[] {
    return this.linesOf(event, objects).map((line, index) => stamp(line, event, index))
  }

  private linesOf({ type, data, taskId }: SessionEvent, objects: EventObjects): Line[] {
    switch (type) {
      case 'RunStarted':
        return this.task ? [] : this.begin(objects.task(taskId))
      case 'TextDelta':
      case 'ThinkingDelta':
        this.draft ??= new ResponseLines(data.messageId, this.task?.model ?? '')
        return this.draft.append({ type: type === 'TextDelta' ? 'text' : 'thinking', text: data.text })
      case 'DraftDiscarded':
        return this.takeDraft()?.discard() ?? []
      case 'MessageAdded':
        return this.added(objects.message(data.messageId), objects)
      case 'TaskFinished':
        return this.end(objects.task(taskId), objects)
      default:
        return []
    }
  }

  private begin(task: Task): Line[] {
    this.task = { id: task.id, model: task.model ?? '', turns: 0, inTurn: false, usage: noUsage, heldBack: [] }
    return [initLine(task)]
  }

  private added(message: Message, objects: EventObjects): Line[] {
    const task = message.taskId === null ? undefined : this.task
    switch (message.kind) {
      case 'USER':
        return []
      case 'ASSISTANT':
        return this.response(message, task, objects)
      case 'TOOL_USE':
        return this.sentCalls.includes(message.id) ? [] : this.loneCall(message, task)
      case 'TOOL_RESULT':
        if (task) task.inTurn = false
        return [toolResultLine(message)]
    }
  }

  private response(message: Message<'ASSISTANT'>, task: Told | undefined, objects: EventObjects): Line[] {
    const { blocks, model, stopReason } = message.body
    // The usage of a call that was cut short is stored after its message, so only some readers would find it.
    const usage = stopReason === 'CANCELLED' || stopReason === 'ERROR' ? null : objects.usage(message)
    if (task) Object.assign(task, { turns: task.turns + 1, inTurn: true, usage: sum(task.usage, usage ?? noUsage) })
    this.sentCalls = callsOf(message)
    const lines = this.takeDraft() ?? new ResponseLines(message.id, model)
    return lines.finish({ blocks, calls: this.sentCalls.map(objects.call), stopReason, usage })
  }

  /** A call that no response names is a message of its own. */
  private loneCall(call: ToolUse, task: Told | undefined): Line[] {
    if (task && !task.inTurn) Object.assign(task, { turns: task.turns + 1, inTurn: true })
    const lines = new ResponseLines(call.id, task?.model ?? '')
    return lines.finish({ blocks: [], calls: [call], stopReason: 'TOOL_USE', usage: null })
  }

  private end(task: Task, objects: EventObjects): Line[] {
    const told = this.task
    const failure = objects.error(task)?.message
    if (told?.id !== task.id) {
      const lines = [initLine(task), ...endLines(task, 0, null, failure)]
      told?.heldBack.push(...lines)
      return told ? [] : lines
    }
    this.task = undefined
    // The total of a task that ended early may still grow.
    const usage = task.status === 'COMPLETED' ? objects.usage(task) : told.usage
    return [...endLines(task, told.turns, usage, failure), ...told.heldBack]
  }

  private takeDraft(): ResponseLines | undefined {
    const { draft } = this
    this.draft = undefined
    return draft
  }
}
