import { join } from 'node:path'
import { getNamedType, isNonNullType } from 'graphql'
import { beforeAll, expect, test } from 'vitest'
import { schema } from '../../src/graphql/schema.ts'
import { configFile, unrulyServer } from '../mcp/support/mcp.ts'
import { useRunwire } from '../support/runwire.ts'
import { scratchDir } from '../support/store.ts'
import { rights } from './support/rights.ts'
import { delivers, newEmail } from './support/tenant.ts'
import { createWorld, worldEnv, worldServers, worldTools } from './support/world.ts'

const mcpConfig = configFile({
  ...worldServers,
  failing: { command: process.execPath, args: ['--version'], workspaces: '*' },
  odd: { ...unrulyServer('odd', join(scratchDir(), 'journal')), workspaces: '*' },
})
const runwire = useRunwire({ tools: worldTools, env: { ...worldEnv, RUNWIRE_MCP_CONFIG: mcpConfig } })
let world
beforeAll(async () => {
  world = await createWorld(runwire)
})

function expectedOf({ may, see }, caller) {
  if (caller === 'revoked' || caller === 'expired') return 'UNAUTHENTICATED'
  if (may.includes(caller)) return 'allowed'
  return see.includes(caller) ? 'FORBIDDEN' : 'hidden'
}

async function follow(caller, document) {
  const stream = caller.subscribe(document)
  const stir = () => runwire.api.updateAgent(world.tenant.agentId, { description: newEmail() })
  if (await delivers(stream, stir)) return { value: stream.events[0], errors: stream.events[0].errors }
  const end = await stream.ended
  // A socket whose token is refused is closed with one of the protocol's two codes for that.
  return { errors: [4401, 4403].includes(end.code) ? [{ extensions: { code: 'UNAUTHENTICATED' } }] : end }
}

async function outcomeOf({ operation, name, kind, field }, caller) {
  const counts = getNamedType(field.type).name.endsWith('Connection')
  const document = `${kind} { ${await world.fill(operation)} { __typename ${counts ? 'totalCount' : ''} } }`
  const { value, errors } =
    kind === 'subscription'
      ? await follow(caller, document)
      : await caller.raw(document).then(({ data, errors }) => ({ value: data?.[name], errors }))
  const code = errors?.[0].extensions.code
  // A look-up hides with null, and never with an error.
  if (code) return code === 'NOT_FOUND' && isNonNullType(field.type) ? 'hidden' : code
  if (value === null || value.length === 0 || value.totalCount === 0) return 'hidden'
  if (kind === 'mutation') world.forgetUsedTargets()
  if (name === 'deleteWorkspace') world = await createWorld(runwire)
  return 'allowed'
}

test('the table has a row for every query, mutation, subscription and Node type', async () => {
  const fields = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()].flatMap((root) =>
    Object.keys(root.getFields()),
  )
  expect(fields.filter((field) => !rights.some(({ name }) => name === field))).toEqual([])

  const fetched = []
  for (const { operation } of rights.filter(({ name }) => name === 'node')) {
    fetched.push((await runwire.api.gql(`{ ${await world.fill(operation)} { __typename } }`)).__typename)
  }
  const types = schema.getPossibleTypes(schema.getType('Node')).map(({ name }) => name)
  expect(types.filter((type) => !fetched.includes(type))).toEqual([])
  expect(Object.keys(world.callers)).toEqual(expect.arrayContaining(rights.flatMap(({ may }) => may)))
})

test.each(rights.map((row) => [row.operation, row]))('%s', async (_operation, row) => {
  const [actual, expected] = [{}, {}]
  // Those who may not go first, so that the target is shown to have outlived their attempts.
  for (const caller of Object.keys(world.callers).sort((a, b) => row.may.includes(a) - row.may.includes(b))) {
    expected[caller] = expectedOf(row, caller)
    actual[caller] = await outcomeOf(row, world.callers[caller])
  }
  expect(actual).toEqual(expected)
})
