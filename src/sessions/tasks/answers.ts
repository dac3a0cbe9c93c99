import { z } from 'zod'
import type { Actor } from '../../access/actor.js'
import { audit } from '../../access/audit.js'
import { authorize } from '../../access/rules.js'
import { query } from '../../db/query.js'
import { badInput, conflict } from '../../lib/errors.js'
import { parseInput } from '../../lib/input.js'
import type { Limit } from '../../lib/limit.js'
import type { SessionCore } from '../core.js'
import type { LockedSession } from '../locked-session.js'
import type { ToolUse, ToolUseWait } from '../messages/tables.js'
import { type CallOutcome, finishCall } from '../messages/tool-calls.js'
import { reasonOf } from '../messages/wait-reasons.js'
import { lockVisibleSession } from '../sessions.js'
import { answerCalls } from './waiting.js'

const whyNotAnswerable = (call: ToolUse | undefined) =>
  call?.awaiting ? `This call waits for ${reasonOf(call)?.answeredBy}.` : 'This call needs no answer, or has had one.'

/** The first answer stands, since each is given under the session's lock. */
export const answerCall = (
  session: LockedSession,
  id: string,
  awaiting: ToolUseWait,
  answer: (call: ToolUse) => void,
) =>
  answerCalls(session, (calls) => {
    const call = calls.find((open) => open.id === id)
    if (call?.awaiting !== awaiting) throw conflict(whyNotAnswerable(call))
    answer(call)
    return call
  })

/** For a result that someone outside gives. */
export function outcomeIn(
  limit: Limit,
  { output, error }: { output?: string | null; error?: string | null },
): CallOutcome {
  const text = output ?? error
  const isError = error != null
  if (text == null || (isError && output != null)) throw badInput('output', 'give either it or error')
  limit.checkBytes(text, isError ? 'error' : 'output')
  return { text, isError }
}

const resultInput = z.object({ toolUseId: z.string(), output: z.string().nullish(), error: z.string().nullish() })

export async function submitToolResult(core: SessionCore, actor: Actor, input: object): Promise<ToolUse> {
  const { toolUseId, ...given } = parseInput(resultInput, input)
  const outcome = outcomeIn(core.limits.toolOutputBytes, given)
  return core.db.transaction(async (tx) => {
    const asked = await tx.first(
      query
        .selectFrom('messages')
        .innerJoin('tasks', 'tasks.id', 'messages.taskId')
        .select(['tasks.sessionId', 'tasks.requesterId'])
        .where('messages.id', '=', toolUseId)
        .where('kind', '=', 'TOOL_USE'),
    )
    const [session, standing] = await lockVisibleSession(core, tx, actor, asked?.sessionId, 'Tool use')
    authorize(standing, 'steerTask', { ownerId: session.state.ownerId, requesterId: asked?.requesterId })
    return answerCall(session, toolUseId, 'CLIENT_RESULT', (call) => {
      audit(tx, standing, 'submitToolResult', toolUseId, { isError: outcome.isError })
      finishCall(session, call, outcome)
    })
  })
}
