import type { Actor } from '../../access/actor.js'
import { audit } from '../../access/audit.js'
import { authorize } from '../../access/rules.js'
import { query } from '../../db/query.js'
import { badInput } from '../../lib/errors.js'
import type { JsonObject } from '../../lib/json.js'
import type { SessionCore } from '../../sessions/core.js'
import type { LockedSession } from '../../sessions/locked-session.js'
import { userTextOf } from '../../sessions/messages/content.js'
import { fromUser } from '../../sessions/messages/parts.js'
import type { ToolUse, ToolUseStatus } from '../../sessions/messages/tables.js'
import { reachSession, type SessionView } from '../../sessions/session-reads.js'
import { reachAgent, startSession } from '../../sessions/sessions.js'
import { titleOf } from '../../sessions/tasks/queue-task.js'
import { fromThreadBlock, readThread, strictTime, type ThreadMessage } from './document.js'

type Entry<Type> = Extract<ThreadMessage, { type: Type }>

function addSpoken(session: LockedSession, entry: Entry<'user' | 'assistant'>): void {
  const content = entry.content.map(fromThreadBlock)
  const imported = entry as JsonObject
  const createdAt = new Date(strictTime(entry.timestamp))
  if (entry.type === 'assistant') {
    const body = { imported, model: entry.model ?? 'unknown', stopReason: null, blocks: content }
    session.addMessage(null, 'ASSISTANT', body).createdAt = createdAt
    return
  }
  const message = session.addMessage(null, 'USER', { imported, authorId: null, parts: fromUser(content) })
  message.createdAt = createdAt
  const { turnCount, defaultTitle } = session.state
  session.change({
    turnCount: turnCount + 1,
    defaultTitle: defaultTitle ?? (titleOf({ prompt: userTextOf(message) }) || null),
  })
}

function addCall(session: LockedSession, entry: Entry<'tool_use'>): ToolUse {
  const body = { imported: entry as JsonObject, callId: entry.id, toolName: entry.tool_name, input: entry.input }
  return session.addMessage(null, 'TOOL_USE', body, { status: (entry.status ?? 'done').toUpperCase() as ToolUseStatus })
}

/** A result that answers no call is given one, which is never exported. */
function addResult(session: LockedSession, entry: Entry<'tool_result'>, answered: ToolUse | undefined): void {
  const isError = Boolean(entry.error) || (entry.error != null && entry.output == null)
  const unknown = { callId: entry.tool_use_id, toolName: 'unknown', input: {} }
  const call = answered ?? session.addMessage(null, 'TOOL_USE', unknown, { status: isError ? 'ERROR' : 'DONE' })
  const text = [entry.output, entry.error].filter(Boolean).join('\n')
  const body = { imported: entry as JsonObject, toolUseId: call.id, text, isError }
  call.resultId = session.addMessage(null, 'TOOL_RESULT', body).id
}

/** Nothing is written before the commit, so the rows can still be changed in place. */
function addMessages(session: LockedSession, entries: readonly ThreadMessage[]): void {
  const openCalls = new Map<string, ToolUse[]>()
  for (const entry of entries) {
    if (entry.type === 'tool_use') {
      const calls = openCalls.get(entry.id) ?? []
      calls.push(addCall(session, entry))
      openCalls.set(entry.id, calls)
    } else if (entry.type === 'tool_result') {
      addResult(session, entry, openCalls.get(entry.tool_use_id)?.pop())
    } else {
      addSpoken(session, entry)
    }
  }
}

export async function importThread(
  core: SessionCore,
  actor: Actor,
  agentId: string,
  given: unknown,
): Promise<SessionView> {
  const thread = readThread(given, core.limits)
  const id = await core.db.transaction(async (tx) => {
    const [agent, standing] = await reachAgent(tx, actor, agentId)
    authorize(standing, 'converse')
    authorize(standing, 'actAsMember')
    if (agent.runtimeId) throw badInput('agentId', 'is on a LOCAL runtime, which cannot carry a thread on')
    const session = startSession(core, tx, agent, { ownerId: actor.userId })
    session.actorId = actor.userId
    addMessages(session, thread.messages)
    const head = { ...thread, messages: [] } as JsonObject
    tx.write(query.insertInto('importedThreads').values({ sessionId: session.id, head }))
    audit(tx, standing, 'importThread', session.id, { agentId })
    return session.id
  })
  return reachSession(core.db, actor, id)
}
