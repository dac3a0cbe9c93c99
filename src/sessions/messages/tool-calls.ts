import { sql } from 'kysely'
import { audit } from '../../access/audit.js'
import type { Executor } from '../../db/executor.js'
import { anyOf, query } from '../../db/query.js'
import { cleanText, firstBytes, firstChars } from '../../lib/text.js'
import { legalToolName } from '../../lib/tool-spec.js'
import type { ImageRef } from '../../models/images.js'
import type { Passage } from '../../search/passage.js'
import type { LockedSession } from '../locked-session.js'
import { traceCall } from '../spans.js'
import type { Part } from './parts.js'
import { keepImages } from './result-images.js'
import type { ToolUse } from './tables.js'
import { mayHaveRun } from './wait-reasons.js'

export interface CallOutcome {
  text: string
  isError: boolean
  /** The text is what the tool threw. */
  thrown?: true
  /** The bytes of image files. Their type is read from them. */
  images?: Buffer[]
  /** Images that the session holds already. The text accounts for them. */
  storedImages?: ImageRef[]
  /** What the model may cite of the text. */
  passages?: Passage[]
  onlyPassages?: true
  /** When the worker began to run it. */
  startedAt?: number
}

const previewLength = 500

/** The calls that have no result yet, in order. */
export async function readOpenCalls(db: Executor, taskIds: readonly string[]): Promise<ToolUse[]> {
  const calls = query
    .selectFrom('messages')
    .selectAll()
    .where('taskId', '=', anyOf(taskIds))
    .where(sql<boolean>`kind = 'TOOL_USE' and result_id is null`)
    .orderBy('sequence')
  return (await db.all(calls)) as ToolUse[]
}

/** For a call that a callback may have ended since it was read. */
export async function isOpen({ tx }: LockedSession, { id }: ToolUse): Promise<boolean> {
  return Boolean(
    await tx.first(query.selectFrom('messages').select('id').where('id', '=', id).where('resultId', 'is', null)),
  )
}

/** Must be committed before the tool runs: a call found RUNNING is one that may have had its effect. */
export function startCall(session: LockedSession, call: ToolUse, { readOnly = false, idempotent = false } = {}): void {
  session.changeCall(call, { status: 'RUNNING', repeatable: readOnly, idempotent })
  session.append(call.taskId, 'ToolCallStarted', { toolUseId: call.id })
}

export function finishCall(session: LockedSession, call: ToolUse, outcome: CallOutcome): void {
  const { isError, thrown } = outcome
  const { toolOutputBytes } = session.core.limits
  const whole = cleanText(outcome.text)
  const kept = firstBytes(whole, toolOutputBytes.value)
  const cut = kept === whole ? kept : `${kept}\n[Cut at ${toolOutputBytes.value} bytes (${toolOutputBytes.setting}).]`
  const { images: added, notes } = keepImages(session, outcome.images ?? [])
  const parts = [...added, ...(outcome.storedImages ?? [])].map(
    (image): Part => ({ origin: 'tool', type: 'image', image }),
  )
  if (outcome.passages?.length && cut === whole)
    parts.push({ origin: 'retrieval', type: 'passages', passages: outcome.passages, areAll: outcome.onlyPassages })
  const text = [cut, ...notes].filter(Boolean).join('\n')
  const { taskId, id: toolUseId } = call

  const requester = { workspaceId: session.state.workspaceId, userId: session.head?.requesterId ?? '' }
  // A model can write anything for a name, and the audit log holds no conversation text.
  const { toolName } = call.body
  const details = { taskId, ran: mayHaveRun(call), isError }
  if (!session.state.keptFor)
    audit(session.tx, requester, `tool:${legalToolName.test(toolName) ? toolName : '?'}`, toolUseId, details)

  traceCall(session, call, { ...outcome, text })
  session.append(taskId, 'ToolCallFinished', { toolUseId, isError, thrown, preview: firstChars(text, previewLength) })
  const body = { toolUseId, text, isError, thrown, ...(parts.length > 0 && { parts }) }
  const result = session.addMessage(taskId, 'TOOL_RESULT', body)
  const repeatable = call.repeatable ?? (details.ran ? false : null)
  session.changeCall(call, { status: isError ? 'ERROR' : 'DONE', awaiting: null, repeatable, resultId: result.id })
}
