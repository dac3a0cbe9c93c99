import type { Message, ToolUse } from '../db/tables/messages.js'
import { firstChars, isBlank } from '../lib/text.js'
import type { AssistantPart, UserPart } from '../models/provider.js'
import { tagged } from './sections.js'
import { estimateTokens, fitTokens } from './tokens.js'

/** What an old result is shortened to. */
const shortenedTokens = 100
/** For roles, ids and the like. */
const tokensPerPart = 8
const legalName = /^[\w-]{1,64}$/

export interface ExchangeOptions {
  /** Without tools, providers refuse calls and results, so they are retold as text. */
  hasTools: boolean
  toolOutputChars: number
  /** For the results of one response together. */
  resultTokens: number
  pageContextTokens: number
  /** Results up to this sequence are shortened. */
  shortenedThrough: number
}

/** A user's message, or a response with the results of its calls: the smallest piece that history is cut into. */
export interface Exchange {
  message: Message<'USER' | 'ASSISTANT'>
  said: AssistantPart[]
  /** What the model hears next. */
  heard: UserPart[]
  tokens: number
  /** A part of `heard`. */
  pageContext?: { whole: string; shown: string }
  /** Some of its tool output is not shown. */
  shortened: boolean
}

export const textPart = (text: string) => (isBlank(text) ? [] : [{ type: 'text' as const, text }])

export function textOfPart(part: AssistantPart | UserPart): string {
  if (part.type === 'call') return `${part.name} ${JSON.stringify(part.input)}`
  return part.type === 'sealed' ? JSON.stringify(part.sealed) : part.text
}

function measured(exchange: Omit<Exchange, 'tokens'>): Exchange {
  const parts = [...exchange.said, ...exchange.heard]
  return { ...exchange, tokens: parts.reduce((sum, part) => sum + estimateTokens(textOfPart(part)) + tokensPerPart, 0) }
}

function userExchange(message: Message<'USER'>, options: ExchangeOptions): Exchange {
  const { pageContext = '', text, outputSchema } = message.body
  const wrap = (context: string) =>
    tagged('page_context', 'What the user is looking at:', isBlank(context) ? '' : context)
  const context = { whole: wrap(pageContext), shown: wrap(fitTokens(pageContext, options.pageContextTokens)) }
  const formatLead = 'Your final answer must be JSON that fits this JSON Schema, with nothing before or after it.'
  const format = outputSchema ? tagged('output_schema', formatLead, JSON.stringify(outputSchema)) : ''
  const heard = [context.shown, format, text].flatMap(textPart)
  return measured({ message, said: [], heard, pageContext: context.whole ? context : undefined, shortened: false })
}

/** Reads stored messages as parts that any provider accepts. A message reads the same whatever follows it. */
export function readExchanges(history: readonly Message[], options: ExchangeOptions): Exchange[] {
  const byId = new Map(history.map((message) => [message.id, message]))
  const usedCallIds = new Set<string>()

  function outputOf(call: ToolUse, tokens: number): { text: string; isError: boolean; shortened: boolean } {
    const result = byId.get(call.resultId ?? '')
    if (result?.kind !== 'TOOL_RESULT')
      return { text: 'Outcome unknown: this call has no result.', isError: true, shortened: false }
    const { text: whole, isError } = result.body
    const start = firstChars(whole, options.toolOutputChars)
    const bounded =
      start.length === whole.length ? whole : `${start}\n[Cut after ${options.toolOutputChars} characters.]`
    const text = fitTokens(
      bounded,
      result.sequence <= options.shortenedThrough ? shortenedTokens : Math.max(tokens, shortenedTokens),
    )
    return { text: isBlank(text) ? '(no output)' : text, isError, shortened: text !== whole }
  }

  function responseExchange(message: Message<'ASSISTANT'>): Exchange {
    const { blocks, outputFault } = message.body
    const resultTokens = options.resultTokens / blocks.filter(({ type }) => type === 'call').length
    const exchange: Omit<Exchange, 'tokens'> = { message, said: [], heard: [], shortened: false }
    for (const block of blocks) {
      const call = block.type === 'call' ? byId.get(block.toolUseId) : undefined
      if (block.type === 'text') exchange.said.push(...textPart(block.text))
      if ('sealed' in block && block.sealed) exchange.said.push({ type: 'sealed', sealed: block.sealed })
      if (call?.kind !== 'TOOL_USE') continue

      const { callId, toolName, input } = call.body
      const { text, isError, shortened } = outputOf(call, resultTokens)
      const name = legalName.test(toolName) ? toolName : toolName.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed'
      exchange.shortened ||= shortened
      if (options.hasTools) {
        const id = legalName.test(callId) && callId.length <= 40 && !usedCallIds.has(callId) ? callId : call.id
        usedCallIds.add(id)
        exchange.said.push({ type: 'call', id, name, input })
        exchange.heard.push({ type: 'result', callId: id, text, isError })
      } else {
        exchange.said.push({ type: 'text', text: `[Called ${name} with ${JSON.stringify(input)}]` })
        exchange.heard.push({ type: 'text', text: `[${name} ${isError ? 'failed' : 'answered'}]\n${text}` })
      }
    }
    if (outputFault)
      exchange.heard.push({
        type: 'text',
        text: `That answer does not fit the schema: ${outputFault}\nAnswer again, with the JSON alone.`,
      })
    return measured(exchange)
  }

  return history.flatMap((message) => {
    if (message.kind === 'USER') return userExchange(message, options)
    return message.kind === 'ASSISTANT' ? responseExchange(message) : []
  })
}
