import { expect, test } from 'vitest'
import { createTenant } from '../access/support/tenant.ts'
import { shoot } from '../support/images.ts'
import { api, runwire } from './server.ts'

// any-history.test.ts holds rebuilt requests against those that were sent, over random histories.

const requestsOf = async (caller, id) =>
  (await caller.read('session', id, 'contextBuilds { nodes { request } }')).contextBuilds.nodes.map(
    ({ request }) => request,
  )

test('a request is rebuilt as it was sent, whatever has changed since, with a reference for each image', async () => {
  const skillId = await api.createSkill({ name: 'brewing' })
  const refusing = (reply) => reply.refuse(400, 'thinking.type is not supported')
  const settings = { instructions: 'Old', tools: ['*'], skillIds: [skillId], runtimeConfig: { thinking: true } }
  const { agentId, model } = await runwire.agent([refusing, shoot(3), '{}'], settings)
  const sessionId = await api.createSession({ agentId, projectProfile: { name: 'Old' }, immutableRules: ['Be kind.'] })
  await api.turn({
    sessionId,
    pageContext: 'A page',
    outputSchema: { type: 'object', properties: {}, additionalProperties: false },
  })
  await api.updateAgent(agentId, { instructions: 'New', tools: [] })
  await api.remove('deleteSkill', skillId)
  await api.mutate('updateSession', { projectProfile: { name: 'New' } }, '__typename', sessionId)
  await api.turn({ sessionId, replaceMessageId: (await api.messages(sessionId))[0].id })

  const withReference = (_key, value) =>
    value?.type === 'base64' ? { ...value, data: expect.stringMatching(/^\[file blb_\w+, \d+ bytes\]$/) } : value
  expect(await requestsOf(api, sessionId)).toEqual(JSON.parse(JSON.stringify(model.requests.slice(1)), withReference))
})

test('it is null for a member, and once a memory in it has been deleted', async () => {
  const tenant = await createTenant(runwire)
  const { agentId, model } = await tenant.agent([], { tools: ['remember'] })
  const member = await tenant.join('MEMBER')
  const { memory } = await member.mutate('createMemory', { text: 'Likes tea' }, 'memory { id }')
  const { session } = await member.turn({ agentId })
  expect([await requestsOf(tenant.owner, session.id), await requestsOf(member, session.id)]).toEqual([
    model.requests,
    [null],
  ])
  expect(JSON.stringify(model.requests)).toContain('Likes tea')
  await member.remove('deleteMemory', memory.id)
  expect(await requestsOf(tenant.owner, session.id)).toEqual([null])
})
