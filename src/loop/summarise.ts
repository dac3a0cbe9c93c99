import type { Budget } from '../context/budget.js'
import type { Exchange } from '../context/exchanges.js'
import { piecesOf, summaryRequest } from '../context/summary.js'
import { fitTokens } from '../context/tokens.js'
import { isBlank } from '../lib/text.js'
import { isUnexplained, ProviderError } from '../models/provider.js'
import { textOf } from '../sessions/messages/content.js'
import { attemptWithRetries } from './attempt.js'
import type { Calling } from './loop.js'

const mostHalvings = 3
const gapNote = '[Some earlier turns could not be summarised, and are left out.]'

interface SummaryJob {
  earlier: string
  old: Exchange[]
  summaryTokens: number
  /** What one request may hold. */
  allowed: number
}

interface Written {
  summary: string
  /** The provider refused a piece for good, so the summary has a gap. */
  refused: boolean
}

/** Once a refusal has shown the window to be too small, so may one in unknown words. */
const mayBeTooLong = (error: ProviderError, { learned }: Budget) =>
  error.remedy === 'shorten' || (learned && isUnexplained(error))

const withGap = (summary: string) => (summary.includes(gapNote) ? summary : `${summary}\n${gapNote}`.trim())

async function addPiece(
  loop: Calling,
  budget: Budget,
  summary: string,
  piece: string,
  summaryTokens: number,
): Promise<string> {
  const { request, sections } = summaryRequest(summary, piece, summaryTokens)
  // The agent's own cap may be too small for a summary, and thinking must not use the room up.
  const { thinking, effort } = budget.settings
  const settings = { thinking: thinking === false ? thinking : undefined, effort: effort && ('low' as const) }
  const answerTokens = Math.max(budget.answerTokens, 2 * summaryTokens)
  const call = {
    request: { ...request, settings, answerTokens },
    sections,
    budget: budget.tokens,
    compacted: false,
    streamed: false,
  }
  const { blocks, stop, record } = await attemptWithRetries(loop, call)
  await loop.sink.recordCall(record)
  const text = textOf(blocks).trim()
  if (isBlank(text) || stop === 'REFUSAL') return withGap(summary)
  return stop === 'MAX_TOKENS' ? `${fitTokens(summary, summaryTokens / 2)}\n${text}`.trim() : text
}

async function addPieces(loop: Calling, budget: Budget, job: SummaryJob, pieceTokens: number): Promise<Written> {
  const written = { summary: fitTokens(job.earlier, job.summaryTokens), refused: false }
  for (const piece of piecesOf(job.old, pieceTokens)) {
    const summary = await addPiece(loop, budget, written.summary, piece, job.summaryTokens).catch((error: unknown) => {
      if (!(error instanceof ProviderError) || error.remedy !== 'none' || error.outage || mayBeTooLong(error, budget))
        throw error
      written.refused = true
      return withGap(written.summary)
    })
    written.summary = fitTokens(summary, job.summaryTokens)
  }
  return written
}

/** Where the model will not or cannot summarise, the summary says so: a history must always be able to shrink. */
export async function summarise(loop: Calling, budget: Budget, job: SummaryJob): Promise<Written> {
  const beyondReserve = Math.max(0, 2 * job.summaryTokens - budget.answerTokens)
  const pieceTokens = (job.allowed - job.summaryTokens - beyondReserve) * 0.8
  for (let halvings = 0; halvings <= mostHalvings; halvings++) {
    try {
      return await addPieces(loop, budget, job, pieceTokens / 2 ** halvings)
    } catch (error) {
      if (!(error instanceof ProviderError) || !mayBeTooLong(error, budget)) throw error
    }
  }
  return { summary: withGap(job.earlier), refused: true }
}
