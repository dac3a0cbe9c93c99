import { query } from '../../db/query.js'
import { found, notFound } from '../../lib/errors.js'
import type { SessionCore } from '../core.js'
import { LockedSession } from '../locked-session.js'
import { type CallOutcome, finishCall } from '../messages/tool-calls.js'
import { answerCalls } from './waiting.js'

const signed = (toolUseId: string) => `callback ${toolUseId}`

/** Its signature is its only credential. It is the same for every try of a call. */
export const callbackUrlOf = ({ vault, publicUrl }: SessionCore, toolUseId: string) =>
  `${publicUrl()}/tool-callbacks/${toolUseId}.${vault.sign(signed(toolUseId))}`

/** The call that the end of a callback URL is for. */
export function callOfCallback({ vault }: SessionCore, key: string): string {
  const [toolUseId = '', ...signature] = key.split('.')
  if (!vault.verifies(signed(toolUseId), signature.join('.'))) throw notFound('Callback')
  return toolUseId
}

/** It may come while the worker still waits for the endpoint's answer. Gives false if the call had already ended. */
export const answerByCallback = (core: SessionCore, toolUseId: string, outcome: CallOutcome): Promise<boolean> =>
  core.db.transaction(async (tx) => {
    const asked = await tx.first(query.selectFrom('messages').select('sessionId').where('id', '=', toolUseId))
    const session = found(asked && (await LockedSession.lock(core, tx, asked.sessionId)), 'Callback')
    return answerCalls(session, (calls) => {
      const call = calls.find(({ id }) => id === toolUseId)
      if (call) finishCall(session, call, outcome)
      return call !== undefined
    })
  })
