import { png } from '../support/images.ts'

export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index)
export const labelsOf = (items) => items.flatMap(({ label }) => label ?? [])

export const blockFields = `__typename ... on TextBlock { text }
  ... on ImageBlock { label timestamp frame { id } } ... on TranscriptBlock { label start end text }`

/** A number stands for a PNG of that width, at that second. */
export async function addFrames(api, sessionId, given) {
  const frames = given.map((one) =>
    one.data === undefined ? { data: png(one, 1).toString('base64'), timestamp: one } : one,
  )
  const query = `mutation ($sessionId: ID!, $frames: [FrameInput!]!) {
    addFrames(sessionId: $sessionId, frames: $frames) { frames { id label timestamp url } } }`
  return (await api.gql(query, { sessionId, frames })).frames
}

/** Takes captions, or texts that last a second each. */
export async function addTranscript(api, sessionId, given, fields = 'id label start end text') {
  const input = Array.isArray(given)
    ? { segments: given.map((text, start) => ({ start, end: start + 1, text })) }
    : { captions: given }
  return (await api.mutate('addTranscript', { sessionId, ...input }, `segments { ${fields} }`)).segments
}

export const moment = '2026-03-01T12:00:00.123456+05:30'
export const threadOf = (messages) => ({ id: 'a1b2c3d4e5f6', messages, created: moment, updated: moment })
export const said = (type, ...content) => ({
  type,
  id: '0123456789ab',
  content: content.map((block) => (typeof block === 'string' ? { type: 'text', text: block } : block)),
  timestamp: moment,
})

export async function importThread(api, agentId, thread, fields = 'id thread') {
  const query = `mutation ($agentId: ID!, $thread: JSON!) {
    importThread(agentId: $agentId, thread: $thread) { session { ${fields} } } }`
  return (await api.gql(query, { agentId, thread })).session
}

/** For each limit, a case that reaches it and then goes one beyond. */
export function recordingLimits(api, agentId, expectRefusal) {
  const refused = async (request, limit) =>
    expectRefusal(
      {
        errors: await request.then(
          () => [],
          (error) => [{ message: error.message, extensions: error }],
        ),
      },
      limit,
    )
  const newSession = () => api.createSession({ agentId })
  const frame = { data: png(1, 1).toString('base64') }
  return {
    async framesPerCall(limit) {
      const sessionId = await newSession()
      await addFrames(api, sessionId, Array(limit.value).fill(frame))
      await refused(addFrames(api, sessionId, Array(limit.value + 1).fill(frame)), limit)
    },
    async sessionFrames(limit) {
      const sessionId = await newSession()
      for (let count = 0; count < limit.value; count += 100) await addFrames(api, sessionId, Array(100).fill(frame))
      await refused(addFrames(api, sessionId, [frame]), limit)
    },
    async sessionSegments(limit) {
      const sessionId = await newSession()
      await addTranscript(api, sessionId, '0:01 --> 0:02\nHi\n'.repeat(limit.value), '__typename')
      await refused(addTranscript(api, sessionId, ['One more']), limit)
    },
    async attachments(limit) {
      const sessionId = await newSession()
      await addTranscript(api, sessionId, Array(limit.value + 1).fill('Hi'))
      await refused(api.send({ sessionId, text: '@T1-T999999999 '.repeat(60_000) }), limit)
      await api.turn({ sessionId, text: `@T1-T${limit.value}` })
    },
    async threadMessages(limit) {
      const of = (count) => importThread(api, agentId, threadOf(Array(count).fill(said('user', 'Hi'))))
      await of(limit.value)
      await refused(of(limit.value + 1), limit)
    },
  }
}
