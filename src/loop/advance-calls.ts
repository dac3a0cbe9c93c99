import type { ToolUse } from '../sessions/messages/tables.js'
import type { Verdict } from '../tools/task-tools.js'
import type { CallStep, Loop, Runnable } from './loop.js'

const mostCallsAtOnce = 16

type Judge = (call: ToolUse) => Verdict

/** The first call, and with it its neighbours if they and it are read-only. */
function leadingRunnable(calls: ToolUse[], judge: Judge): Runnable[] {
  const group: Runnable[] = []
  for (const call of calls.slice(0, mostCallsAtOnce)) {
    const verdict = judge(call)
    if (verdict.do !== 'run' || (group.length > 0 && !verdict.tool.readOnly)) break
    group.push({ call, tool: verdict.tool })
    if (!verdict.tool.readOnly) break
  }
  return group
}

/** What to do now with calls that do not run here. A call's turn comes once none before it is still to run here. */
function planCalls(calls: ToolUse[], judge: Judge): CallStep[] {
  let inTurn = true
  return calls.flatMap((call) => {
    const verdict = judge(call)
    if (verdict.do === 'run' || (verdict.do === 'wait' && verdict.for === 'APPROVAL')) inTurn = false
    return verdict.do !== 'run' && (verdict.do === 'wait' ? !call.awaiting : inTurn) ? { call, verdict } : []
  })
}

/** Takes the next step with a response's open calls: runs the leading ones, or refuses them. Gives true if it waits. */
export async function advanceCalls({ assignment, tools, sink }: Loop, calls: ToolUse[]): Promise<boolean> {
  assignment.agent = await tools.authorize()
  const known = await tools.list()
  const judge: Judge = (call) => known.judge(call, assignment.agent)
  const group = leadingRunnable(calls, judge)
  if (group.length === 0) return sink.settleCalls((open) => planCalls(open, judge))

  const settled = await Promise.allSettled(
    (await sink.startCalls(group)).map(async ({ call, tool }) => {
      const started = { ...call, status: 'RUNNING', repeatable: tool.readOnly } as const
      await sink.finishCall({ call: started, tool }, await tools.run(call, tool))
    }),
  )
  for (const result of settled) if (result.status === 'rejected') throw result.reason
  return false
}
