import { lastChars } from '../lib/text.js'
import type { ToolSpec } from '../models/provider.js'
import type { Compaction } from '../sessions/messages/compactions.js'
import type { Message } from '../sessions/messages/tables.js'
import type { Assignment } from '../sessions/runs/open-run.js'
import { type Exchange, type Extra, readExchanges, textOfPart } from './exchanges.js'
import { hiddenImages, type ImageOptions } from './images.js'
import { inOrderHeard } from './order-heard.js'
import type { Speaker } from './preamble.js'
import { buildPreamble, type Preamble } from './preamble.js'
import { withoutRefusedTurns } from './refusals.js'
import { fittedSection, previewLength, section, tagged, totalTokens } from './sections.js'
import type { ContextSection } from './tables.js'
import { estimateTokens, fitTokens } from './tokens.js'

/** Of the room that the preamble leaves. They depend on nothing that grows, so that the prefix holds. */
const resultShare = 0.5
const pageContextShare = 0.25
const knowledgeShare = 0.15

export interface ContextOptions {
  tools: ToolSpec[]
  /** What the model is told of them as a whole. */
  guidance?: string
  /** Offered beside them once a result has been cut. */
  readOn: ToolSpec
  dropTools: boolean
  budget: number
  toolOutputChars: number
  images: ImageOptions
}

/** What of a task's assignment goes into a request. */
export type Setting = Speaker &
  Pick<Assignment, 'history' | 'memories'> & { agent: Pick<Assignment['agent'], 'runtimeConfig'> }

export type CompactionState = Pick<Compaction, 'summary' | 'coversThrough' | 'pinnedMessageId' | 'shortenedThrough'>

export const uncompacted: CompactionState = {
  summary: '',
  coversThrough: 0,
  pinnedMessageId: null,
  shortenedThrough: 0,
}

/** What the model would be given, whether or not it fits. */
export interface ModelContext {
  preamble: Preamble
  summary: string
  exchanges: Exchange[]
  sections: ContextSection[]
  tokens: number
  /** What the preamble leaves of the budget. */
  room: number
  compacted: boolean
  /** What it was built with. */
  compaction: CompactionState
  summaryTokens: number | undefined
}

/** The last `count` messages from a user's message on, and always the whole of the last turn. */
function lastMessages(history: Message[], count: number | undefined): Message[] {
  if (count === undefined || history.length <= count) return history
  const opensTurn = (message: Message) => message.kind === 'USER' && !message.body.steers
  const start = history.findIndex((message, index) => index >= history.length - count && opensTurn(message))
  return history.slice(start < 0 ? Math.max(0, history.findLastIndex(opensTurn)) : start)
}

/** It counts those of all messages, and shows the latest. */
function extraSection(exchanges: Exchange[], kind: Extra['kind']): ContextSection[] {
  const all = exchanges.flatMap(({ extras = [] }) => extras.filter((extra) => extra.kind === kind))
  const tokens = all.reduce((sum, { shown }) => sum + estimateTokens(shown), 0)
  const treatment = all.some(({ whole, shown }) => whole !== shown) ? 'TRUNCATED' : 'KEPT'
  const memoryIds = all.flatMap((extra) => extra.memoryIds ?? [])
  return all
    .slice(-1)
    .map(({ shown }) =>
      kind === 'MEMORY'
        ? { ...section(kind, '', treatment, tokens), memoryIds }
        : section(kind, shown, treatment, tokens),
    )
}

function historySections(exchanges: Exchange[], summarised: boolean, cut: boolean): ContextSection[] {
  const extraSections = (['MEMORY', 'KNOWLEDGE', 'PAGE_CONTEXT'] as const).flatMap((kind) =>
    extraSection(exchanges, kind),
  )
  const textsOf = (some: Exchange[]) =>
    some
      .flatMap(({ said, heard, extras = [] }) => [...said, ...heard.slice(extras.filter(({ shown }) => shown).length)])
      .flatMap((part) => (part.type === 'sealed' ? [] : textOfPart(part)))
  const opening = textsOf(exchanges.slice(0, 20)).map((text) => text.slice(0, 2 * previewLength + 1))
  const closing = textsOf(exchanges.slice(-20)).map((text) => text.slice(-2 * previewLength - 1))
  const truncated = cut || exchanges.some(({ shortened }) => shortened)
  const treatment = summarised ? 'SUMMARIZED' : truncated ? 'TRUNCATED' : 'KEPT'
  const history = section('HISTORY', opening.join('\n'), treatment, totalTokens(exchanges) - totalTokens(extraSections))
  return [{ ...history, ending: lastChars(closing.join('\n'), previewLength) }, ...extraSections]
}

/** `summaryTokens` cuts the summary, for when nothing else is left to give way. */
export function buildContext(
  assignment: Setting,
  compaction: CompactionState,
  options: ContextOptions,
  summaryTokens?: number,
): ModelContext {
  const preamble = buildPreamble(assignment, options.tools, options.budget, options.dropTools, options.guidance)
  const room = options.budget - totalTokens(preamble.sections)
  const { coversThrough, pinnedMessageId, shortenedThrough } = compaction
  const uncovered = assignment.history.filter(({ id, sequence }) => sequence > coversThrough || id === pinnedMessageId)
  const history = withoutRefusedTurns(
    lastMessages(inOrderHeard(uncovered), assignment.agent.runtimeConfig.historyMessages),
  )
  const cut = history.length < uncovered.length
  const exchanges = readExchanges(history, {
    hasTools: preamble.tools.length > 0,
    toolOutputChars: options.toolOutputChars,
    resultTokens: room * resultShare,
    pageContextTokens: room * pageContextShare,
    knowledgeTokens: room * knowledgeShare,
    memories: assignment.memories,
    shortenedThrough,
    hiddenImages: hiddenImages(history, options.images, { tokens: room * resultShare, shortenedThrough }),
  })
  if (exchanges.some(({ pointsOn }) => pointsOn) && !options.tools.includes(options.readOn))
    return buildContext(
      assignment,
      compaction,
      { ...options, tools: [...options.tools, options.readOn] },
      summaryTokens,
    )

  const lead = pinnedMessageId
    ? 'The conversation so far, with the work already done on the message that follows:'
    : 'The conversation so far:'
  const whole = tagged('summary', lead, compaction.summary)
  // What historyMessages leaves out stays out, also as a summary.
  const summary = cut ? '' : fitTokens(whole, summaryTokens ?? Number.POSITIVE_INFINITY)
  const sections = [
    ...preamble.sections,
    ...fittedSection('SUMMARY', whole, summary),
    ...historySections(exchanges, summary !== '', cut),
  ]
  const compacted = coversThrough > 0 || shortenedThrough > 0
  return {
    preamble,
    summary,
    exchanges,
    sections,
    tokens: totalTokens(sections),
    room,
    compacted,
    compaction,
    summaryTokens,
  }
}
