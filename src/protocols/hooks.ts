import { Hono } from 'hono'
import { callTrigger, triggerIdOf } from '../automation/triggers/calls.js'
import type { SessionCore } from '../sessions/core.js'
import { answerJson, type NodeEnv, refuseInJson } from './http.js'
import { readBytes } from './request-body.js'

const keyHeaders = ['idempotency-key', 'webhook-id', 'x-github-delivery']

/** Answers the calls of WEBHOOK triggers' URLs. No body is read for an unknown secret. */
export const hookRoutes = (core: SessionCore) =>
  new Hono<NodeEnv>()
    .post('/hooks/:secret{.*}', async ({ req, env }) => {
      const id = await triggerIdOf(core, req.param('secret').replace(/\/$/, ''))
      const body = new TextDecoder().decode(await readBytes(env.incoming, core.limits.triggerBodyBytes))
      const key = keyHeaders.map((name) => req.header(name)).find(Boolean)
      return answerJson(202, { taskId: await callTrigger(core, id, body, key) })
    })
    .all(() => answerJson(405, { code: 'BAD_USER_INPUT', message: 'Use POST.' }, { allow: 'POST' }))
    .onError(refuseInJson)
