import { insertContextBuild } from '../context/builds.js'
import { leadOf, shortLayout } from '../context/layouts.js'
import { keepRecipe } from '../context/recipe.js'
import { totalTokens } from '../context/sections.js'
import { found, RunwireError } from '../lib/errors.js'
import { asKind } from '../lib/ids.js'
import { outlastOutage } from '../lib/wait.js'
import type { CallRecord, CallStep, Runnable, Sink } from '../loop/loop.js'
import { inputTokensOf } from '../models/provider.js'
import type { LockedSession } from '../sessions/locked-session.js'
import { storeCompaction } from '../sessions/messages/compactions.js'
import { discardDraft, packDraft } from '../sessions/messages/drafts.js'
import { readCrossed, setLeftOut } from '../sessions/messages/history.js'
import { finishCall, isOpen, readOpenCalls, startCall } from '../sessions/messages/tool-calls.js'
import type { TaskState } from '../sessions/session-state.js'
import { startChild } from '../sessions/tasks/delegation.js'
import { finishTask } from '../sessions/tasks/ending.js'
import { endHold } from '../sessions/tasks/outage-hold.js'
import { givingWay } from '../sessions/tasks/steering.js'
import { beginWait } from '../sessions/tasks/waiting.js'
import { delegateInput } from '../tools/delegate.js'
import { assumedPrice, chargeFor } from '../usage/prices.js'
import { insertUsage } from '../usage/records.js'
import { release } from '../usage/reservations.js'
import type { Work } from './core.js'

/** A model call's context build and usage. Storing them twice does no harm. */
async function statementsFor({ core, run, assignment, log }: Work, record: CallRecord) {
  const { task, chargedAbove, capped } = assignment
  const { workspaceId, agentId, sessionId, requesterId: userId, id: taskId } = task
  const { messageId, model, sections, budget, compacted, counted, billed } = record
  const owner = { agentId, sessionId, hasClientTools: Boolean(assignment.session.clientTools?.length) }
  const { recipe, lead, statements, committed } = keepRecipe(
    owner,
    record.recipe,
    record.facts,
    record.quirks,
    record.recipe.turn && leadOf(sections),
  )
  const build = insertContextBuild({
    id: asKind('contextBuild', messageId),
    sessionId,
    taskId,
    iteration: task.iterations + 1,
    model,
    budgetTokens: budget,
    estimatedTokens: totalTokens(sections),
    actualTokens: counted ? inputTokensOf(counted) : null,
    compacted,
    layout: lead
      ? shortLayout(
          sections,
          lead,
          assignment.history.filter(({ sequence }) => sequence >= (recipe.turn?.from ?? 0)),
        )
      : { sections },
    recipe,
  })
  const released = capped ? [release(run.ids.runId)] : []
  if (!billed) return { statements: [...statements, build, ...released], committed }
  const charge = await chargeFor(core.models, model, billed, capped ? assumedPrice : undefined)
  if (charge.assumedUsd !== null)
    log.warn({ model }, "Budgets count this call at an assumed price: set the model's own in the config")
  // An eval's calls are charged to it and to whoever started it, and not to the user whose conversation it replays.
  const payers = task.eval ? { userId: task.eval.starterId, chargedAbove: [task.eval.id] } : { userId, chargedAbove }
  const owners = { workspaceId, agentId, sessionId, taskId, ...payers }
  const { chargedUsd: _charged, ...counts } = billed
  return {
    statements: [
      ...statements,
      build,
      insertUsage({ id: messageId, ...owners, model, ...counts, ...charge }),
      ...released,
    ],
    committed,
  }
}

async function takeStep({ core, assignment, actor }: Work, session: LockedSession, task: TaskState, step: CallStep) {
  const { call, verdict } = step
  if (task.steeredAt && verdict.do !== 'refuse') return finishCall(session, call, givingWay(call))
  if (verdict.do === 'wait')
    return session.changeCall(call, { awaiting: verdict.for, ...(verdict.for === 'APPROVAL' && { approved: null }) })
  if (verdict.do === 'refuse') return finishCall(session, call, { text: verdict.reason, isError: true })
  try {
    const request = {
      ...delegateInput.parse(call.body.input),
      gates: assignment.agent.gates,
      trace: core.tracer?.headersFor(task, call.id),
    }
    await startChild(session, task, call, found(actor, 'Requester'), request)
  } catch (error) {
    if (!(error instanceof RunwireError) || error.code === 'UNAVAILABLE') throw error
    finishCall(session, call, { text: `Not run (${error.code}): ${error.message}`, isError: true })
  }
}

/** Stores a run's output, behind its fence. A write may be tried twice, so each try changes its own copy of a call. */
export function sinkFor(work: Work): Sink {
  const { core, run, assignment, log } = work
  return {
    delta(kind, messageId, text) {
      run.stream.push(kind === 'text' ? 'TextDelta' : 'ThinkingDelta', messageId, text)
      if (work.calledAt !== undefined) core.meter.firstDelta((performance.now() - work.calledAt) / 1000)
      work.calledAt = undefined
    },
    discardDraft: () => run.write((session, task) => discardDraft(session, task, 'The model call broke off.')),
    useFallback: (fallbackModel) =>
      run.write(async (session, task) => {
        await discardDraft(session, task, 'The model call broke off.')
        session.changeTask(task, { fallbackModel })
      }),
    compact: (compaction, sizes) => run.write((session, task) => storeCompaction(session, task.id, compaction, sizes)),
    leaveOut: (ids) => run.write((session) => setLeftOut(session, ids, true)),
    finishCall: ({ call, tool }, outcome) =>
      run.write(async (session) => {
        if (tool.callsBack && !(await isOpen(session, call))) return
        if (outcome) finishCall(session, { ...call }, outcome)
        else session.changeCall({ ...call }, { status: 'PENDING', awaiting: 'CALLBACK' })
      }),

    async startCalls(calls) {
      let started: Runnable[] = []
      await run.write(async (session, task) => {
        started = []
        for (const { call, tool } of calls) {
          if (call.status === 'RUNNING' && !(await isOpen(session, call))) continue
          if (task.steeredAt && call.status === 'PENDING' && !tool.readOnly && !call.approved) {
            finishCall(session, { ...call }, givingWay(call))
          } else {
            startCall(session, { ...call }, tool)
            started.push({ call, tool })
          }
        }
      })
      return started
    },

    // It is no part of the conversation, so it needs no fence.
    async recordCall(record) {
      await statementsFor(work, record)
        .then(({ statements }) =>
          outlastOutage(
            () =>
              core.db.transaction(async (tx) => {
                for (const statement of statements) tx.write(statement)
              }, run.lane),
            () => core.db.closed,
          ),
        )
        .catch((err: unknown) => log.warn({ err }, "A model call's usage was not recorded"))
    },

    async answer({ record, body, calls, end, heardThrough }) {
      const { statements, committed } = await statementsFor(work, record)
      let hasEnded = false
      const store = async (session: LockedSession, task: TaskState) => {
        const crossed = await readCrossed(session, task, heardThrough)
        if (task.steeredAt && !crossed) session.changeTask(task, { steeredAt: null })
        const answer = session.addMessage(task.id, 'ASSISTANT', { ...body, crossed }, { id: record.messageId })
        packDraft(session, record.messageId, body.blocks)
        session.changeTask(task, { iterations: task.iterations + 1 })
        endHold(session, task)
        for (const statement of statements) session.tx.write(statement)
        const added = calls.map(({ id, body, awaiting, refusal }) => ({
          call: session.addMessage(task.id, 'TOOL_USE', body, {
            id,
            status: 'PENDING',
            awaiting: crossed ? null : awaiting,
          }),
          refusal,
        }))
        for (const { call, refusal } of added) if (refusal) finishCall(session, call, { text: refusal, isError: true })
        hasEnded = Boolean(end && !crossed)
        if (end && hasEnded) finishTask(session, task, end, answer)
      }
      await run.write(store, { grouped: true })
      committed()
      assignment.task.heldSince = null
      return hasEnded
    },

    async settleCalls(plan) {
      let waits = false
      await run.write(async (session, task) => {
        const calls = await readOpenCalls(session.tx, [task.id])
        for (const step of plan(calls)) await takeStep(work, session, task, step)
        waits = Boolean(calls.find(({ resultId }) => resultId === null)?.awaiting)
        const awaited = calls.filter(({ awaiting }) => awaiting !== null)
        if (waits) beginWait(session, task, awaited, assignment.agent.inputTimeoutSeconds)
      })
      return waits
    },
  }
}
