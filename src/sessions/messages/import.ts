import { badInput } from '../../lib/errors.js'
import type { JsonObject } from '../../lib/json.js'
import { isBlank } from '../../lib/text.js'
import type { LockedSession } from '../locked-session.js'
import { titleOf } from '../tasks/queue-task.js'
import { type Attachment, type FilePart, fromUser } from './parts.js'
import type { Message } from './tables.js'

export interface ToolOutcome {
  text: string
  isError: boolean
}

export interface PastCall {
  id: string
  name: string
  input: JsonObject
  result?: ToolOutcome
}

/** A message of a conversation that was held elsewhere. */
export interface PastMessage {
  /** A system message is stored as the user's, and so is never an instruction. */
  role: 'user' | 'system' | 'assistant'
  text: string
  /** The id that its client gave it. */
  id?: string
  createdAt?: Date
  attachments?: (Attachment | FilePart)[]
  calls?: PastCall[]
}

const noResult: ToolOutcome = { text: 'Outcome unknown: the imported history has no result.', isError: true }

function addCall(session: LockedSession, { id, name, input, result = noResult }: PastCall): Message {
  session.core.limits.toolOutputBytes.checkBytes(result.text, 'an imported tool result')
  session.core.limits.messageBytes.checkBytes(JSON.stringify(input), 'an imported tool call')
  const status = result.isError ? 'ERROR' : 'DONE'
  const call = session.addMessage(null, 'TOOL_USE', { callId: id, toolName: name, input }, { status })
  call.resultId = session.addMessage(null, 'TOOL_RESULT', { toolUseId: call.id, ...result }).id
  return call
}

function addWords(session: LockedSession, { role, text, attachments = [] }: PastMessage): Message[] {
  if (isBlank(text) && attachments.length === 0) return []
  const said = [{ type: 'text' as const, text }]
  if (role === 'assistant')
    return [session.addMessage(null, 'ASSISTANT', { model: 'unknown', stopReason: null, blocks: said })]
  const { turnCount, defaultTitle } = session.state
  const title = role === 'user' && titleOf({ prompt: text })
  session.change({ turnCount: turnCount + 1, defaultTitle: defaultTitle ?? (title || null) })
  return [session.addMessage(null, 'USER', { authorId: null, parts: fromUser([...said, ...attachments]) })]
}

/** Adds messages that belong to no task. Gives the id of the last user message among them. */
export function importMessages(session: LockedSession, messages: readonly PastMessage[]): string | undefined {
  const { limits } = session.core
  if (messages.length > 0 && session.state.agentRuntimeId)
    throw badInput('messages', 'cannot be imported for an agent on a LOCAL runtime')
  const count = messages.reduce((sum, { calls = [] }) => sum + 1 + 2 * calls.length, 0)
  limits.threadMessages.check(count, 'The number of imported messages')
  let lastAsked: string | undefined
  for (const message of messages) {
    limits.messageBytes.checkBytes(message.text, 'an imported message')
    const [first] = [...addWords(session, message), ...(message.calls ?? []).map((call) => addCall(session, call))]
    if (!first) continue
    // Nothing is written before the commit, so the row can still be changed in place.
    Object.assign(first, { clientId: message.id ?? null, createdAt: message.createdAt ?? first.createdAt })
    if (first.kind === 'USER') lastAsked = first.id
  }
  return lastAsked
}
