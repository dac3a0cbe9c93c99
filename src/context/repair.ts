import { createHash } from 'node:crypto'
import type { Message, ToolUse } from '../db/tables/messages.js'
import { firstChars, isBlank } from '../lib/text.js'
import type { AssistantPart, Turn, UserPart } from '../models/provider.js'

export interface RepairOptions {
  /** All that stands before the history in the request, as one text: model, settings, system prompt and tools. */
  preamble: string
  /** Without tools, providers refuse calls and results, so they are retold as text. */
  hasTools: boolean
  toolOutputChars: number
  /** Leaves out every sealed block. */
  unseal: boolean
}

export interface RepairedHistory {
  turns: Turn[]
  /** The hash of the request up to its end, to be stored with the response. */
  prefix: string
}

const legalName = /^[\w-]{1,64}$/

/** Lays out turns whose roles alternate, and hashes what it has laid out so far. */
class Transcript {
  readonly turns: Turn[] = []
  private readonly hash = createHash('sha256')

  constructor(preamble: string) {
    this.hash.update(preamble)
  }

  add(turn: Turn): void {
    if (turn.parts.length === 0) return
    for (const part of turn.parts) this.hash.update(turn.role + JSON.stringify(part))
    const last = this.turns.at(-1)
    if (last?.role === turn.role) (last.parts as Turn['parts'][number][]).push(...turn.parts)
    else this.turns.push(turn)
  }

  digest(): string {
    return this.hash.copy().digest('base64url')
  }
}

const textPart = (text: string) => (isBlank(text) ? [] : [{ type: 'text' as const, text }])

function userParts({ body }: Message<'USER'>): UserPart[] {
  const { pageContext = '', text } = body
  const context = `<page_context>\nWhat the user is looking at:\n${pageContext}\n</page_context>`
  return [...(isBlank(pageContext) ? [] : textPart(context)), ...textPart(text)]
}

function shownOutput(result: Message<'TOOL_RESULT'> | undefined, mostChars: number): string {
  if (!result) return 'Outcome unknown: this call has no result.'
  const { text } = result.body
  if (isBlank(text)) return '(no output)'
  const shown = firstChars(text, mostChars)
  return shown.length === text.length ? text : `${shown}\n[Cut after ${mostChars} characters.]`
}

/**
 * Makes any stored history valid for any provider. The result for a history extends the result for its start, which
 * prompt caching and signed thinking both need. A sealed block is kept only behind the very prefix that it answered.
 */
export function repairHistory(history: readonly Message[], options: RepairOptions): RepairedHistory {
  const byId = new Map(history.map((message) => [message.id, message]))
  const sealedFrom = history.findLast((message) => message.kind === 'ASSISTANT' && message.body.unsealsEarlier)
  const transcript = new Transcript(options.preamble)
  const usedCallIds = new Set<string>()

  function exchange(call: ToolUse): [AssistantPart, UserPart] {
    const { callId, toolName, input } = call.body
    const result = byId.get(call.resultId ?? '') as Message<'TOOL_RESULT'> | undefined
    const text = shownOutput(result, options.toolOutputChars)
    const isError = result?.body.isError ?? true
    const name = legalName.test(toolName) ? toolName : toolName.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed'
    if (!options.hasTools) {
      return [
        { type: 'text', text: `[Called ${name} with ${JSON.stringify(input)}]` },
        { type: 'text', text: `[${name} ${isError ? 'failed' : 'answered'}]\n${text}` },
      ]
    }
    const id = legalName.test(callId) && callId.length <= 40 && !usedCallIds.has(callId) ? callId : call.id
    usedCallIds.add(id)
    return [
      { type: 'call', id, name, input },
      { type: 'result', callId: id, text, isError },
    ]
  }

  function addResponse({ body, sequence }: Message<'ASSISTANT'>): void {
    const maySeal =
      !options.unseal && sequence >= (sealedFrom?.sequence ?? 0) && body.blocks.some((block) => 'sealed' in block)
    const keepsSeals = maySeal && body.prefix === transcript.digest()
    const parts: AssistantPart[] = []
    const results: UserPart[] = []
    for (const block of body.blocks) {
      if (block.type === 'text') {
        parts.push(...textPart(block.text))
      } else if (block.type === 'call') {
        const call = byId.get(block.toolUseId)
        if (call?.kind !== 'TOOL_USE') continue
        const [asked, answered] = exchange(call)
        parts.push(asked)
        results.push(answered)
      } else if (keepsSeals && block.sealed) {
        parts.push({ type: 'sealed', sealed: block.sealed })
      }
    }
    // A turn may not end in thinking, as one that was cut off can.
    while (parts.at(-1)?.type === 'sealed') parts.pop()
    transcript.add({ role: 'assistant', parts })
    transcript.add({ role: 'user', parts: results })
  }

  for (const message of history) {
    if (message.kind === 'USER') transcript.add({ role: 'user', parts: userParts(message) })
    if (message.kind === 'ASSISTANT') addResponse(message)
  }
  return { turns: transcript.turns, prefix: transcript.digest() }
}
