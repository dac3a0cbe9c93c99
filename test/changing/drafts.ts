import { describe, expect, onTestFinished, test } from 'vitest'
import { Chat, Client } from '../../src/client/index.ts'
import { codeOf, createTenant } from '../access/support/tenant.ts'
import { calling } from '../support/replies.ts'
import { api, effects, runwire } from './server.ts'
import { draft, publish, publishedId, rate } from './support.ts'

const systemOf = (model) => JSON.stringify(model.requests.at(-1).system)

describe('a draft', () => {
  test('answers only the turns that name it, by its own rules alone, until it is published', async () => {
    const { agentId, model } = await runwire.agent([], {
      instructions: 'Old',
      tools: [],
      writePolicy: 'DENY',
      maxCostUsd: 0,
    })
    const agentVersionId = await draft(api, agentId, {
      instructions: 'New',
      tools: ['refund'],
      writePolicy: 'ALLOW',
      maxCostUsd: null,
    })
    expect((await api.turn({ agentId })).error.code).toBe('BUDGET_EXCEEDED')
    model.add(calling(['refund', { order: 1 }]))
    const tried = await api.turn({ agentId, agentVersionId })
    await api.settled((await api.retry(tried.id)).id)
    expect([effects, model.requests.length, systemOf(model)]).toEqual([[1], 3, expect.stringContaining('New')])
    const versions = async () =>
      (await api.read('agent', agentId, 'versions { nodes { draft published } }')).versions.nodes
    expect(await versions()).toEqual([
      { draft: true, published: false },
      { draft: false, published: true },
    ])
    await publish(api, agentVersionId)
    expect(await versions()).toEqual([
      { draft: false, published: true },
      { draft: false, published: false },
    ])
    expect((await api.turn({ agentId })).status).toBe('COMPLETED')

    const other = await api.createAgent()
    expect(await codeOf(api.send({ agentId: other, agentVersionId }))).toBe('NOT_FOUND')
    await expect(draft(api, agentId, { name: 'Renamed' })).rejects.toMatchObject({ field: 'name' })
  })

  test('that is gone back from gives way to the skills as they were, which other changes leave alone', async () => {
    const [kept, other] = [
      await api.createSkill({ name: 'kept', content: 'Good' }),
      await api.createSkill({ name: 'other' }),
    ]
    const agentId = await api.createAgent({ skillIds: [kept] })
    const first = await publishedId(api, agentId)
    await api.mutate('updateSkill', { content: 'Bad' }, 'skill { id }', kept)
    await publish(api, await draft(api, agentId, { skillIds: [kept, other] }))
    const skills = () => api.read('agent', agentId, 'skills { name } version { skills { content } }')
    expect((await skills()).skills).toHaveLength(2)
    await publish(api, first)
    await api.updateAgent(agentId, { instructions: 'Changed' })
    expect(await skills()).toEqual({ skills: [{ name: 'kept' }], version: { skills: [{ content: 'Good' }] } })
    await api.mutate('updateSkill', { content: 'Better' }, 'skill { id }', kept)
    expect((await skills()).version.skills).toEqual([{ content: 'Better' }])
  })
})

test("each user has one rating of an answer, and a version's figures count them", async () => {
  const tenant = await createTenant(runwire)
  const { agentId } = await tenant.agent(['Fine.', (reply) => reply.refuse(403, 'No')])
  const customer = await tenant.endUser({ agentIds: [agentId] })
  const { session } = await customer.turn({ agentId })
  await customer.turn({ agentId })
  const client = new Client(api.url, customer.token)
  const chat = new Chat(client, { sessionId: session.id })
  onTestFinished(() => chat.close())
  await expect.poll(() => chat.state.loading).toBe(false)
  const [question, answer] = chat.state.messages
  await chat.rate(answer.id, 'UP')
  await chat.rate(answer.id, 'DOWN', ' Too short ')
  expect(chat.state.messages[1].viewerFeedback).toEqual({ rating: 'DOWN', comment: 'Too short' })
  await rate(tenant.owner, answer.id, 'UP')
  expect(await codeOf(rate(customer, question.id, 'UP'))).toBe('BAD_USER_INPUT')

  const listed = () =>
    tenant.owner.gql('{ feedback(rating: DOWN) { nodes { comment author { endUserId } message { text } } } }')
  expect((await listed()).nodes).toEqual([
    { comment: 'Too short', author: { endUserId: 'customer' }, message: { text: 'Fine.' } },
  ])
  const stats = async (caller) =>
    (await caller.read('agent', agentId, 'version { stats { tasks failed up down medianSeconds } }')).version.stats
  expect(await stats(tenant.owner)).toEqual({ tasks: 2, failed: 1, up: 1, down: 1, medianSeconds: expect.any(Number) })
  expect(await stats(await tenant.join('MEMBER'))).toBeNull()
  await chat.rate(answer.id, null)
  expect((await listed()).nodes).toEqual([])
  expect((await customer.messages(await chat.fork())).map(({ text }) => text)).toEqual(['Hello', 'Fine.'])
})
