import { describe, expect, onTestFinished, test } from 'vitest'
import { Chat, Client } from '../../src/client/index.ts'
import { codeOf, createTenant } from '../access/support/tenant.ts'
import { post, uiChat } from '../protocols/support/clients.ts'
import { byHand, calling } from '../support/replies.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { api, effects, runwire, slow } from './server.ts'
import { linesOf } from './support.ts'

const correction = 'No wait, I meant order 3'
const steer = (sessionId, input = {}, caller = api) =>
  caller.mutate('sendMessage', { sessionId, text: correction, whenBusy: 'STEER', ...input }, 'messageId task { id }')
const acting = { tools: ['refund', 'look', 'slow', 'delegate'], writePolicy: 'ALLOW' }

describe('steering', () => {
  test('ends a stale approval, and a repeat of it, even after the end, changes nothing', async () => {
    const { agentId, model } = await runwire.agent([calling(['refund', { order: 2 }]), 'Order 3, then.'], {
      tools: ['refund'],
    })
    const { id, session } = await api.turn({ agentId, text: 'Refund order 2' })
    const first = await steer(session.id, { idempotencyKey: 'once' })
    expect(await api.settled(id)).toMatchObject({ id: first.task.id, result: 'Order 3, then.' })
    expect(await steer(session.id, { idempotencyKey: 'once' })).toEqual(first)
    expect(await codeOf(steer(session.id, { idempotencyKey: 'once', text: 'Other' }))).toBe('CONFLICT')
    expect(linesOf(model.requests.at(-1)).slice(2)).toEqual([
      'user: = Not run: the user sent a new message while this call waited for approval.',
      `user: ${correction}`,
    ])
    expect([effects, model.requests.length]).toEqual([[], 2])
    expect((await api.messages(session.id)).find((one) => one.id === first.messageId).text).toBe(correction)
  })

  test('in mid-stream is stored at once, read after that response, and stays through a regeneration', async () => {
    const reply = byHand()
    const { agentId, model } = await runwire.agent([reply, 'Order 3.', 'Again.'])
    const client = new Client(api.url, api.token)
    const chat = new Chat(client, { agentId })
    const taskId = await chat.send('Where is order 2?')
    const { sessionId } = chat.state
    const writer = await reply.begun
    writer.text('Order 2 ')
    await expect.poll(() => chat.state.draft?.text).toBe('Order 2 ')
    expect(await chat.steer(correction)).toBe(taskId)
    const reloaded = new Chat(client, { sessionId })
    onTestFinished(() => [chat, reloaded].forEach((one) => void one.close()))
    for (const one of [chat, reloaded])
      await expect
        .poll(() => [one.state.messages.at(-1)?.text, one.state.draft?.text])
        .toEqual([correction, 'Order 2 '])

    writer.text('is late.')
    writer.end()
    expect((await api.settled(taskId)).result).toBe('Order 3.')
    const asked = 'user: Where is order 2?'
    expect(linesOf(model.requests[1])).toEqual([asked, 'assistant: Order 2 is late.', `user: ${correction}`])
    await api.settled((await api.retry(taskId)).id)
    expect(linesOf(model.requests[2])).toEqual([asked, `user: ${correction}`])
  })

  test('belongs to its turn: historyMessages keeps the request, and an edit of it keeps the result before it', async () => {
    const { agentId, model } = await runwire.agent([calling(['slow']), 'Done.', 'Edited.'], {
      ...acting,
      runtimeConfig: { historyMessages: 1 },
    })
    const { id, session } = await api.send({ agentId, text: 'Go' })
    await slow.begun.opened
    const { messageId } = await steer(session.id)
    slow.end.open('Slowly done')
    await api.settled(id)
    const before = ['user: Go', 'assistant: slow', 'user: = Slowly done']
    expect(linesOf(model.requests[1])).toEqual([...before, `user: ${correction}`])
    await api.updateAgent(agentId, { runtimeConfig: {} })
    await api.turn({ sessionId: session.id, text: 'Order 4', replaceMessageId: messageId })
    expect(linesOf(model.requests[2])).toEqual([...before, 'user: Order 4'])
  })

  test('of a task that is cancelled before it starts keeps the turn before from being retried', async () => {
    const { agentId } = await runwire.agent(['One'])
    const first = await api.turn({ agentId })
    await api.updateAgent(agentId, { paused: true })
    const second = await api.send({ sessionId: first.session.id })
    await steer(first.session.id)
    await api.cancel(second.id)
    expect(await codeOf(api.retry(first.id))).toBe('CONFLICT')
  })

  test('is known to a chat UI that loads the conversation and sends it again', async () => {
    const { agentId, model } = await runwire.agent([calling(['slow']), 'Done.'], acting)
    const chat = uiChat(api, agentId)
    const sent = chat.sendMessage({ text: 'Go' })
    await slow.begun.opened
    const [{ session }] = (await api.gql(`{ tasks(agentId: "${agentId}") { nodes { session { id } } } }`)).nodes
    const { task } = await steer(session.id)
    const messages = await chat.stored()
    const again = await post(api, `/agents/${agentId}/ai-sdk`, { id: chat.id, messages })
    slow.end.open('Slowly done')
    await Promise.all([sent, again.text()])
    expect([(await api.settled(task.id)).result, model.requests.length]).toEqual(['Done.', 2])
  })

  test('lets a running call and reads finish, and stops the side effects that had not begun', async () => {
    const { agentId, model } = await runwire.agent([calling(['slow'], ['refund', { order: 2 }], ['look'])], acting)
    const { id, session } = await api.send({ agentId })
    await slow.begun.opened
    await steer(session.id)
    slow.end.open('Slowly done')
    await api.settled(id)
    expect(linesOf(model.requests[1]).slice(4)).toEqual([
      'user: = Slowly done',
      'user: = Not run: the user sent a new message first.',
      'user: = Look 1',
      `user: ${correction}`,
    ])
  })

  test('keeps a response that it crossed from asking for an approval', async () => {
    const reply = byHand()
    const { agentId } = await runwire.agent([reply], { tools: ['refund'] })
    const { id, session } = await api.send({ agentId })
    const writer = await reply.begun
    await steer(session.id)
    writer.call('refund', { order: 2 })
    writer.end()
    expect([(await api.settled(id)).status, effects]).toEqual(['COMPLETED', []])
  })

  test("refuses a delegated task's approval and a client's call", async () => {
    const child = await runwire.agent([calling(['refund', { order: 2 }]), 'Gave up.'], { tools: ['refund'] })
    const { agentId } = await runwire.agent(
      [calling(['delegate', { agent: child.agentId, prompt: 'Refund' }]), 'Heard.', calling(['pick'])],
      acting,
    )
    const sessionId = await api.createSession({
      agentId,
      clientTools: [{ name: 'pick', description: 'Picks.', inputSchema: { type: 'object' } }],
    })
    const stream = api.followTask((await api.send({ sessionId })).id)
    await stream.until(({ toolUses }) => toolUses?.some(({ toolName }) => toolName === 'refund'))
    await steer(sessionId)
    await stream.all()
    const { id } = await api.turn({ sessionId })
    await steer(sessionId)
    await api.settled(id)
    expect([effects, await api.results(sessionId)]).toEqual([
      [],
      ['Gave up.', expect.stringContaining('waited for the client')],
    ])
  })

  test("follows the task's own message if that had not started, and outlasts a cancel", async () => {
    const { agentId, model } = await runwire.agent()
    await api.updateAgent(agentId, { paused: true })
    const { id, session } = await api.send({ agentId, text: 'First' })
    await steer(session.id)
    await api.cancel(id)
    await api.updateAgent(agentId, { paused: false })
    await api.settled((await steer(session.id, { text: 'Idle now' })).task.id)
    expect(linesOf(model.requests[0])).toEqual(['user: First', `user: ${correction}`, 'user: Idle now'])
  })

  test("by anyone but the task's requester waits in line", async () => {
    const tenant = await createTenant(runwire)
    const { agentId } = await tenant.agent([stalling()])
    const member = await tenant.join('MEMBER')
    const sessionId = await member.createSession({ agentId, visibility: 'WORKSPACE' })
    const running = await member.send({ sessionId })
    const { task } = await steer(sessionId, {}, tenant.owner)
    expect((await tenant.owner.read('task', task.id, 'heldBy')).heldBy).toBe('SESSION')
    await member.cancel(running.id)
    await tenant.owner.settled(task.id)
  })
})
