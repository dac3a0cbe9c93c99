import type { Budget } from '../context/budget.js'
import {
  buildContext,
  type CompactionState,
  type ContextOptions,
  type ModelContext,
  uncompacted,
} from '../context/build-context.js'
import { chooseCut, summaryTokensFor } from '../context/summary.js'
import { estimateTokens } from '../context/tokens.js'
import { RunwireError } from '../lib/errors.js'
import type { Calling, Loop } from './loop.js'
import { summarise } from './summarise.js'

/** Shortening is enough only if it leaves room to grow, since every compaction costs the cached prefix. */
const shortenedShare = 0.75
/** How many times the model's room the messages that await an answer may fill. Older ones are not even summarised. */
const mostUnansweredRooms = 4

export interface FittedContext {
  context: ModelContext
  /** Given if the summary was refused. The gap is stored only once the model has answered, and so is not just down. */
  confirm?(): Promise<void>
}

/** How far this model's own count has lately been above our estimate. */
function countRatio({ assignment: { history }, model }: Calling): number {
  const last = history.findLast((message) => message.kind === 'ASSISTANT' && message.body.model === model.id)
  return Math.min(Math.max((last?.kind === 'ASSISTANT' && last.body.countRatio) || 1, 1), 2)
}

/**
 * Leaves out the unanswered messages at the history's end that cannot be given to the model, or every later turn would
 * load them again. Gives whether there were any, and throws if the task's own is among them.
 */
async function leaveOutUnfit({ assignment, sink }: Loop, { exchanges, room }: ModelContext): Promise<boolean> {
  const unanswered = exchanges.slice(exchanges.findLastIndex(({ message }) => message.kind !== 'USER') + 1)
  let left = room * mostUnansweredRooms
  const unfit = unanswered.toReversed().flatMap(({ message, tokens }) => {
    if (tokens > Math.min(room, left)) return message.id
    left -= tokens
    return []
  })
  if (unfit.length > 0) await sink.leaveOut(unfit)
  assignment.history = assignment.history.filter(({ id }) => !unfit.includes(id))
  const needed = exchanges.findLast(({ message }) => message.kind === 'USER')?.tokens ?? 0
  if (needed <= room) return unfit.length > 0
  throw new RunwireError(
    'LIMIT_EXCEEDED',
    `The message takes about ${needed} tokens, and the model has room for ${room}. ` +
      'Shorten it, choose a larger model, or set contextTokens if the model takes more than Runwire assumes.',
  )
}

/**
 * The context for the next call, within the budget. If it is over, old tool output is shortened first, and old turns
 * are summarised if that is not enough. `refusedTokens` is the size of a request that was just found too long.
 */
export async function fitContext(
  loop: Calling,
  budget: Budget,
  options: ContextOptions,
  refusedTokens?: number,
): Promise<FittedContext> {
  const { sink, assignment } = loop
  const build = (state: CompactionState, summaryTokens?: number) =>
    buildContext(assignment, state, options, summaryTokens)
  const current = assignment.compaction ?? uncompacted
  const before = build(current)
  const allowed = budget.tokens / (budget.learned ? 1 : countRatio(loop))
  if (before.tokens <= allowed && refusedTokens === undefined) return { context: before }
  if (await leaveOutUnfit(loop, before)) return fitContext(loop, budget, options, refusedTokens)

  const { summary, coversThrough, pinnedMessageId } = current
  const shortenedThrough = (before.exchanges.at(-1)?.message.sequence ?? 1) - 1
  let state: CompactionState = { summary, coversThrough, pinnedMessageId, shortenedThrough }
  let context = build(state)
  let refused = false
  if (context.tokens > allowed * shortenedShare) {
    const room = before.room - (budget.tokens - allowed)
    // The cut is chosen with tool output shortened, but the summary is written from all that the model saw.
    const { old, ...cut } = chooseCut(context, room, assignment.history.at(-1)?.sequence ?? 0)
    const fresh = before.exchanges.slice(0, old.length).filter(({ message }) => message.sequence > coversThrough)
    if (fresh.some(({ message }) => message.id !== cut.pinnedMessageId)) {
      const written = await summarise(loop, budget, {
        earlier: summary,
        old: fresh,
        summaryTokens: summaryTokensFor(room),
        allowed,
      })
      state = { ...cut, shortenedThrough, summary: written.summary }
      context = build(state)
      refused = written.refused
    }
  }
  if (context.tokens > budget.tokens)
    context = build(state, estimateTokens(context.summary) - (context.tokens - budget.tokens))

  // A refusal of a request that cannot shrink teaches nothing about the budget.
  const sizes = { tokensBefore: refusedTokens ?? before.tokens, tokensAfter: context.tokens }
  if (sizes.tokensAfter >= sizes.tokensBefore && state.coversThrough === coversThrough) return { context: before }
  const compaction = { ...state, basis: budget.basis, learnedBudget: budget.learned ? budget.tokens : null }
  const store = async () => {
    await sink.compact(compaction, sizes)
    assignment.compaction = compaction
  }
  if (refused) return { context, confirm: store }
  await store()
  return { context }
}
