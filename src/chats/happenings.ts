import type { Actor } from '../access/actor.js'
import type { Executor } from '../db/executor.js'
import type { SessionEvent } from '../events/tables.js'
import { contentOf } from '../sessions/messages/content.js'
import type { ToolOutcome } from '../sessions/messages/import.js'
import { readMessages } from '../sessions/messages/reads.js'
import type { Message, ToolUse } from '../sessions/messages/tables.js'
import { taskErrorFor, toolTextFor } from '../sessions/redaction.js'
import type { Task } from '../sessions/tables.js'
import { isDecidedBy, readApprovals } from '../sessions/tasks/approvals.js'
import { readAwaited } from '../sessions/tasks/lineage.js'

/** One step of an answer, as far as its reader may see it. Every protocol translates these. */
export type Happening =
  | { type: 'text' | 'thinking'; responseId: string; text: string }
  /** The response is whole. Its text has all been told. */
  | { type: 'response'; response: Message<'ASSISTANT'> }
  /** What was told of this response is void. */
  | { type: 'void'; responseId: string }
  /** The server has taken the call on. Every result follows its call. */
  | { type: 'call'; call: ToolUse }
  | { type: 'result'; call: ToolUse; id: string; result: ToolOutcome }
  /** The task waits for someone else's approval. */
  | { type: 'waits' }
  /** The task waits for the reader's approvals or results. Nothing follows. */
  | { type: 'asks'; calls: ToolUse[] }
  | { type: 'end'; task: Task; error: ReturnType<typeof taskErrorFor> }

export const isLast = ({ type }: Happening) => type === 'asks' || type === 'end'

/**
 * Turns messages and deltas into happenings. A call is told only once it starts, ends or waits: chat UIs run a
 * client's tool as soon as they see it, and send an approval only when no other call seems to be running.
 */
export class Narrator {
  private readonly untold = new Map<string, ToolUse>()
  private readonly open = new Map<string, ToolUse>()
  private draftId: string | undefined

  constructor(private readonly caller: { actor: Actor }) {}

  delta({ type, data }: SessionEvent<'TextDelta' | 'ThinkingDelta'>): Happening {
    this.draftId = data.messageId
    return { type: type === 'TextDelta' ? 'text' : 'thinking', responseId: data.messageId, text: data.text }
  }

  message(message: Message): Happening[] {
    if (message.kind === 'USER') return []
    if (message.kind === 'ASSISTANT') {
      const blocks = message.id === this.draftId ? [] : contentOf(message)
      const words = blocks.flatMap((block): Happening[] =>
        block.type === 'text' || block.type === 'thinking'
          ? [{ type: block.type, responseId: message.id, text: block.text }]
          : [],
      )
      return [...words, { type: 'response', response: message }]
    }
    if (message.kind === 'TOOL_USE') {
      this.open.set(message.id, message)
      this.untold.set(message.id, message)
      return message.status === 'RUNNING' ? this.call(message.id) : []
    }
    const { id, body } = message
    const call = this.open.get(body.toolUseId)
    if (!call) return []
    this.open.delete(call.id)
    const result = { text: toolTextFor(this.caller.actor, body, body.text), isError: body.isError }
    return [...this.call(call.id), { type: 'result', call, id, result }]
  }

  call(id: string): Happening[] {
    const call = this.untold.get(id)
    this.untold.delete(id)
    return call ? [{ type: 'call', call }] : []
  }

  /** For a task that waits. A wait for someone else, such as staff, ends nothing. */
  async wait(db: Executor, task: Task, declinesApprovals = false): Promise<Happening[]> {
    const { actor } = this.caller
    const awaited = await readAwaited(db, task.id)
    // The reader is behind: this wait is for calls that it has yet to reach.
    if (awaited.some(({ id, own }) => own && !this.open.has(id))) return []
    const idsFor = (reason: string) => awaited.flatMap(({ id, awaiting }) => (awaiting === reason ? id : []))
    const approvals = declinesApprovals ? [] : await readApprovals(db, actor, idsFor('APPROVAL'))
    const theirs = (await actor.filter(db, approvals, isDecidedBy)).map(({ id }) => id)
    const asked = (await readMessages(db, actor, [...theirs, ...idsFor('CLIENT_RESULT')])) as ToolUse[]
    const calls = asked.filter(({ awaiting }) => awaiting !== null).sort((a, b) => a.sequence - b.sequence)
    const running = [...idsFor('DELEGATED_TASK'), ...idsFor('CALLBACK')]
    if (calls.length > 0) return [...running.flatMap((id) => this.call(id)), { type: 'asks', calls }]
    const needsPerson = !declinesApprovals && idsFor('APPROVAL').length > 0
    return [...awaited.flatMap(({ id }) => this.call(id)), ...(needsPerson ? [{ type: 'waits' } as const] : [])]
  }

  end(task: Task): Happening {
    return { type: 'end', task, error: taskErrorFor(this.caller.actor, task) }
  }
}
