import { sql } from 'kysely'
import { RunwireError } from '../lib/errors.js'
import type { ModelFacts } from '../models/facts.js'
import type { Prompt } from '../models/provider.js'
import { readBudget, unpriced, whySpent } from '../usage/budget.js'
import { isPriced, mostCostOf } from '../usage/prices.js'
import { reserve, type Wanted } from '../usage/reservations.js'
import type { Work } from './core.js'

/** A background task that has not begun goes back in line, where admission holds it until there is money again. */
export class HeldByBudget extends Error {}

/** Shorter waits are not worth a write. */
const notableWaitMs = 500

/** The wait for other calls does not count towards the task's time, in this run or a later one. */
async function reserveOffTheClock({ core, run, clock }: Work, wanted: Wanted) {
  const patiently = run.patiently.bind(run)
  const began = performance.now()
  clock.stop()
  const caps = await reserve(core.db, wanted, { signal: run.signal, lane: run.lane, patiently }).finally(() =>
    clock.start(),
  )
  const ms = Math.round(performance.now() - began)
  if (ms > notableWaitMs)
    await run.write(({ tx }) =>
      tx.write(sql`update runs set waited_ms = coalesce(waited_ms, 0) + ${ms} where id = ${wanted.runId}`),
    )
  return caps
}

/** Gives the check that comes before each call. Under a cap it reserves the call's cost, and may wait for other calls. */
export function budgetCheck(work: Work) {
  const { core, run, assignment } = work
  const { task, modelByMember } = assignment
  let calls = 0
  return async (model: string, facts: ModelFacts, prompt: Prompt, inputTokens: number) => {
    const isFirst = calls++ === 0
    // A cap may have been set since the run opened.
    if (!assignment.capped && !isFirst)
      assignment.capped = (await run.patiently(() => readBudget(core.db, task.id))).capped
    if (!assignment.capped) return
    const isCapped = prompt.settings.maxTokens !== undefined || core.models.resolve(model).provider.capsAnswers
    const answerTokens = Math.max(prompt.answerTokens, (!isCapped && facts.maxOutputTokens) || 0)
    const usd = await mostCostOf(core.models, model, inputTokens, { ...prompt, answerTokens })
    const { id: taskId, workspaceId, requesterId } = task
    const caps = await reserveOffTheClock(work, { runId: run.ids.runId, taskId, workspaceId, requesterId, usd })
    const monthIsSpent = caps.some(({ payerId, leftUsd }) => payerId === workspaceId && leftUsd <= 0)
    if (monthIsSpent && work.inBackground && isFirst && task.iterations === 0) throw new HeldByBudget()
    const spent = whySpent(caps, task.id)
    if (spent) throw new RunwireError('BUDGET_EXCEEDED', spent)
    assignment.capped = caps.length > 0
    // The cap may have been set after the model was chosen.
    if (assignment.capped && modelByMember && model === assignment.model && !isPriced(facts))
      throw new RunwireError('BUDGET_EXCEEDED', unpriced(model))
  }
}
