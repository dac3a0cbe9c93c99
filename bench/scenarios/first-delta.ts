import { setTimeout as sleep } from 'node:timers/promises'
import { alternate, inTurn, medians } from '../rounds.ts'
import { startCompared } from '../subjects/compared.ts'
import { printTable } from '../table.ts'

// Paced, so that the first delta comes before the end of its response, as a real one does.
const order = { deltas: 2, rate: 50 }
const idleMs = 30

async function inNewSession(user) {
  await sleep(idleMs)
  return (await user.ask(order)).firstDeltaMs
}

/** The second turn is timed, since the first proves that the subscription is live. */
async function inFollowedSession(user, sessionId) {
  const nextReply = user.follow(sessionId)
  const [, second] = await inTurn(2, async () => {
    await sleep(idleMs)
    const [reply] = await Promise.all([nextReply(order).done, user.send(order, sessionId)])
    return reply.firstDeltaMs
  })
  return second
}

export async function firstDelta(lab) {
  const requests = lab.scaled(30, 3)
  const columns = await alternate(await startCompared(lab), lab.options, async ({ connect, createSession }) => {
    const user = await connect()
    const samples = await inTurn(requests, async () => {
      const fresh = await inNewSession(user)
      if (createSession) return { fresh, followed: await inFollowedSession(user, await createSession()) }
      // The others have one way to ask. They too get three turns, so that all are equally warm.
      const [, followed] = await inTurn(2, () => inNewSession(user))
      return { fresh, followed }
    })
    user.close()
    return medians(samples)
  })
  printTable(`Request to first delta when idle, ${requests} requests a round (only Runwire's rows differ)`, columns, [
    { label: 'A session that the client follows, p50 ms', key: 'followed', goal: 2.4 },
    { label: 'A new session, then taskEvents, p50 ms', key: 'fresh', goal: 2.4 },
  ])
}
