import { expect, test } from 'vitest'
import { useRunwire } from '../support/runwire.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { codeOf, createTenant, idsOf, setRole, updateSession } from './support/tenant.ts'

const runwire = useRunwire()
const { api } = runwire

test('lists, counts and look-ups agree on who sees which agent, session and task', async () => {
  const tenant = await createTenant(runwire)
  const [author, member, admin] = [await tenant.join('ADMIN'), await tenant.join('MEMBER'), await tenant.join('ADMIN')]
  const endUser = await tenant.endUser()
  const agents = {
    open: tenant.agentId,
    authors: await author.createAgent({ visibility: 'PRIVATE', model: runwire.standIn.script().id }),
    closed: (await tenant.agent()).agentId,
  }
  const tasks = { endUsers: await endUser.turn({ agentId: agents.open }) }
  for (const [name, agentId] of Object.entries(agents)) {
    for (const visibility of ['PRIVATE', 'WORKSPACE']) {
      tasks[`${name}-${visibility}`] = await author.turn({
        sessionId: await author.createSession({ agentId, visibility }),
      })
    }
    tasks[`${name}-issue`] = await author.createTask({ agentId, issueKey: 'A-1', waitSeconds: 50 })
  }
  tasks.background = await author.createTask({ agentId: agents.open, waitSeconds: 50 })
  await api.updateAgent(agents.closed, { visibility: 'PRIVATE' })
  await setRole(api, author, 'MEMBER')

  const allBut = (...names) => Object.keys(tasks).filter((name) => !names.includes(name))
  for (const [caller, agentNames, taskNames] of [
    [admin, Object.keys(agents), allBut()],
    [author, ['open', 'authors'], allBut('endUsers', 'closed-issue')],
    [member, ['open'], ['open-WORKSPACE', 'open-issue']],
    [endUser, ['open'], ['endUsers']],
  ]) {
    for (const [kind, idOf, all, seen] of [
      ['agent', (name) => agents[name], agents, agentNames],
      ['session', (name) => tasks[name].session.id, tasks, taskNames],
      ['task', (name) => tasks[name].id, tasks, taskNames],
    ]) {
      const expected = seen.map(idOf).sort()
      const { nodes, totalCount } = await caller.gql(`{ ${kind}s { totalCount nodes { id } } }`)
      const lookUps = Object.keys(all).map((name, index) => `n${index}: ${kind}(id: "${idOf(name)}") { id }`)
      const found = Object.values((await caller.raw(`{ ${lookUps} }`)).data).filter(Boolean)
      expect([idsOf(nodes), totalCount, idsOf(found)]).toEqual([expected, expected.length, expected])
    }
  }
  expect(await member.read('agent', agents.open, 'tasks { totalCount }')).toEqual({ tasks: { totalCount: 2 } })
})

test("a session's owner keeps it when its agent becomes private, and no longer reads the agent's settings", async () => {
  const tenant = await createTenant(runwire)
  const member = await tenant.join('MEMBER')
  const sessionId = await member.createSession({ agentId: tenant.agentId })
  await api.updateAgent(tenant.agentId, { visibility: 'PRIVATE', instructions: 'Secret' })
  expect(await member.read('session', sessionId, 'agent { id instructions model tools }')).toEqual({
    agent: { id: tenant.agentId, instructions: null, model: null, tools: null },
  })
})

test("in a shared session, a member cannot interrupt or cancel another's task, and its owner can", async () => {
  const tenant = await createTenant(runwire)
  const [author, guest, other] = [await tenant.join('MEMBER'), await tenant.join('MEMBER'), await tenant.join('MEMBER')]
  const { agentId } = await tenant.agent([stalling('Half')])
  const sessionId = await author.createSession({ agentId, visibility: 'WORKSPACE' })
  const task = await guest.send({ sessionId })
  await api.updateAgent(tenant.agentId, { paused: true })
  const background = await guest.createTask({ agentId: tenant.agentId, issueKey: 'A-1' })
  expect(await codeOf(other.send({ sessionId, whenBusy: 'INTERRUPT' }))).toBe('FORBIDDEN')
  expect(await other.gql(`mutation { cancelTasks(agentId: "${tenant.agentId}") { cancelled } }`)).toEqual({
    cancelled: 0,
  })
  expect(await author.cancel(task.id)).toMatchObject({ status: 'CANCELLED' })
  expect(await guest.cancel(background.id)).toMatchObject({ status: 'CANCELLED' })
})

test('a known issue key neither writes into a session that has been made private nor repeats its result', async () => {
  const tenant = await createTenant(runwire)
  const member = await tenant.join('MEMBER')
  const input = { agentId: tenant.agentId, issueKey: 'A-1', idempotencyKey: 'once', waitSeconds: 50 }
  const { session } = await member.createTask(input)
  await updateSession(tenant.owner, session.id, { visibility: 'PRIVATE' })
  for (const idempotencyKey of ['once', 'twice'])
    expect(await codeOf(member.createTask({ ...input, idempotencyKey }))).toBe('NOT_FOUND')
  expect(await runwire.api.read('session', session.id, 'tasks { totalCount }')).toEqual({ tasks: { totalCount: 1 } })
})

test('no schema is compiled for a caller who may not use it', async () => {
  const tenant = await createTenant(runwire)
  const outsider = (await createTenant(runwire)).owner
  const { agentId } = tenant
  const sessionId = await tenant.owner.createSession({ agentId })
  const broken = { type: 'object', properties: 17 }
  const clientTools = [{ name: 'pick', description: 'Picks.', inputSchema: broken }]
  const codesFor = (caller) =>
    Promise.all(
      [
        caller.createSession({ agentId, clientTools }),
        updateSession(caller, sessionId, { clientTools }),
        caller.send({ agentId, outputSchema: broken }),
        caller.send({ sessionId, outputSchema: broken }),
        caller.createTask({ agentId, outputSchema: broken }),
      ].map(codeOf),
    )
  expect(new Set(await codesFor(tenant.owner))).toEqual(new Set(['BAD_USER_INPUT']))
  expect(new Set(await codesFor(outsider))).toEqual(new Set(['NOT_FOUND']))
})
