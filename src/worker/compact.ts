import { type Budget, learnedBudgetOf } from '../context/budget.js'
import {
  buildContext,
  type CompactionState,
  type ContextOptions,
  type ModelContext,
  uncompacted,
} from '../context/build-context.js'
import type { Exchange } from '../context/exchanges.js'
import { chooseCut, piecesOf, summaryRequest, summaryTokensFor } from '../context/summary.js'
import { estimateTokens, fitTokens } from '../context/tokens.js'
import { RunwireError } from '../lib/errors.js'
import { isBlank } from '../lib/text.js'
import { ProviderError } from '../models/provider.js'
import { storeCompaction } from '../sessions/context-records.js'
import { textOf } from '../sessions/messages/reads.js'
import type { Assignment } from '../sessions/runs/open-run.js'
import { attemptWithRetries, storeRecords } from './attempt.js'
import type { Work } from './core.js'

/** Shortening is enough only if it leaves room to grow, since every compaction costs the cached prefix. */
const shortenedShare = 0.75
const mostHalvings = 3
const unsummarised = '[Some earlier turns could not be summarised, and are left out.]'

/** How far this model's own count has lately been above our estimate. */
function countRatio({ history, model }: Assignment): number {
  const last = history.findLast((message) => message.kind === 'ASSISTANT' && message.body.model === model)
  return Math.min(Math.max((last?.kind === 'ASSISTANT' && last.body.countRatio) || 1, 1), 2)
}

async function summarisePieces(work: Work, budget: Budget, earlier: string, pieces: string[], summaryTokens: number) {
  let summary = fitTokens(earlier, summaryTokens)
  for (const piece of pieces) {
    const { request, sections } = summaryRequest(summary, piece, summaryTokens)
    const settings = { maxTokens: budget.settings.maxTokens }
    const call = {
      request: { ...request, settings },
      sections,
      budget: budget.tokens,
      compacted: false,
      streamed: false,
    }
    const { blocks, stop, records } = await attemptWithRetries(work, call)
    await storeRecords(work, records)
    const text = textOf(blocks)
    summary = fitTokens(isBlank(text) || stop === 'REFUSAL' ? withGap(summary) : text.trim(), summaryTokens)
  }
  return summary
}

const withGap = (summary: string) => (summary.endsWith(unsummarised) ? summary : `${summary}\n${unsummarised}`.trim())

/** Where the model will not or cannot summarise, the summary says so: a history must always be able to shrink. */
async function summarise(
  work: Work,
  budget: Budget,
  earlier: string,
  old: Exchange[],
  summaryTokens: number,
): Promise<string> {
  const firstPieceTokens = (budget.tokens / countRatio(work.assignment) - summaryTokens) * 0.8
  for (let halvings = 0; halvings <= mostHalvings; halvings++) {
    try {
      return await summarisePieces(
        work,
        budget,
        earlier,
        piecesOf(old, firstPieceTokens / 2 ** halvings),
        summaryTokens,
      )
    } catch (error) {
      if (!(error instanceof ProviderError) || error.remedy !== 'shorten') throw error
    }
  }
  return withGap(earlier)
}

function checkRequestFits({ exchanges, room }: ModelContext): void {
  const needed = exchanges.findLast(({ message }) => message.kind === 'USER')?.tokens ?? 0
  if (needed <= room) return
  throw new RunwireError(
    'LIMIT_EXCEEDED',
    `The message takes about ${needed} tokens, and the model has room for ${room}. ` +
      'Shorten it, choose a larger model, or set contextTokens if the model takes more than Runwire assumes.',
  )
}

/**
 * The context for the next call, within the budget. If it is over, old tool output is shortened first, and old turns
 * are summarised if that is not enough. `refusal` is given when the provider has just found a request too long.
 */
export async function fitContext(
  work: Work,
  budget: Budget,
  options: ContextOptions,
  refusal?: { tokens: number },
): Promise<ModelContext> {
  const { run, assignment } = work
  const { model, history } = assignment
  const build = (state: CompactionState, summaryTokens?: number) =>
    buildContext(assignment, state, options, summaryTokens)
  const current = assignment.compaction ?? uncompacted
  const before = build(current)
  // A learned budget is in our own estimates already.
  const learned = refusal ? budget.tokens : learnedBudgetOf(assignment)
  const allowed = budget.tokens / (learned ? 1 : countRatio(assignment))
  if (before.tokens <= allowed && !refusal) return before
  checkRequestFits(before)

  const { summary, coversThrough, pinnedMessageId } = current
  const shortenedThrough = (before.exchanges.at(-1)?.message.sequence ?? 1) - 1
  let state: CompactionState = { summary, coversThrough, pinnedMessageId, shortenedThrough }
  let after = build(state)
  if (after.tokens > allowed * shortenedShare) {
    const room = before.room - (budget.tokens - allowed)
    // The cut is chosen with tool output shortened, but the summary is written from all that the model saw.
    const { old, ...cut } = chooseCut(after, room, history.at(-1)?.sequence ?? 0)
    const fresh = before.exchanges.slice(0, old.length).filter(({ message }) => message.sequence > coversThrough)
    if (fresh.some(({ message }) => message.id !== cut.pinnedMessageId)) {
      state = {
        ...cut,
        shortenedThrough,
        summary: await summarise(work, budget, summary, fresh, summaryTokensFor(room)),
      }
      after = build(state)
    }
  }
  if (after.tokens > budget.tokens) after = build(state, estimateTokens(after.summary) - (after.tokens - budget.tokens))
  if (after.tokens === before.tokens && state.coversThrough === coversThrough && !refusal) return before

  const compaction = { ...state, model, learnedBudget: learned }
  const sizes = { tokensBefore: refusal?.tokens ?? before.tokens, tokensAfter: after.tokens }
  await run.write((session, task) => storeCompaction(session, task.id, compaction, sizes))
  assignment.compaction = compaction
  return after
}
