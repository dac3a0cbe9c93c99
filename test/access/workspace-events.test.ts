import { expect, test } from 'vitest'
import { tool, useRunwire } from '../support/runwire.ts'
import { gate } from '../support/stand-in/stand-in.ts'
import { useEveryNode } from './support/nodes.ts'
import { createTenant, openFeed, updateSession } from './support/tenant.ts'

const runwire = useRunwire({ tools: [tool('write', () => 'written')] })
const { api } = runwire
const onEveryNode = useEveryNode(runwire)

/** On PostgreSQL, the feed is on another node than the changes. */
const feedOf = (tenant, caller) => openFeed(runwire, tenant, onEveryNode(caller).at(-1))

/** Gives a function that makes a change, and tells what each caller then hears of it. */
async function listen(tenant, callers) {
  const feeds = await Promise.all(Object.values(callers).map((caller) => feedOf(tenant, caller)))
  const isEnd = ({ nodeId, actor }) => nodeId === tenant.agentId && actor?.id === tenant.owner.userId
  return async (change) => {
    const starts = feeds.map(({ events }) => events.length)
    await change()
    // Everyone hears of this one, and after the change.
    await tenant.owner.updateAgent(tenant.agentId, { description: 'Next' })
    const heard = feeds.map(async (feed, index) => {
      await feed.until(() => feed.events.slice(starts[index]).some(isEnd))
      const events = feed.events.slice(starts[index]).filter(({ nodeId }) => nodeId !== tenant.agentId)
      for (const { action, node, nodeId } of events) expect(node?.id).toBe(action === 'DELETED' ? undefined : nodeId)
      return [
        Object.keys(callers)[index],
        [...new Set(events.map(({ type, action }) => `${type} ${action}`))].sort().join(', '),
      ]
    })
    return Object.fromEntries((await Promise.all(heard)).filter(([, what]) => what))
  }
}

async function audience() {
  const tenant = await createTenant(runwire)
  const callers = {
    admin: await tenant.join('ADMIN'),
    author: await tenant.join('MEMBER'),
    member: await tenant.join('MEMBER'),
    endUser: await tenant.endUser(),
  }
  return { tenant, ...callers, hear: await listen(tenant, callers) }
}

const to = (names, what) => Object.fromEntries(names.split(' ').map((name) => [name, what]))

test('a session is told to those who see it, and arrives as DELETED when it becomes hidden', async () => {
  const { tenant, author, endUser, hear } = await audience()
  const { agentId } = tenant
  let id
  const create = (caller) => async () => {
    id = await caller.createSession({ agentId })
  }
  const show = (visibility) => () => updateSession(author, id, { visibility })
  expect(await hear(create(author))).toEqual(to('admin author', 'SESSION CREATED'))
  expect(await hear(show('WORKSPACE'))).toEqual({ ...to('admin author', 'SESSION UPDATED'), member: 'SESSION CREATED' })
  expect(await hear(show('PRIVATE'))).toEqual({ ...to('admin author', 'SESSION UPDATED'), member: 'SESSION DELETED' })
  expect(await hear(() => author.remove('deleteSession', id))).toEqual(to('admin author', 'SESSION DELETED'))

  expect(await hear(create(endUser))).toEqual(to('admin endUser', 'SESSION CREATED'))
  expect(await hear(() => endUser.turn({ sessionId: id }))).toEqual(
    to('admin endUser', 'SESSION UPDATED, TASK CREATED, TASK UPDATED'),
  )
  expect(await hear(() => endUser.remove('deleteSession', id))).toEqual(to('admin endUser', 'SESSION DELETED'))
})

test('an agent is told to those who see it, and a deletion to those who saw it', async () => {
  const { admin, hear } = await audience()
  let id
  const create = async () => {
    id = await admin.createAgent({ visibility: 'PRIVATE' })
  }
  const show = (visibility) => () => admin.updateAgent(id, { visibility })
  expect(await hear(create)).toEqual({ admin: 'AGENT CREATED' })
  expect(await hear(show('WORKSPACE'))).toEqual({ admin: 'AGENT UPDATED', ...to('author member', 'AGENT CREATED') })
  expect(await hear(show('PRIVATE'))).toEqual({ admin: 'AGENT UPDATED', ...to('author member', 'AGENT DELETED') })
  expect(await hear(() => admin.remove('deleteAgent', id))).toEqual({ admin: 'AGENT DELETED' })
})

test('skills and members are told to members, and nothing is told of another workspace', async () => {
  const { tenant, admin, hear } = await audience()
  const made = {}
  const create = async () => {
    Object.assign(made, { skill: await admin.createSkill({ name: 'tea' }), member: await tenant.join('MEMBER') })
  }
  const remove = async () => {
    await admin.remove('deleteSkill', made.skill)
    await admin.remove('removeMember', made.member.memberId)
  }
  expect(await hear(create)).toEqual(to('admin author member', 'MEMBER CREATED, SKILL CREATED'))
  expect(await hear(remove)).toEqual(to('admin author member', 'MEMBER DELETED, SKILL DELETED'))
  expect(await hear(() => createTenant(runwire))).toEqual({})
})

test("an agent's status is told to a member who cannot see the task behind it", async () => {
  const tenant = await createTenant(runwire)
  const asked = gate()
  const { agentId } = await tenant.agent([(reply) => asked.opened.then(() => reply.call('write'))], {
    tools: ['write'],
  })
  const feed = await feedOf(tenant, await tenant.join('MEMBER'))
  const status = (wanted) => feed.until(({ node }) => node?.id === agentId && node.status === wanted)
  const task = await tenant.owner.send({ agentId })
  await status('WORKING')
  asked.open()
  await status('BLOCKED')
  await api.cancel(task.id)
  await status('IDLE')
  expect(feed.events.filter(({ type }) => type !== 'AGENT')).toEqual([])
})

test('`types` keeps only the events of those types', async () => {
  const { owner } = await createTenant(runwire)
  const feed = owner.subscribe('subscription { workspaceEvents(types: [SKILL]) { type actor { id } } }')
  for (let count = 0; feed.events.length < 2; count++) {
    await owner.createAgent()
    await owner.createSkill({ name: `skill-${count}` })
  }
  expect(feed.events.slice(0, 2)).toEqual(Array(2).fill({ type: 'SKILL', actor: { id: owner.userId } }))
})
