import { describe, expect, test } from 'vitest'
import { codeOf } from '../access/support/tenant.ts'
import { addFrames } from '../recordings/support.ts'
import { upload } from '../support/documents.ts'
import { camera } from '../support/images.ts'
import { calling } from '../support/replies.ts'
import { api, effects, runwire, slow } from './server.ts'
import { fork, linesOf } from './support.ts'

describe('a fork', () => {
  test('gives the model the same request, with its thinking, images and files, after its source is gone', async () => {
    const think = (reply) =>
      reply.thinking(['A thought.']) ?? calling([camera.name, { pngs: [[3]] }], ['refund', { order: 2 }])(reply)
    const { agentId, model } = await runwire.agent([think, 'Done.'], { tools: ['*'], writePolicy: 'ALLOW' })
    const sessionId = await api.createSession({
      agentId,
      immutableRules: ['Be kind.'],
      visibility: 'WORKSPACE',
      mcpEnv: [{ name: 'KEY', value: 'secret' }],
    })
    const [frame] = await addFrames(api, sessionId, [1])
    const file = await upload(api, 'terms.txt', 'Thirty days.')
    await api.turn({ sessionId, attachmentIds: [frame.id], fileIds: [file.id] })
    const forks = [await fork(api, sessionId)]
    forks.push(await fork(api, forks[0]))
    await api.turn({ sessionId, text: 'Next' })
    const wanted = model.requests.at(-1)
    expect(JSON.stringify(wanted)).toMatch(/Be kind.*Thirty days.*"image".*A thought/s)

    for (const [gone, id] of [[sessionId, forks[0]], forks]) {
      await api.remove('deleteSession', gone)
      await api.turn({ sessionId: id, text: 'Next' })
      expect(model.requests.at(-1)).toEqual(wanted)
    }
    expect(await api.read('session', forks[1], 'visibility mcpEnvNames')).toEqual({
      visibility: 'PRIVATE',
      mcpEnvNames: [],
    })
    const [first] = await api.messages(
      forks[1],
      '... on UserMessage { imported content { ... on ImageBlock { frame { url } } } }',
    )
    const { url } = first.content.find(({ frame }) => frame).frame
    expect([first.imported, (await fetch(url)).status]).toEqual([false, 200])
    const events = await api.storedEvents(forks[1])
    expect(events.map(({ sequence }) => sequence)).toEqual(events.map((_event, index) => index + 1))
    await api.remove('deleteSession', forks[1])
    expect((await fetch(url)).status).toBe(404)
  })

  test('through any message takes the next one, and runs no call again', async () => {
    const replies = [calling(['refund', { order: 1 }], ['look']), 'Done.', calling(['slow'])]
    const { agentId, model } = await runwire.agent(replies, { tools: ['*'], writePolicy: 'ALLOW' })
    const { session } = await api.turn({ agentId })
    const running = await api.send({ sessionId: session.id })
    await slow.begun.opened
    const lengths = []
    for (const { id } of await api.messages(session.id)) {
      await runwire.expectNextTurnWorks(await fork(api, session.id, id))
      lengths.push(linesOf(model.requests.at(-1)).length - 1)
    }
    expect([lengths, effects]).toEqual([
      [1, 5, 5, 5, 5, 5, 6, 7, 9, 9],
      [1, 'look'],
    ])
    expect(linesOf(model.requests.at(-1)).at(-2)).toContain('Outcome unknown')
    expect(await codeOf(fork(api, session.id, running.id))).toBe('NOT_FOUND')
    await api.cancel(running.id)
  })

  test('keeps the summary of a long session, and an edit in it tells of the side effects that it removes', async () => {
    const settings = { tools: ['refund'], writePolicy: 'ALLOW', runtimeConfig: { contextTokens: 2000 } }
    const { agentId, model } = await runwire.agent(Array(4).fill('word '.repeat(400)), settings)
    const sessionId = await api.createSession({ agentId })
    for (let turn = 0; turn < 4; turn++) await api.turn({ sessionId })
    model.add(calling(['refund', { order: 7 }]))
    await api.turn({ sessionId, text: 'Refund' })
    const id = await fork(api, sessionId)
    const asked = (await api.messages(id)).find(({ text }) => text === 'Refund')
    const calls = model.requests.length
    await api.turn({ sessionId: id, replaceMessageId: asked.id })
    expect(model.requests.slice(calls).map(linesOf).join()).toMatch(/^user: <summary>.*Refund 1 of order 7/s)

    const early = await fork(api, id, (await api.messages(id))[0].id)
    await api.turn({ sessionId: early, text: 'Anew' })
    expect(linesOf(model.requests.at(-1)).join()).not.toContain('<summary>')
  })
})
