import { z } from 'zod'
import type { Actor, Standing } from '../../access/actor.js'
import { audit } from '../../access/audit.js'
import { type Action, authorize } from '../../access/rules.js'
import { query } from '../../db/query.js'
import { badInput, conflict } from '../../lib/errors.js'
import { parseInput } from '../../lib/input.js'
import type { SessionCore } from '../core.js'
import type { LockedSession } from '../locked-session.js'
import type { ToolUse } from '../messages/tables.js'
import { finishCall } from '../messages/tool-calls.js'
import { reasonOf } from '../messages/wait-reasons.js'
import { lockVisibleSession } from '../sessions.js'
import { answerCalls } from './waiting.js'

const actions = { APPROVAL: 'decideToolUse', CLIENT_RESULT: 'steerTask' } satisfies Record<string, Action>

const whyNotAnswerable = (call: ToolUse | undefined) =>
  call?.awaiting ? `This call waits for ${reasonOf(call)?.answeredBy}.` : 'This call needs no answer, or has had one.'

/** The first answer stands, since each is given under the session's lock. */
function answerCall(
  core: SessionCore,
  actor: Actor,
  { toolUseId, awaiting }: { toolUseId: string; awaiting: keyof typeof actions },
  answer: (session: LockedSession, call: ToolUse, standing: Standing) => void,
): Promise<ToolUse> {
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
    authorize(standing, actions[awaiting], { ownerId: session.state.ownerId, requesterId: asked?.requesterId })
    return answerCalls(session, (calls) => {
      const call = calls.find(({ id }) => id === toolUseId)
      if (call?.awaiting !== awaiting) throw conflict(whyNotAnswerable(call))
      answer(session, call, standing)
      return call
    })
  })
}

const decisionInput = z.object({
  toolUseId: z.string(),
  approved: z.boolean(),
  reason: z.string().max(10_000).nullish(),
})

export async function decideToolUse(core: SessionCore, actor: Actor, input: object): Promise<ToolUse> {
  const { toolUseId, approved, reason } = parseInput(decisionInput, input)
  return answerCall(core, actor, { toolUseId, awaiting: 'APPROVAL' }, (session, call, standing) => {
    session.changeCall(call, { awaiting: null, approved })
    session.append(call.taskId, 'ToolUseDecided', { toolUseId, approved })
    audit(session.tx, standing, 'decideToolUse', toolUseId, { approved })
    const text = `Not run: the user refused.${reason ? ` Reason: ${reason}` : ''}`
    if (!approved) finishCall(session, call, { text, isError: true })
  })
}

const resultInput = z.object({ toolUseId: z.string(), output: z.string().nullish(), error: z.string().nullish() })

export async function submitToolResult(core: SessionCore, actor: Actor, input: object): Promise<ToolUse> {
  const { toolUseId, output, error } = parseInput(resultInput, input)
  const text = output ?? error
  const isError = error != null
  if (text == null || (isError && output != null)) throw badInput('output', 'give either it or error')
  core.limits.toolOutputBytes.checkBytes(text, isError ? 'error' : 'output')
  return answerCall(core, actor, { toolUseId, awaiting: 'CLIENT_RESULT' }, (session, call, standing) => {
    audit(session.tx, standing, 'submitToolResult', toolUseId, { isError })
    finishCall(session, call, { text, isError })
  })
}
