import type { Actor } from '../access/actor.js'
import { actorOfToken } from '../access/authenticate.js'
import { query } from '../db/query.js'
import { hasCode, messageOf } from '../lib/errors.js'
import { unlessAborted } from '../lib/wait.js'
import type { ToolUse } from '../sessions/messages/tables.js'
import { type CallOutcome, finishCall, startCall } from '../sessions/messages/tool-calls.js'
import { writePolicyInChain } from '../sessions/tasks/lineage.js'
import type { TaskTools } from '../tools/task-tools.js'
import type { ServerTool, ToolContext } from '../tools/tool.js'
import { type Judge, refuseOrWait, requesterGone } from './await-calls.js'
import type { Work } from './core.js'

const mostCallsAtOnce = 16

async function judgeByCurrentPolicy({ core, run, assignment }: Work, tools: TaskTools): Promise<Judge> {
  const agent = query
    .selectFrom('tasks')
    .innerJoin('agents', 'agents.id', 'tasks.agentId')
    .select(['tools', writePolicyInChain.as('writePolicy')])
    .where('tasks.id', '=', assignment.task.id)
  const policy = await run.patiently(() => core.db.one(agent))
  return (call) => tools.judge(call, policy)
}

/** The first call, and with it its neighbours if they and it are read-only. */
function leadingRunnable(calls: ToolUse[], judge: Judge): { call: ToolUse; tool: ServerTool }[] {
  const group: { call: ToolUse; tool: ServerTool }[] = []
  for (const call of calls.slice(0, mostCallsAtOnce)) {
    const verdict = judge(call)
    if (verdict.do !== 'run' || (group.length > 0 && !verdict.tool.readOnly)) break
    group.push({ call, tool: verdict.tool })
    if (!verdict.tool.readOnly) break
  }
  return group
}

async function execute({ run }: Work, call: ToolUse, tool: ServerTool, context: ToolContext): Promise<CallOutcome> {
  const invoke = () => tool.run(call.body.input, context)
  try {
    run.signal.throwIfAborted()
    // A tool that ignores its signal must not hold the worker.
    const output = await unlessAborted(tool.readOnly ? run.patiently(invoke) : invoke(), run.signal)
    return { ...(typeof output === 'string' ? { text: output } : output), isError: false }
  } catch (error) {
    run.signal.throwIfAborted()
    return { text: messageOf(error), isError: true }
  }
}

/** A write may be tried twice, so each try changes its own copy of the call. */
const finish = ({ run }: Work, call: ToolUse, outcome: CallOutcome) =>
  run.write((session) => finishCall(session, { ...call }, outcome))

/** Undefined if the token that sent the task has ended, or its user has left the workspace. */
async function currentRequester({ core: { db }, assignment: { task } }: Work): Promise<Actor | undefined> {
  try {
    const actor = await actorOfToken(db, task.tokenId)
    await actor.enter(db, task.workspaceId)
    return actor
  } catch (error) {
    if (hasCode(error, 'UNAUTHENTICATED') || hasCode(error, 'NOT_FOUND')) return undefined
    throw error
  }
}

async function runGroup(work: Work, group: { call: ToolUse; tool: ServerTool }[], actor: Actor | undefined) {
  const { core, run, assignment } = work
  if (!actor) {
    for (const { call } of group) await finish(work, call, requesterGone)
    return
  }
  await run.write((session) => {
    for (const { call, tool } of group) startCall(session, { ...call }, tool.readOnly)
  })
  const settled = await Promise.allSettled(
    group.map(async ({ call, tool }) => {
      const context = { core, actor, assignment, toolUseId: call.id, signal: run.signal }
      await finish(work, { ...call, status: 'RUNNING' }, await execute(work, call, tool, context))
    }),
  )
  for (const result of settled) if (result.status === 'rejected') throw result.reason
}

/** Takes the next step with a response's open calls: runs the leading ones, refuses them, or waits for input. */
export async function advanceCalls(work: Work, tools: TaskTools, calls: ToolUse[]): Promise<void> {
  const [judge, actor] = await Promise.all([
    judgeByCurrentPolicy(work, tools),
    work.run.patiently(() => currentRequester(work)),
  ])
  const group = leadingRunnable(calls, judge)
  await (group.length > 0 ? runGroup(work, group, actor) : refuseOrWait(work, judge, actor))
}
