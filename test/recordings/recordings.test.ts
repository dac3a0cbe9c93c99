import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createLocalAgent } from '../runtimes/support/fake-daemon.ts'
import { examplesIn } from '../support/docs.ts'
import { headers, png, widthsIn } from '../support/images.ts'
import { calling } from '../support/replies.ts'
import { providers } from '../support/stand-in/stand-in.ts'
import { useProviders } from '../support/stand-in/use-providers.ts'
import { addFrames, addTranscript, blockFields, importThread, labelsOf, range, threadOf } from './support.ts'

const runwire = useProviders()
const { api } = runwire
const speech = ['We open the settings', 'Now the proxies are deployed', '什么是转移学习']

/** A session with four frames, whose widths are their numbers, and three segments. */
async function record(replies = [], provider = 'anthropic') {
  const input = { tools: ['view_frames', 'search_transcript'], runtimeConfig: { contextTokens: 200_000 } }
  const { agentId, model } = await runwire.agentOn(provider, replies, input)
  const sessionId = await api.createSession({ agentId })
  const frames = await addFrames(api, sessionId, range(1, 4))
  const segments = await addTranscript(api, sessionId, speech)
  async function ask(input) {
    const task = await api.turn({ sessionId, ...input })
    expect(task.status).toBe('COMPLETED')
    const messages = await api.messages(sessionId, `id ... on UserMessage { text content { ${blockFields} } }`)
    return { ...messages.findLast(({ content }) => content), task }
  }
  return { agentId, model, sessionId, frames, segments, ask }
}

describe('frames', () => {
  test('calls at the same time get labels without gaps, and a bad call adds nothing', async () => {
    const { sessionId } = await record()
    await expect(addFrames(api, sessionId, [5, { data: btoa('<svg onload="alert(1)"/>') }])).rejects.toMatchObject({
      code: 'BAD_USER_INPUT',
      message: expect.stringContaining('frames[1].data'),
    })
    const added = await Promise.all(range(1, 3).map(() => addFrames(api, sessionId, [1, 2])))
    expect(labelsOf(added.flat()).sort()).toEqual(['F0005', 'F0006', 'F0007', 'F0008', 'F0009', 'F0010'])
    const { frames } = await api.read('session', sessionId, 'frames(last: 1) { totalCount nodes { label } }')
    expect(frames).toEqual({ totalCount: 10, nodes: [{ label: 'F0010' }] })
  })

  test('a link serves the bytes as their own type, and never as a page', async () => {
    const { sessionId } = await record()
    for (const [type, bytes] of Object.entries({ ...headers, png: png(3, 2) })) {
      const [{ url }] = await addFrames(api, sessionId, [{ data: `data:text/html;base64,${bytes.toString('base64')}` }])
      const response = await fetch(url)
      expect(Buffer.from(await response.arrayBuffer())).toEqual(bytes)
      expect(Object.fromEntries(response.headers)).toMatchObject({
        'content-type': `image/${type}`,
        'x-content-type-options': 'nosniff',
        'content-security-policy': expect.stringContaining('sandbox'),
        'referrer-policy': 'no-referrer',
        'cache-control': expect.stringMatching(/^private/),
      })
    }
  })

  test('a link opens one frame, for a day, while its session lasts', async () => {
    const { sessionId, frames, segments } = await record()
    const [{ url, id }, other] = frames
    const statusOf = async (link) => (await fetch(link, { method: 'HEAD' })).status
    for (const link of [url.replace(id, other.id), url.replace('expires=', 'expires=1'), url.split('?')[0]])
      expect(await statusOf(link)).toBe(403)

    const now = Date.now()
    const clock = vi.spyOn(Date, 'now')
    onTestFinished(() => clock.mockRestore())
    const madeAgo = async (hours) => {
      clock.mockReturnValue(now - hours * 3_600_000)
      const { url } = await api.read('node', id, '... on Frame { url }')
      clock.mockReturnValue(now)
      return statusOf(url)
    }
    expect([await madeAgo(23.9), await madeAgo(25)]).toEqual([200, 403])
    clock.mockRestore()

    await api.remove('deleteSession', sessionId)
    expect(await statusOf(url)).toBe(404)
    const left = await runwire.restart({ RUNWIRE_PUBLIC_URL: 'https://agents.example/api/' }, () =>
      runwire.store.sql(`select id from frames where id = $1 union select id from transcript_segments where id = $2`, [
        id,
        segments[0].id,
      ]),
    )
    expect(left).toEqual([])
    expect((await record()).frames[0].url).toMatch(/^https:\/\/agents\.example\/api\/frames\/frm_/)
  })
})

describe('attachments', () => {
  test.each([
    ['See @F0002, (@t1) and @f2.', 'F0002 T0001'],
    ['@F0001-F0003 @F2–4', 'F0001 F0002 F0003 F0004'],
    ['@T0003-@T0002 @F3-F999999999', 'T0002 T0003 F0003 F0004'],
    ['看@F0001和@T0003。', 'F0001 T0003'],
    ['a@F0001 josé@f1.example 王@t2.example https://x.example/@f1 @F0001x @F0000 @F0009', ''],
  ])('%j attaches "%s"', async (text, labels) => {
    const message = await (await record()).ask({ text })
    expect([message.text, labelsOf(message.content).join(' ')]).toEqual([text, labels])
  })

  test('labels grow past 9999', async () => {
    const { sessionId, ask } = await record()
    await addTranscript(api, sessionId, Array(9997).fill('Hm'), '__typename')
    expect(labelsOf((await ask({ text: '@T9999-T10001' })).content)).toEqual(['T9999', 'T10000'])
  })

  test.each(providers)('%s gets frames and segments with their labels and times', async (provider) => {
    const { model, frames, segments, ask } = await record([], provider)
    const { content } = await ask({ text: '', attachmentIds: [frames[2].id, segments[1].id, frames[2].id] })
    expect(content).toEqual([
      { __typename: 'ImageBlock', label: 'F0003', timestamp: 3, frame: { id: frames[2].id } },
      { __typename: 'TranscriptBlock', label: 'T0002', start: 1, end: 2, text: speech[1] },
    ])
    const [request] = model.requests
    expect(widthsIn(request)).toEqual([3])
    expect(JSON.stringify(request.messages)).toMatch(/Frame F0003 at 3s.*Transcript T0002, 1s to 2s\] Now the proxies/)
  })

  test('more frames than a provider takes are named in place of being shown', async () => {
    const { model, sessionId, ask } = await record()
    await addFrames(api, sessionId, range(5, 104))
    await ask({ text: '@F1-F104' })
    expect(widthsIn(model.requests[0])).toEqual(range(5, 104))
    expect(JSON.stringify(model.requests[0].messages)).toContain('[Frame F0001 at 1s] is not shown')
    await runwire.expectNextTurnWorks(sessionId)
  })

  test("another session's frame is not found, and a blank text needs an attachment", async () => {
    const [{ sessionId }, other] = [await record(), await record()]
    await expect(api.send({ sessionId, attachmentIds: [other.frames[0].id] })).rejects.toMatchObject({
      code: 'NOT_FOUND',
    })
    await expect(api.send({ sessionId, text: ' ', attachmentIds: [] })).rejects.toMatchObject({
      code: 'BAD_USER_INPUT',
    })
  })

  test('they are fixed when a message is accepted, and outlast a repeat, a retry and an edit', async () => {
    const { agentId, model, sessionId, frames, ask } = await record()
    const input = { sessionId, text: '@F4-F5', attachmentIds: [frames[0].id], idempotencyKey: 'once' }
    await api.updateAgent(agentId, { paused: true })
    const { id } = await api.send(input)
    await addFrames(api, sessionId, [5])
    expect((await api.send(input)).id).toBe(id)
    await expect(api.send({ ...input, attachmentIds: [] })).rejects.toMatchObject({ code: 'CONFLICT' })
    await api.cancel(id)
    await api.updateAgent(agentId, { paused: false })
    await api.settled((await api.retry(id)).id)
    const edited = await ask({ text: '@F2', replaceMessageId: (await api.messages(sessionId))[0].id })
    await ask({ text: '@F3', replaceMessageId: edited.id, attachmentIds: [] })
    expect(model.requests.map(widthsIn)).toEqual([[1, 4], [1, 2], [3]])
  })
})

describe('tools', () => {
  test('they are offered only with a recording, and the system prompt stays as it is', async () => {
    const { agentId, model } = await runwire.agent([], { instructions: 'Be brief.' })
    const { session } = await api.turn({ agentId })
    await addFrames(api, session.id, [1])
    await runwire.expectNextTurnWorks(session.id)
    const offered = model.requests.map(({ tools = [] }) =>
      tools.map(({ name }) => name).filter((name) => /frames|transcript/.test(name)),
    )
    expect(offered).toEqual([[], ['search_transcript', 'view_frames']])
    expect(model.requests[1].system).toEqual(model.requests[0].system)
  })

  test('an image that is no part of a recording goes with its message, also for view_frames', async () => {
    const { agentId, model } = await runwire.agentOn('anthropic', ['One', 'Two'], { tools: ['view_frames'] })
    const { session } = await api.turn({ agentId })
    const [image] = await addFrames(api, session.id, [{ data: png(1, 1).toString('base64'), timestamp: 0 }])
    await api.turn({ sessionId: session.id, attachmentIds: [image.id] })
    model.add(calling(['view_frames', { ids: ['F0001'] }]))
    const [first] = await api.messages(session.id)
    await api.turn({ sessionId: session.id, replaceMessageId: first.id })
    expect(await api.results(session.id)).toEqual(['There is no frame F0001.\nThe recording has no frames.'])
  })

  test("view_frames lists and shows the frames of its own session, and no other's", async () => {
    const [{ model, sessionId, frames, ask }, other] = [await record(), await record()]
    model.add(
      ...[{}, { ids: ['f2', frames[3].id, 'F0009'] }, { ids: [other.frames[0].id] }].map((input) =>
        calling(['view_frames', input]),
      ),
    )
    await ask({})
    expect(await api.results(sessionId)).toEqual([
      expect.stringMatching(/^The frames are F0001 to F0004.*F0003 at 3s/s),
      'image 1: [Frame F0002 at 2s]\nimage 2: [Frame F0004 at 4s]\nThere is no frame F0009.',
      expect.stringMatching(/^There is no frame frm_/),
    ])
    expect(widthsIn(model.requests.at(-1))).toEqual([2, 4])
  })

  test('search_transcript ranks segments, in Chinese too, and names the frames near them', async () => {
    const queries = ['deploying a proxy in settings', '学习', 'giraffe', '?']
    const { sessionId, ask } = await record(queries.map((query) => calling(['search_transcript', { query }])))
    await ask({})
    expect(await api.results(sessionId)).toEqual([
      expect.stringMatching(/^\[Transcript T0002.*\n.*\n\n\[Transcript T0001.*\n.*$/),
      '[Transcript T0003, 2s to 3s] 什么是转移学习\nNearest: [Frame F0002 at 2s] [Frame F0003 at 3s]',
      'No segment matches.',
      'No segment matches.',
    ])
  })
})

test('an agent on a LOCAL runtime takes no frames and no imports', async () => {
  const { agentId } = await createLocalAgent(api)
  const sessionId = await api.createSession({ agentId })
  await expect(addFrames(api, sessionId, [1])).rejects.toMatchObject({ code: 'BAD_USER_INPUT', field: 'frames' })
  await expect(importThread(api, agentId, threadOf([]))).rejects.toMatchObject({ field: 'agentId' })
})

test('the examples of docs/recordings.md run', async () => {
  const { agentId, model } = await runwire.agent()
  const sessionId = await api.createSession({ agentId })
  const variables = { agentId, sessionId, image: png(7, 1).toString('base64'), captions: '0:01 --> 0:02\nHi' }
  for (const example of examplesIn('docs/recordings.md')) await api.gql(example, variables)
  expect(model.requests.map(widthsIn)).toEqual([[7]])
})
