import { setTimeout as sleep } from 'node:timers/promises'
import { eventFields } from '../test/support/api.ts'

export const fields = `${eventFields} ... on ToolUseDecided { toolUse { id } }`

const patienceMs = 3000

function noteErrors({ history }, operation, errors) {
  for (const { message, extensions } of errors)
    history.clientErrors.push({ operation, code: extensions?.code, message })
}

/**
 * Repeats a request on any node until one answers or refuses it. A slow attempt is left running, so that a node which
 * thaws may still carry it out.
 */
export async function insist(run, random, operation, request) {
  const attempt = async () => {
    try {
      return { answer: await request(await run.cluster.anyApi(random)) }
    } catch (error) {
      // This is how fetch reports a broken connection.
      if (error instanceof TypeError && error.cause) return undefined
      noteErrors(run, operation, [{ message: error.message, extensions: error }])
      return ['UNAVAILABLE', 'INTERNAL'].includes(error.code) ? undefined : {}
    }
  }
  for (; !run.gaveUp; await sleep(random.between(100, 500))) {
    const outcome = await Promise.race([attempt(), sleep(patienceMs)])
    if (outcome) return outcome.answer
    run.count('repeated request')
  }
}

/**
 * Follows a task, or else a session, until `take` holds for an event. It resumes at its cursor on any node, and drops
 * nothing that it receives. Half of all clients leave only when they must, so a stream that stalls is noticed.
 */
export async function follow(run, random, { sessionId, taskId }, take) {
  const events = []
  run.history.streams.push({ sessionId, taskId, events })
  const restless = random.chance(0.5)
  for (let done = false; !run.gaveUp; await sleep(random.between(0, 400))) {
    const api = await run.cluster.anyApi(random)
    const cursor = events.at(-1)?.sequence ?? 0
    const stream = taskId ? api.followTask(taskId, cursor, fields) : api.followSession(sessionId, cursor, fields)
    let left = false
    const reading = stream
      .until((event) => {
        if (left) return true
        if (event.errors) noteErrors(run, 'subscription', event.errors)
        else {
          events.push(event)
          done = take(event)
        }
        return done || event.errors
      })
      .catch(async () => {
        const reason = await stream.ended
        if (Array.isArray(reason)) noteErrors(run, 'subscription', reason)
      })
    await (restless ? Promise.race([reading, sleep(random.between(200, 4000))]) : reading)
    left = true
    void stream.close()
    if (done) return
    run.count('reconnect')
  }
}
