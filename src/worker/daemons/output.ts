import { readDeltas } from '../../events/log.js'
import { badInput } from '../../lib/errors.js'
import { newId } from '../../lib/ids.js'
import { keepDraft } from '../../sessions/messages/drafts.js'
import type { StopReason, ToolUse } from '../../sessions/messages/tables.js'
import { finishCall, readOpenCalls, startCall } from '../../sessions/messages/tool-calls.js'
import type { HeldRun } from './held-run.js'
import type { Output } from './report-input.js'
import { recordMessageUsage, withProvider } from './usage.js'

/** Writes what a daemon reports as the events and messages that a worker would have written. */
export class RunOutput {
  private constructor(
    private readonly held: HeldRun,
    private draftId: string | undefined,
    private calls: ToolUse[],
  ) {}

  static async open(held: HeldRun): Promise<RunOutput> {
    const { tx, id, state } = held.session
    const [[first], calls] = await Promise.all([
      state.draftFrom === null ? [] : readDeltas(tx, id, state.draftFrom, 1),
      readOpenCalls(tx, [held.task.id]),
    ])
    return new RunOutput(held, first?.data.messageId, calls)
  }

  /** `place` names the entry, should it be refused. */
  async add({ textDelta, thinkingDelta, messageEnd, toolUse, toolResult }: Output, place: string): Promise<void> {
    const { session, task } = this.held
    if (textDelta) this.addDelta('TextDelta', textDelta)
    if (thinkingDelta) this.addDelta('ThinkingDelta', thinkingDelta)
    if (messageEnd) await this.endMessage(messageEnd)
    if (toolUse || toolResult) await this.closeDraft('TOOL_USE')
    const open = this.calls.find(({ body }) => body.callId === (toolUse ?? toolResult)?.callId)
    if (toolUse) {
      if (open) throw badInput(`${place}.toolUse.callId`, 'names a call that is still open')
      const call = session.addMessage(task.id, 'TOOL_USE', toolUse, { status: 'PENDING' })
      startCall(session, call)
      this.calls.push(call)
    }
    if (toolResult) {
      if (!open) throw badInput(`${place}.toolResult.callId`, 'names no open call of this run')
      finishCall(session, open, {
        text: toolResult.error || toolResult.output || '',
        isError: Boolean(toolResult.error),
      })
      this.calls = this.calls.filter((call) => call !== open)
    }
  }

  addDelta(type: 'TextDelta' | 'ThinkingDelta', text: string): void {
    const { session, task } = this.held
    this.draftId ??= newId('message')
    const sequence = session.append(task.id, type, { messageId: this.draftId, text })
    if (session.state.draftFrom === null) session.change({ draftFrom: sequence })
  }

  /** Gives the id of the message that the open draft became, if there was one. */
  async closeDraft(stopReason: StopReason, model?: string): Promise<string | undefined> {
    const { session, task } = this.held
    const { draftId } = this
    if (!draftId) return undefined
    this.draftId = undefined
    await keepDraft(session, task, stopReason, model)
    session.changeTask(task, { iterations: task.iterations + 1 })
    return draftId
  }

  abandonCalls(): void {
    const text = 'Outcome unknown: the run ended without a result for this call.'
    for (const call of this.calls.splice(0)) finishCall(this.held.session, call, { text, isError: true })
  }

  private async endMessage({ usage, ...end }: NonNullable<Output['messageEnd']>): Promise<void> {
    const { session, task } = this.held
    const [model, stopReason] = [withProvider(end.model), end.stopReason ?? 'END_TURN']
    let id = await this.closeDraft(stopReason, model)
    // A response of calls alone has its message before them. With a call open, that call has already ended the draft.
    if (!id && this.calls.length === 0) {
      id = session.addMessage(task.id, 'ASSISTANT', { model, stopReason, blocks: [] }).id
      session.changeTask(task, { iterations: task.iterations + 1 })
    }
    if (usage) await recordMessageUsage(this.held, id ?? newId('message'), model, usage)
  }
}
