import type { IncomingMessage, ServerResponse } from 'node:http'
import { callTrigger, triggerIdOf } from '../automation/triggers/calls.js'
import { RunwireError } from '../lib/errors.js'
import type { SessionCore } from '../sessions/core.js'
import { answer, httpFor } from './answer.js'
import { readBytes } from './request-body.js'

const keyHeaders = ['idempotency-key', 'webhook-id', 'x-github-delivery']

const answerJson = (response: ServerResponse, status: number, body: object, headers = {}) =>
  answer(response, status, JSON.stringify(body), { 'content-type': 'application/json', ...headers })

/** Answers a call of a WEBHOOK trigger's URL. No body is read for an unknown secret. */
export async function serveHook(core: SessionCore, request: IncomingMessage, response: ServerResponse) {
  if (request.method !== 'POST') {
    return answerJson(response, 405, { code: 'BAD_USER_INPUT', message: 'Use POST.' }, { allow: 'POST' })
  }
  try {
    const [, secret = ''] = request.url?.match(/^\/hooks\/([^?/]*)\/?(?:\?|$)/) ?? []
    const id = await triggerIdOf(core, secret)
    const body = new TextDecoder().decode(await readBytes(request, core.limits.triggerBodyBytes))
    const key = keyHeaders.map((name) => request.headers[name]?.toString()).find(Boolean)
    answerJson(response, 202, { taskId: await callTrigger(core, id, body, key) })
  } catch (error) {
    if (!(error instanceof RunwireError)) throw error
    const { code, message, details } = error
    const { status, headers } = httpFor(code, details)
    answerJson(response, status, { code, message, ...details }, headers)
  }
}
