import { setTimeout as sleep } from 'node:timers/promises'

const errors = {
  'mid-stream error': (reply) => reply.failMidStream(),
  'early end': (reply) => reply.endEarly(),
  'dropped connection': (reply) => reply.dropConnection(),
  529: (reply) => reply.refuse(529, 'Overloaded'),
}

const keysIn = ({ content }) => JSON.stringify(content).match(/(key|case)-\d+/g)

/** The key of the task that a request is for, and how many responses that task has had. */
function placeOf({ messages }) {
  const index = messages.findLastIndex(keysIn)
  return { key: keysIn(messages[index]).at(-1), step: (messages.length - 1 - index) / 2 }
}

/**
 * The reply to every request: thinking, slow text, calls and errors. Each piece is stamped with the time at which its
 * request arrived, by which the checker tells the words of an old run from those of the current one.
 */
export function chaoticReply({ history, random: randomFor, count }) {
  const attempts = new Map()
  return async (reply, request) => {
    const stamp = `@${Date.now()}`
    const { key, step } = placeOf(request)
    const send = history.sends.find((candidate) => candidate.key === key) ?? { providerErrors: 0 }
    history.heard.push({ stamp, keys: request.messages.flatMap((message) => keysIn(message) ?? []).slice(-50) })
    if (send.closing) return reply.text(stamp)

    attempts.set(key, (attempts.get(key) ?? 0) + 1)
    const random = randomFor(`reply ${key} ${attempts.get(key)}`)
    const doomed = randomFor(`doom ${key}`).chance(0.015)
    const error = (doomed || random.chance(0.1)) && random.pick(Object.keys(errors))
    if (error !== '529') {
      if (random.chance(0.3)) reply.thinking([`${stamp} hm, `, `${stamp} so`])
      for (let piece = random.between(1, 12); piece > 0; piece--) {
        reply.text(`${stamp} ${piece} é🙂 `)
        await sleep(random.between(0, 200))
      }
    }
    if (error) {
      send.providerErrors++
      count(`provider ${error}`)
      return errors[error](reply)
    }
    if (step >= 2 || random.chance(0.5)) return
    if (random.chance(0.1) && request.tools.some(({ name }) => name === 'remember'))
      reply.call('remember', { text: `Likes tea number ${random.between(1, 40)}.` })
    for (let calls = random.between(1, 3); calls > 0; calls--) {
      reply.call(random.pick(['look', 'look', 'charge', 'charge', 'refund', 'ship']), { ms: random.between(0, 800) })
    }
  }
}
