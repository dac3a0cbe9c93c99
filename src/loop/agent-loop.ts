import type { Message, ToolUse } from '../sessions/messages/tables.js'
import { heardThrough } from '../sessions/runs/open-run.js'
import { advanceCalls } from './advance-calls.js'
import type { Loop } from './loop.js'
import { respond } from './respond.js'

/**
 * Does the next thing that the stored messages call for, until the task ends or waits. They are its only checkpoint,
 * so it cannot tell a first start from a resume or a recovery.
 */
export async function runAgentLoop(loop: Loop): Promise<void> {
  const { assignment } = loop
  const isOpenCall = (message: Message): message is ToolUse =>
    message.kind === 'TOOL_USE' && message.taskId === assignment.task.id && message.resultId === null
  for (;;) {
    loop.signal.throwIfAborted()
    const calls = assignment.history.filter(isOpenCall)
    const isOver = await (calls.length > 0 ? advanceCalls(loop, calls) : respond(loop))
    if (isOver) return

    // Only open calls change, so what stands before the first of them need not be read again.
    const from = calls[0]?.sequence ?? heardThrough(assignment) + 1
    assignment.history = [...assignment.history.filter(({ sequence }) => sequence < from), ...(await loop.inbox(from))]
  }
}
