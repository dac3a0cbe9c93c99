import { sql } from 'kysely'
import type { Actor } from '../../access/actor.js'
import { query } from '../../db/query.js'
import { conflict } from '../../lib/errors.js'
import { parseInput } from '../../lib/input.js'
import { firstChars } from '../../lib/text.js'
import type { SessionCore } from '../../sessions/core.js'
import { textOf } from '../../sessions/messages/content.js'
import type { Message } from '../../sessions/messages/tables.js'
import type { TaskStatus } from '../../sessions/tables.js'
import { endTaskEarly, finishTask, timedOut } from '../../sessions/tasks/ending.js'
import { readBudget } from '../../usage/budget.js'
import { changeHeldRun, type HeldRun } from './held-run.js'
import { renewLease } from './leases.js'
import { RunOutput } from './output.js'
import { finishInput, reportInput } from './report-input.js'
import { recordRunTotal } from './usage.js'

const longestError = 10_000

function rememberPlace({ session, runtimeId }: HeldRun, agentSessionId: string | null, workDir: string | null): void {
  session.tx.write(sql`
    insert into daemon_sessions as prior values (${session.id}, ${runtimeId}, ${agentSessionId}, ${workDir})
    on conflict (session_id, runtime_id) do update
    set agent_session_id = coalesce(excluded.agent_session_id, prior.agent_session_id),
      work_dir = coalesce(excluded.work_dir, prior.work_dir)`)
}

async function limitReached({ session, task, timeoutSeconds }: HeldRun, willCallModel: boolean) {
  if (Number(session.now) - Number(task.startedAt ?? session.now) >= timeoutSeconds * 1000)
    return { code: 'TIMED_OUT' as const, message: timedOut(timeoutSeconds) }
  const spent = willCallModel && (await readBudget(session.tx, task.id)).spent
  return spent ? { code: 'BUDGET_EXCEEDED' as const, message: spent } : undefined
}

/** Gives whether the daemon should stop. A batch is applied whole or not at all, and once. */
export async function reportRun(
  core: SessionCore,
  actor: Actor,
  input: { output: readonly unknown[] },
): Promise<boolean> {
  core.limits.reportEntries.check(input.output.length, 'The number of entries in output')
  const { runId, batch, output, agentSessionId = null, workDir = null } = parseInput(reportInput, input)
  const { goesOn } = await changeHeldRun(core, actor, runId, async (held) => {
    const { session, task } = held
    const next = session.state.lastWrite + 1
    if (batch > next) throw conflict(`Batch ${next} of this run has not arrived.`)
    renewLease(session, runId)
    if (batch === next) {
      session.change({ lastWrite: batch })
      if (task.status === 'DISPATCHED') session.move(task, 'start', { startedAt: session.now })
      if (agentSessionId !== null || workDir !== null) rememberPlace(held, agentSessionId, workDir)
      const written = output.length > 0 ? await RunOutput.open(held) : undefined
      for (const [index, entry] of output.entries()) await written?.add(entry, `output[${index}]`)
    }
    // After a tool's result comes another model call, and other tasks may have spent what this one was told is left.
    const failure = await limitReached(held, Boolean(output.at(-1)?.toolResult))
    if (!failure) return
    session.writeMessages()
    await endTaskEarly(session, task, { status: 'FAILED', ...failure })
  })
  return !goesOn
}

async function lastAnswer({ session, task }: HeldRun): Promise<string> {
  session.writeMessages()
  const answers = query
    .selectFrom('messages')
    .selectAll()
    .where('sessionId', '=', session.id)
    .where('kind', '!=', 'TOOL_RESULT')
  const last = (await session.tx.first(answers.orderBy('sequence', 'desc').limit(1))) as Message | undefined
  return last?.kind === 'ASSISTANT' && last.taskId === task.id ? textOf(last.body.blocks) : ''
}

/** The last text that the task wrote, which may have come beside a call. */
async function lastText({ session, task }: HeldRun): Promise<string> {
  session.writeMessages()
  const last = await session.tx.first(sql<Message<'ASSISTANT'>>`
    select body from messages
    where session_id = ${session.id} and task_id = ${task.id} and kind = 'ASSISTANT'
      and body::jsonb @? '$.blocks[*] ? (@.type == "text")'
    order by sequence desc limit 1`)
  return textOf(last?.body.blocks ?? [])
}

/** Closes what is open, and ends the task. */
export async function finishRun(core: SessionCore, actor: Actor, input: object): Promise<TaskStatus> {
  const { runId, result, error, errorCode, stopReason, usage } = parseInput(finishInput, input)
  const { status } = await changeHeldRun(core, actor, runId, async (held) => {
    const { session, task } = held
    if (task.status === 'DISPATCHED') session.move(task, 'start')
    if (usage) await recordRunTotal(held, usage)
    if (error) {
      const message = firstChars(error, longestError)
      return endTaskEarly(session, task, { status: 'FAILED', code: errorCode ?? 'RUNTIME_ERROR', message })
    }
    const written = await RunOutput.open(held)
    // A result that was never streamed must still stand in the conversation.
    if (result && session.state.draftFrom === null && !(await lastAnswer(held))) written.addDelta('TextDelta', result)
    await written.closeDraft(stopReason ?? 'END_TURN')
    written.abandonCalls()
    finishTask(session, task, {
      status: 'COMPLETED',
      stopReason: stopReason ?? 'END_TURN',
      result: result || (await lastText(held)),
    })
  })
  return status
}
