import { z } from 'zod'
import type { Entry, SentFile } from '../chats/match-history.js'
import type { PastCall } from '../sessions/messages/import.js'
import { argumentsIn } from './chat-requests.js'

// OpenAI's API and AG-UI share one form of history, in which a call's result is a message of its own.

export const functionCall = z
  .object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) })
  .transform(({ id, function: called }): PastCall => ({ id, name: called.name, input: argumentsIn(called.arguments) }))

export type Content = ({ text: string } | { file: SentFile })[]

export type FlatMessage = { id?: string; content: Content } & (
  | { role: 'system' | 'developer' | 'user' | 'assistant'; calls?: PastCall[] }
  | { role: 'tool'; callId: string; error?: string }
)

/** A message's content is its text, or a list of parts. */
export const contentOf = (part: z.ZodType<Content[number]>) =>
  z.preprocess((given) => (typeof given === 'string' ? [{ type: 'text', text: given }] : (given ?? [])), z.array(part))

const textOf = (content: Content) => content.flatMap((part) => ('text' in part ? part.text : [])).join('\n')

/** Puts each result with its call. */
export function entriesOf(messages: readonly FlatMessage[]): Entry[] {
  const calls = new Map<string, PastCall>()
  return messages.flatMap((message): Entry[] => {
    const { id, content } = message
    if (message.role === 'tool') {
      const call = calls.get(message.callId)
      if (call) call.result = { text: message.error || textOf(content), isError: Boolean(message.error) }
      return []
    }
    const role = message.role === 'developer' ? 'system' : message.role
    const own = role === 'assistant' ? message.calls : undefined
    for (const call of own ?? []) calls.set(call.id, call)
    const files = content.flatMap((part) => ('file' in part ? part.file : []))
    return [{ id, role, text: textOf(content), files, calls: own }]
  })
}

/** The calls of the last answer in a history. */
export function latestCalls(history: readonly Entry[]): PastCall[] {
  const last = history.findLastIndex(({ role }) => role === 'assistant')
  const first = history.findLastIndex(({ role }, index) => index < last && role !== 'assistant')
  return history.slice(first + 1, last + 1).flatMap(({ calls = [] }) => calls)
}
