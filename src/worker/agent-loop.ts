import { readHistoryFrom } from '../sessions/messages/history.js'
import type { Message, ToolUse } from '../sessions/messages/tables.js'
import type { Work } from './core.js'
import { recallKnowledge } from './recall.js'
import { respond } from './respond.js'
import { advanceCalls } from './run-calls.js'

/**
 * Does the next thing that the stored messages call for, until the run ends. They are its only checkpoint, so it
 * cannot tell a first start from a resume or a recovery.
 */
export async function runAgentLoop(work: Work): Promise<void> {
  const { core, run, assignment } = work
  const isOpenCall = (message: Message): message is ToolUse =>
    message.kind === 'TOOL_USE' && message.taskId === assignment.task.id && message.resultId === null
  await recallKnowledge(work)
  for (;;) {
    run.signal.throwIfAborted()
    const calls = assignment.history.filter(isOpenCall)
    const tools = await core.toolbox.forTask(assignment, await core.mcp.toolsFor(assignment, run.signal))
    await (calls.length > 0 ? advanceCalls(work, tools, calls) : respond(work, tools))
    if (run.isOver) return

    // Only open calls change, so what stands before the first of them need not be read again.
    const from =
      calls[0]?.sequence ??
      Math.max(assignment.history.at(-1)?.sequence ?? 0, assignment.compaction?.coversThrough ?? 0) + 1
    const fresh = await run.patiently(() => readHistoryFrom(core.db, assignment.task.sessionId, from))
    assignment.history = [...assignment.history.filter(({ sequence }) => sequence < from), ...fresh]
  }
}
