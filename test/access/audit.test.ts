import { beforeAll, expect, test } from 'vitest'
import { useRunwire } from '../support/runwire.ts'
import { rights } from './support/rights.ts'
import { codeOf, tokenBy } from './support/tenant.ts'
import { createWorld, worldEnv, worldTools } from './support/world.ts'

const runwire = useRunwire({ tools: worldTools, env: worldEnv })
let world
beforeAll(async () => {
  world = await createWorld(runwire)
})

const logOf = async (caller, workspaceId) =>
  (
    await caller.gql(
      `{ auditLog(workspaceId: "${workspaceId}", first: 200) { nodes { id action actor { id } targetId details } } }`,
    )
  ).nodes

test('tool calls are recorded for their requester, and no entry holds a secret or conversation text', async () => {
  const { callers, targets } = world
  const log = await logOf(callers.admin, targets.Workspace)
  expect(log.filter(({ action }) => action.startsWith('tool:'))).toMatchObject([
    { action: 'tool:look', actor: { id: callers.author.userId }, targetId: targets.ToolUse },
  ])
  const text = JSON.stringify(log)
  expect(text).not.toMatch(/(PRIVATE|STAFF)-(prompt|question|answer|thinking|input|output|title|rule|profile|metadata)/)
  for (const { token } of Object.values(callers)) expect(text).not.toContain(token)
})

test('every mutation leaves one entry when it succeeds, and none when it is refused', async () => {
  const { owner, readOnly } = world.callers
  // The operator's own are recorded elsewhere, and the log goes with a workspace that is deleted.
  const apart = ['createWorkspace', 'reloadMcp', 'deleteWorkspace']
  const byPeople = rights.filter(({ may }) => may.length > 0)
  for (const { name, operation } of byPeople.filter(({ kind, name }) => kind === 'mutation' && !apart.includes(name))) {
    const document = `mutation { ${await world.fill(operation)} { __typename } }`
    const [newest] = await logOf(owner, world.tenant.id)
    expect(await codeOf(readOnly.gql(document))).toBe('FORBIDDEN')
    await owner.gql(document)
    world.forgetUsedTargets()
    const log = await logOf(owner, world.tenant.id)
    const added = log.slice(
      0,
      log.findIndex(({ id }) => id === newest.id),
    )
    expect(added.filter(({ action }) => !action.startsWith('tool:'))).toMatchObject([
      { action: name, actor: { id: owner.userId }, targetId: /Mcp|^erase/.test(name) ? null : expect.any(String) },
    ])
  }
})

test("a workspace's log begins with its creation, and holds nothing of another", async () => {
  const { id } = (await runwire.api.mutate('createWorkspace', { name: 'New' }, 'workspace { id }')).workspace
  await tokenBy(world.callers.owner)
  expect(await logOf(runwire.api, id)).toMatchObject([{ action: 'createWorkspace', targetId: id }])
})
