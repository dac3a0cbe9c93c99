import { Hono } from 'hono'
import { badInput } from '../lib/errors.js'
import { parseMarked, stringifyMarked } from '../lib/exact-json.js'
import { isPlainObject, isTooDeep, type Json } from '../lib/json.js'
import type { SessionCore } from '../sessions/core.js'
import { outcomeIn } from '../sessions/tasks/answers.js'
import { answerByCallback, callOfCallback } from '../sessions/tasks/callbacks.js'
import { answerJson, type NodeEnv, only, refuseInJson } from './http.js'
import { readBytes } from './request-body.js'

const asText = (value: Json | undefined) =>
  value == null || typeof value === 'string' ? value : stringifyMarked(value)

/** Takes the outcome of a call that an HTTP tool answered with 202. No body is read for an unknown URL. */
export const toolCallbackRoutes = (core: SessionCore) =>
  new Hono<NodeEnv>()
    .all('/tool-callbacks/:key', only('POST'), async ({ req, env }) => {
      const toolUseId = callOfCallback(core, req.param('key'))
      const { requestBytes, requestValues } = core.limits
      const body = parseMarked(new TextDecoder().decode(await readBytes(env.incoming, requestBytes, requestValues)))
      if (!isPlainObject(body) || isTooDeep(body)) throw badInput('body', 'must be { "output": … } or { "error": … }')
      const error = asText(body.error)
      const output = body.output === null && error == null ? '' : asText(body.output)
      // A refusal would leave the task waiting. What is too long is cut as it is stored.
      const outcome = outcomeIn(requestBytes, { output, error })
      return answerJson(200, { accepted: await answerByCallback(core, toolUseId, outcome) })
    })
    .onError(refuseInJson)
