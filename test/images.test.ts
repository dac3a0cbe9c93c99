import { describe, expect, test } from 'vitest'
import { camera, headers, png, shoot, widthsIn } from './support/images.ts'
import { prefixOf } from './support/stand-in/anthropic-rules.ts'
import { imagesIn } from './support/stand-in/image-rules.ts'
import { asksForSummary } from './support/stand-in/stand-in.ts'
import { useProviders } from './support/stand-in/use-providers.ts'

const runwire = useProviders({ tools: [camera], env: { RUNWIRE_MODEL_RETRIES: '0' } })
const { api } = runwire

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index)
const lastText = (model) => JSON.stringify(model.requests.at(-1).messages)
const returning =
  (...files) =>
  (reply) =>
    reply.call('camera', { files: files.map((file) => file.toString('base64')) })

/** A session whose first turn, with these replies, has completed. */
async function start(provider, replies, runtimeConfig = {}) {
  const input = { tools: ['camera'], runtimeConfig: { contextTokens: 200_000, ...runtimeConfig } }
  const { agentId, model } = await runwire.agentOn(provider, replies, input)
  const task = await api.turn({ agentId })
  expect(task).toMatchObject({ status: 'COMPLETED', error: null })
  const sessionId = task.session.id
  return {
    agentId,
    model,
    sessionId,
    outputs: async () => (await api.messages(sessionId)).flatMap(({ output }) => output ?? []),
    /** Another turn. Gives the widths of the images in each of its requests. */
    async next(...more) {
      const before = model.requests.length
      model.add(...more)
      await runwire.expectNextTurnWorks(sessionId)
      return model.requests.slice(before).map(widthsIn)
    },
  }
}

describe('what is sent', () => {
  const base64 = png(640, 480).toString('base64')
  const text = 'Taken.\n[image 1: PNG, 640x480]'

  test('Anthropic gets an image inside its result, and clients get a mention', async () => {
    const { model, outputs } = await start('anthropic', [shoot([640, 480])])
    expect(model.requests[1].messages.at(-1).content[0].content).toEqual([
      { type: 'text', text },
      { type: 'image', source: { type: 'base64', media_type: 'image/png', data: base64 } },
    ])
    expect(await outputs()).toEqual([text])
  })

  test('chat completions get it in a user message after all the tool messages', async () => {
    const both = (reply) => {
      reply.call('camera', { pngs: [[640, 480]] }, 'first')
      reply.call('camera', {}, 'second')
    }
    const { model } = await start('openai', [both])
    expect(model.requests[1].messages.slice(-3)).toEqual([
      { role: 'tool', tool_call_id: 'first', content: text },
      { role: 'tool', tool_call_id: 'second', content: 'Taken.' },
      {
        role: 'user',
        content: [
          { type: 'text', text: expect.stringContaining('first') },
          { type: 'image_url', image_url: { url: `data:image/png;base64,${base64}` } },
        ],
      },
    ])
  })

  test("images carry over to Mistral's message order, to an agent without tools, and past the demo", async () => {
    const { agentId, model, next } = await start('anthropic', [shoot(7)])
    const mistral = runwire.standIn.named('mistral-small')
    for (const id of [mistral.idFor('openai'), 'offline/demo']) {
      await api.updateAgent(agentId, { model: id })
      await next()
    }
    expect(mistral.requests.map(widthsIn)).toEqual([[7]])
    await api.updateAgent(agentId, { model: model.id, tools: [] })
    expect(await next()).toEqual([[7]])
  })

  test('the type comes from the bytes, and what is no image becomes a note', async () => {
    const vast = png(1, 1).fill(0xff, 16, 20)
    const damagedJpeg = Buffer.concat([headers.jpeg.subarray(0, 4), Buffer.alloc(2000)])
    const bad = [
      Buffer.from('<svg width="1" height="1"/>'),
      Buffer.alloc(0),
      png(5, 5).subarray(0, 18),
      vast,
      damagedJpeg,
    ]
    const { model, outputs } = await start('anthropic', [returning(...bad, ...Object.values(headers))])
    expect((await outputs())[0].split('\n').slice(1)).toEqual([
      ...bad.map(() => '[An image is left out: it is not a JPEG, PNG, GIF or WebP file.]'),
      ...['[image 1: JPEG, 3x2]', '[image 2: GIF, 3x2]', '[image 3: WEBP, 3x2]'],
    ])
    expect(imagesIn(model.requests[1]).map(({ mediaType }) => mediaType)).toEqual([
      'image/jpeg',
      'image/gif',
      'image/webp',
    ])
  })
})

describe('limits', () => {
  test('one result holds twenty images', async () => {
    const { model, outputs } = await start('openai', [shoot(...range(1, 23))])
    expect(widthsIn(model.requests[1])).toEqual(range(1, 20))
    expect((await outputs())[0]).toContain('past the first 20 of 23 are left out')
  })

  test('an image that the provider would refuse is a placeholder that says why', async () => {
    const { model } = await start('anthropic', [shoot(8001, 8000)])
    expect(widthsIn(model.requests[1])).toEqual([8000])
    expect(lastText(model)).toContain('[image 1 is not shown: this model takes at most 8000 pixels a side.]')
    const local = await start('ollama', [returning(headers.gif)])
    expect(lastText(local.model)).toContain('[image 1 is not shown: this model takes no GIF.]')
  })

  test('the oldest of too many give way in one step, after which the prefix holds again', async () => {
    const batches = range(0, 4).map((batch) => shoot(...range(batch * 20 + 1, batch * 20 + 20)))
    const { model } = await start('anthropic', [...batches, shoot(101), shoot(102)])
    const [full, stepped, after] = model.requests.slice(-3)
    expect([full, stepped, after].map(widthsIn)).toEqual([range(1, 100), range(52, 101), range(52, 102)])
    expect(prefixOf(after, stepped.messages.length)).toEqual(prefixOf(stepped))
    expect(lastText(model)).toContain('made room for newer images')
  })

  test('above twenty images, none is over 2000 pixels', async () => {
    const { model } = await start('anthropic', [shoot(2001, ...range(2, 20)), shoot(21), shoot(2002)])
    expect(model.requests.slice(1).map(widthsIn)).toEqual([
      [2001, ...range(2, 20)],
      range(2, 21),
      [...range(13, 21), 2002],
    ])
  })

  test('the bytes of one result and of one request are bounded', async () => {
    const { model, outputs } = await start('openai', [shoot(...range(1, 5).map((width) => [width, 1, 4_500_000]))])
    expect((await outputs())[0]).toMatch(/image 4: .*\n.*one result holds 20971520 bytes/)
    expect(widthsIn(model.requests[1])).toEqual([3, 4])
  })

  test('images count towards the context, old ones go first, and a summary only hears of them', async () => {
    const { model, next } = await start('anthropic', [shoot([900, 900], [2000, 2000])], { contextTokens: 5000 })
    expect(widthsIn(model.requests[1])).toEqual([900])
    expect(lastText(model)).toContain('[image 2 is not shown: the context has no room for it.]')
    await next(shoot([901, 900]))
    expect((await next(shoot([902, 900]), shoot([903, 900]))).at(-1)).toEqual([903])
    expect(lastText(model)).toContain('old results are shortened')
    await next('word '.repeat(2500))
    await next()
    const summaries = model.requests.filter(asksForSummary)
    expect(JSON.stringify(summaries)).toContain('[image 1: PNG, 900x900]')
    expect(imagesIn(summaries)).toEqual([])
  })
})

describe('a refused image', () => {
  const refusing = (status, message) => (reply) => reply.refuse(status, message)
  const unreadable = refusing(400, 'Could not process image')

  test.each([
    ['anthropic', 400, 'Could not process image'],
    ['anthropic', 413, 'Request exceeds the maximum allowed number of bytes'],
    ['openai', 400, 'Bad request'],
    ['openai', 404, 'No endpoints found that support image input'],
    ['openai', 415, 'Unsupported'],
    ['openai', 422, 'Input should be a valid string'],
    ['ollama', 500, 'this model is missing data required for image input'],
    ['ollama', 500, 'model runner has unexpectedly stopped'],
  ])('never fails a turn: %s, %i %s', async (provider, status, message) => {
    const { model, next } = await start(provider, [shoot(1)])
    model.fallback = (reply, request) =>
      widthsIn(request).includes(13) ? reply.refuse(status, message) : reply.text('ok')
    expect(await next(shoot(13))).toEqual([[1], [1, 13], [1]])
    expect(lastText(model)).toContain('[image 1 is not shown: the provider refused a request that held it.]')
    expect(await next(shoot(2))).toEqual([[1], [1, 2]])
    expect(await next()).toEqual([[1, 2]])
  })

  test('takes all images with it if need be, until the model changes', async () => {
    const { agentId, model, next } = await start('anthropic', [shoot(1)])
    expect(await next(shoot(2), unreadable, unreadable)).toEqual([[1], [1, 2], [1], []])
    expect(await next(shoot(3))).toEqual([[], [3]])
    expect(await next(unreadable)).toEqual([[3], []])
    await api.updateAgent(agentId, { model: model.idFor('openai') })
    expect(await next()).toEqual([[1, 2, 3]])
  })

  test('is not blamed for a refusal that outlasts it', async () => {
    const { model, sessionId, next } = await start('anthropic', [shoot(1)])
    const broke = refusing(400, 'This account is on hold')
    model.add(broke, broke)
    expect((await api.turn({ sessionId })).error.message).toContain('on hold')
    expect(await next()).toEqual([[1]])
  })

  test('costs only the signed thinking that stood behind it', async () => {
    const thinking = (thought, then) => (reply) => {
      reply.thinking([thought])
      then(reply)
    }
    const saying = (reply) => reply.text('ok')
    const { model, next } = await start('anthropic', [thinking('before', shoot(1)), thinking('behind', saying)], {
      thinking: true,
    })
    const thoughts = () => lastText(model).match(/(?<="thinking":")\w+/g)
    await next()
    expect(thoughts()).toEqual(['before', 'behind'])
    await next(unreadable, thinking('after', saying))
    expect(await next()).toEqual([[]])
    expect(thoughts()).toEqual(['before', 'after'])
  })
})

test('images and refusals outlast a restart, and images are erased with their session', async () => {
  const kept = await start('anthropic', [shoot(1), shoot(2), (reply) => reply.refuse(400, 'Could not process image')])
  const [failed, lost, erased] = [
    await start('anthropic', [shoot(3)]),
    await start('anthropic', [shoot(4)]),
    await start('anthropic', [shoot(5)]),
  ]
  await api.remove('deleteSession', erased.sessionId)
  const rows = await runwire.restart({}, () =>
    runwire.store.sql(
      `with failed as (
         update messages set body = (body::jsonb || '{"isError": true}')::json
         where session_id = $2 and kind = 'TOOL_RESULT'
       ), lost as (delete from blobs where owner_id = $3)
       select owner_id from blobs where owner_id in ($1, $4)`,
      [kept, failed, lost, erased].map(({ sessionId }) => sessionId),
    ),
  )
  expect(rows).toEqual([{ owner_id: kept.sessionId }, { owner_id: kept.sessionId }])
  expect([await kept.next(), await failed.next(), await lost.next()]).toEqual([[[1]], [[3]], [[]]])
})
