import { createHash } from 'node:crypto'
import type { AssistantPart, Turn, UserPart } from '../models/provider.js'
import { type Exchange, textPart } from './exchanges.js'

export interface RepairOptions {
  /** All that stands before the history in the request, as one text: model, settings, system prompt and tools. */
  preamble: string
  /** Stands for the exchanges before these. */
  summary: string
  /** Leaves out every sealed block. */
  unseal: boolean
}

/** Lays out turns whose roles alternate, and hashes what it has laid out so far. */
class Transcript {
  readonly turns: Turn[] = []
  private readonly hash = createHash('sha256')

  constructor(preamble: string) {
    this.hash.update(preamble)
  }

  add(role: Turn['role'], parts: (AssistantPart | UserPart)[]): void {
    if (parts.length === 0) return
    // An imported thread may start with the assistant, which a request may not.
    if (role === 'assistant' && this.turns.length === 0) this.add('user', textPart('[The conversation begins.]'))
    for (const part of parts) this.hash.update(role + JSON.stringify(part))
    const last = this.turns.at(-1)
    if (last?.role === role) (last.parts as typeof parts).push(...parts)
    else this.turns.push({ role, parts: [...parts] } as Turn)
  }

  digest(): string {
    return this.hash.copy().digest('base64url')
  }
}

const isSealed = (part: AssistantPart | undefined) => part?.type === 'sealed'

/**
 * Makes turns that any provider accepts, and gives the hash of the whole request, to be stored with its response. A
 * sealed block is kept only behind the very prefix that it answered, so no change of settings, tools, model or
 * history has to remember to drop thinking.
 */
export function repair(exchanges: readonly Exchange[], options: RepairOptions): { turns: Turn[]; prefix: string } {
  const transcript = new Transcript(options.preamble)
  transcript.add('user', textPart(options.summary))
  const lastUnsealing = exchanges.findLastIndex(
    ({ message }) => message.kind === 'ASSISTANT' && message.body.unsealsEarlier,
  )
  exchanges.forEach(({ message, said, heard }, index) => {
    const maySeal = message.kind === 'ASSISTANT' && !options.unseal && index >= lastUnsealing && said.some(isSealed)
    const keepsSeals = maySeal && message.body.prefix === transcript.digest()
    const parts = said.filter((part) => keepsSeals || !isSealed(part))
    // A turn may not end in thinking, as one that was cut off can.
    while (isSealed(parts.at(-1))) parts.pop()
    transcript.add('assistant', parts)
    transcript.add('user', heard)
  })
  return { turns: transcript.turns, prefix: transcript.digest() }
}
