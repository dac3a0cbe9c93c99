import { getNamedType, isAbstractType, isLeafType } from 'graphql'
import { beforeAll, expect, test } from 'vitest'
import { schema } from '../../src/graphql/schema.ts'
import { useRunwire } from '../support/runwire.ts'
import { rights } from './support/rights.ts'
import { delivers, updateSession } from './support/tenant.ts'
import { createWorld, marker, worldEnv, worldTools } from './support/world.ts'

const runwire = useRunwire({
  tools: worldTools,
  env: { ...worldEnv, RUNWIRE_MAX_QUERY_TOKENS: '100000', RUNWIRE_MAX_QUERY_COST: '2000000000' },
})
let world
beforeAll(async () => {
  world = await createWorld(runwire)
})

/** Selects every field of what the operation gives, and of what those give, to this many objects deep. */
function selectingAll({ kind, field }, operation, depth = 3) {
  const fragments = new Map()
  function spread(type, left) {
    const name = `${type.name}${left}`
    if (!fragments.has(name))
      fragments.set(name, `fragment ${name} on ${type.name} { __typename ${inside(type, left)} }`)
    return `...${name}`
  }
  function inside(type, left) {
    if (isAbstractType(type)) return schema.getPossibleTypes(type).map((possible) => spread(possible, left))
    const below = /(Connection|Edge|Payload)$/.test(type.name) ? left : left - 1
    return Object.values(type.getFields()).map(({ name, type: fieldType }) => {
      const [aliased, named] = [`${type.name}_${name}: ${name}`, getNamedType(fieldType)]
      if (isLeafType(named)) return aliased
      return below > 0 ? `${aliased} { ${spread(named, below)} }` : ''
    })
  }
  return `${kind} { ${operation} { ${spread(getNamedType(field.type), depth)} } } ${[...fragments.values()].join(' ')}`
}

const rowOf = (name) => rights.find((row) => row.name === name)

/** The table's operations, every list unfiltered, and every planted object by its id. */
const attempts = () => [
  ...['sessions', 'tasks'].map((name) => ({ ...rowOf(name), operation: `${name}(workspaceId: $Workspace)` })),
  ...Object.entries(world.targets).flatMap(([name, id]) =>
    typeof id === 'string' ? { ...rowOf('node'), operation: `node(id: $${name})` } : [],
  ),
  ...rights,
]

async function follow(caller, document) {
  const stream = caller.subscribe(document)
  const { Agent, privateAgent, Session, sharedSession, Skill } = world.targets
  // The change that everyone sees comes last, so the others have been judged once it arrives.
  const stir = async () => {
    await runwire.api.updateAgent(privateAgent, { maxIterations: 7 })
    await runwire.api.mutate('updateSkill', { content: 'STAFF-content' }, 'skill { id }', Skill)
    for (const id of [Session, sharedSession]) await updateSession(runwire.api, id, { model: null })
    await runwire.api.updateAgent(Agent, { maxIterations: 7 })
  }
  if (!(await delivers(stream, stir))) return stream.ended
  if (document.includes('{ workspaceEvents')) {
    const isLast = (event) => event.WorkspaceEvent_nodeId === Agent
    await stream.until(isLast)
    const from = stream.events.length
    await stir()
    await stream.until(() => stream.events.slice(from).some(isLast))
  } else await stream.until('TaskFinished')
  await stream.close()
  return stream.events
}

async function markersReachedBy(caller) {
  const reached = new Set()
  for (const row of attempts()) {
    const document = selectingAll(row, await world.fill(row.operation))
    const answer = await (row.kind === 'subscription' ? follow(caller, document) : caller.raw(document))
    const text = JSON.stringify(answer)
    // An operation that was refused for its form would have shown nothing.
    expect(text, row.operation).not.toMatch(
      /"code":"(BAD_USER_INPUT|LIMIT_EXCEEDED|RATE_LIMITED|INTERNAL|UNAUTHENTICATED)"/,
    )
    if (row.kind === 'mutation' && !answer.errors) world.forgetUsedTargets()
    for (const found of text.match(marker) ?? []) reached.add(found.toLowerCase())
  }
  return [...reached].sort()
}

const prefixed = (prefix, words) => words.split(' ').map((word) => `${prefix}-${word}`)
const forMembers = [
  ...prefixed(
    'staff',
    'argument content email file heading instructions key knowledge prompt purpose runtime skill title workspace',
  ),
  'tenant-description',
]

test('an owner reaches every marker, so the search can find them', async () => {
  const all = [
    ...prefixed(
      'private',
      'agent answer claim customer endpoint hook input instructions issue key metadata output profile prompt',
    ),
    ...prefixed(
      'private',
      'provider question rule speech thinking title token trigger upload memory comment check case',
    ),
    ...prefixed('staff', 'metadata profile rule'),
    ...forMembers,
  ]
  const reached = new Set()
  for (const row of attempts().filter(({ name }) => name === 'node')) {
    const answer = await world.callers.owner.raw(selectingAll(row, await world.fill(row.operation), 2))
    for (const found of JSON.stringify(answer).match(marker) ?? []) reached.add(found.toLowerCase())
  }
  expect([...reached].sort()).toEqual(all.sort())
})

test.each([
  ['outsider', []],
  ['elsewhere', []],
  ['endUser', ['tenant-description']],
  ['jwt', ['tenant-description']],
  ['member', forMembers],
])('%s reaches only the markers that are meant for them', async (caller, allowed) => {
  expect(await markersReachedBy(world.callers[caller])).toEqual(allowed)
})
