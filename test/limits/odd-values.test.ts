import fc from 'fast-check'
import { getNullableType, isEnumType, isInputObjectType, isListType, isNonNullType } from 'graphql'
import { afterAll, expect, onTestFinished, test, vi } from 'vitest'
import { createCase, publishedId, runEval } from '../changing/support.ts'
import { configFile } from '../mcp/support/mcp.ts'
import { startProtectedServer } from '../mcp/support/protected-server.ts'
import { threadOf } from '../recordings/support.ts'
import { createLocalAgent } from '../runtimes/support/fake-daemon.ts'
import { httpToolInput } from '../support/backend.ts'
import { upload } from '../support/documents.ts'
import { png } from '../support/images.ts'
import { calling } from '../support/replies.ts'
import { tool, useRunwire } from '../support/runwire.ts'
import { onPostgres } from '../support/store.ts'
import { createTrigger } from '../triggers/support/triggers.ts'
import { allowPrivate, deliveriesOf, startReceiver } from '../webhooks/support/receiver.ts'
import { oddValues, spoiltCursors } from './support/odd-values.ts'
import { fieldsWithArguments, operationFor, placesIn, schema } from './support/schema-inputs.ts'
import { openSocket } from './support/socket.ts'

const seed = Number(process.env.ODD_VALUES_SEED ?? 1)
const remote = await startProtectedServer()
afterAll(() => remote.close())
const runwire = useRunwire({
  tools: [tool('pay', () => 'paid')],
  env: {
    ...allowPrivate,
    RUNWIRE_MCP_CONFIG: configFile({ own: { url: remote.url, oauth: 'user', workspaces: '*' } }),
  },
})
const codes = schema
  .getType('ErrorCode')
  .getValues()
  .map(({ name }) => name)
  .filter((code) => code !== 'INTERNAL')
const leak = /\.[jt]s:\d+|node_modules|select .* from |insert into|violates|invalid input syntax|invalid byte/i
let count = 0

/** A workspace with one of everything, so that a field's valid arguments lead somewhere. */
async function newWorld() {
  const idOf = async (api, name, input, kind) => (await api.mutate(name, input, `${kind} { id }`))[kind].id
  const workspace = await idOf(runwire.api, 'createWorkspace', { name: 'Odd' }, 'workspace')
  const api = runwire.api.as(
    (await runwire.api.mutate('createToken', { name: 'A', workspaceId: workspace }, 'secret')).secret,
  )
  const model = runwire.standIn.script()
  const agent = await api.createAgent({ model: model.id, tools: ['pay'] })
  const clientTools = [{ name: 'pick', description: 'Picks.', inputSchema: { type: 'object' } }]
  async function waitingTask() {
    model.add(calling(['pay'], ['pick']))
    const task = await api.turn({ sessionId: await api.createSession({ agentId: agent, clientTools }) })
    const [approval, clientCall] = (await api.read('task', task.id, 'pendingToolUses { id }')).pendingToolUses
    return { task: task.id, node: task.id, session: task.session.id, tooluse: approval.id, clientCall: clientCall.id }
  }
  const ids = {
    workspace,
    agent,
    ...(await waitingTask()),
    skill: await api.createSkill({ name: 'odd' }),
    knowledgedoc: (await api.mutate('loadKnowledge', { files: [{ path: 'a', content: 'odd' }] }, 'docs { id }')).docs[0]
      .id,
    member: await idOf(api, 'addMember', { email: 'odd@example.com' }, 'member'),
    token: await idOf(api, 'createToken', { name: 'Spare' }, 'token'),
  }
  return { api, ids, model: model.id, waitingTask }
}

/** Arguments that the field accepts, with the optional ones on these paths filled in too. */
function validArguments(field, world, paths) {
  const byName = {
    email: `odd-${++count}@example.com`,
    model: world.model,
    url: 'https://odd.invalid/',
    avatarUrl: 'https://example.com/a.png',
    data: png(1, 1).toString('base64'),
    thread: threadOf([]),
    cron: '@yearly',
    server: 'own',
    returnUrl: world.api.url,
    code: world.code,
    jwksUrl: remote.url,
    endUserId: 'odd',
    timezone: 'UTC',
    inputSchema: { type: 'object' },
    expiresAt: '2999-01-01T00:00:00Z',
  }
  const byType = { String: `odd-${count}`, Int: 1, Float: 1, Boolean: true, JSON: {}, DateTime: '2026-01-01T00:00:00Z' }
  const idFor = (name) =>
    Object.entries(world.ids).find(([kind]) => (name === 'id' ? field.name : name).toLowerCase().includes(kind))?.[1]
  const fill = (inputs, wanted) =>
    Object.fromEntries(
      inputs.flatMap(({ name, type }) => {
        const below = wanted.filter(([head]) => head === name).map((path) => path.slice(1))
        const needed = isNonNullType(type) || below.length > 0 || (field.name === 'sendMessage' && name === 'agentId')
        return needed ? [[name, valueFor(name, getNullableType(type), below)]] : []
      }),
    )
  function valueFor(name, type, wanted) {
    if (isListType(type))
      return [
        valueFor(
          name,
          getNullableType(type.ofType),
          wanted.map((path) => path.slice(1)),
        ),
      ]
    if (isInputObjectType(type)) return fill(Object.values(type.getFields()), wanted)
    if (isEnumType(type)) return type.getValues()[0].name
    return byName[name] ?? (type.name === 'ID' ? idFor(name) : byType[type.name])
  }
  const values = fill(field.args, paths)
  if (field.name === 'sendMessage' && values.input.sessionId)
    Object.assign(values.input, { agentId: null, whenBusy: 'ENQUEUE' })
  if (field.name === 'createIdentityProvider') values.input.jwksUrl = remote.url
  if (/^(create|update)EvalCase/.test(field.name))
    Object.assign(values.input, { checks: [{ lacks: 'A' }], ...(!values.input.taskId && { prompt: 'Hi' }) })
  if (field.name === 'createTrigger') values.input.cron = '@yearly'
  if (field.name === 'importSkill') values.input.files[0].path = 'odd/SKILL.md'
  if (field.name === 'reportRun' && Object.keys(values.input.output[0]).length === 0)
    values.input.output[0].textDelta = 'A'
  if (field.name === 'addTranscript' && !values.input.segments) values.input.captions = '0:01 --> 0:02\nHi'
  if (field.name === 'submitToolResult') Object.assign(values.input, { toolUseId: world.ids.clientCall, output: 'Red' })
  return values
}

function oddFor({ path, type }, world, cursor) {
  if (isListType(type)) return [null, [], [null]]
  if (isInputObjectType(type)) return [null, {}, JSON.parse('{"__proto__": {}}')]
  if (isEnumType(type)) return [null, '', '__proto__', ...type.getValues().map(({ name }) => name)]
  const cursors = cursor && ['after', 'before'].includes(path.at(-1)) ? spoiltCursors(cursor) : []
  return [null, ...oddValues[type.name], ...cursors, ...(type.name === 'ID' ? Object.values(world.ids) : [])]
}

function put(target, [head, ...rest], value) {
  if (typeof target !== 'object' || target === null) return
  if (rest.length === 0) target[head] = structuredClone(value)
  else put(target[head], rest, value)
}

/**
 * A subscription may rightly stay silent, so silence proves nothing. This waits until it has ended or the server counts
 * it as open, ends it by revoking its token, and gives every error but that one.
 */
async function subscribeUntilRevoked(api, query, variables) {
  const openCount = () => runwire.api.metric('runwire_subscriptions')
  const { secret, token } = await api.mutate('createToken', { name: 'Subscriber' }, 'secret token { id }')
  const stream = api.as(secret).subscribe(query, variables)
  let ended = false
  void stream.ended.then(() => {
    ended = true
  })
  await expect.poll(async () => ended || (await openCount()) > 0).toBe(true)
  await api.remove('revokeToken', token.id)
  const ending = (await stream.ended) ?? []
  expect(ending, 'The socket must stay open').toBeInstanceOf(Array)
  expect(await openCount(), 'An ended subscription must be let go').toBe(0)
  const errors = [...stream.events.flatMap((event) => event.errors ?? []), ...ending].filter(
    ({ extensions }) => extensions?.code !== 'UNAUTHENTICATED',
  )
  return errors.length > 0 ? { errors } : { data: stream.events }
}

test.each(fieldsWithArguments.map((one) => [`${one.parent}.${one.field.name}`, one]))(
  '%s answers odd values with a result or a plain refusal',
  async (_name, { parent, field }) => {
    const world = await newWorld()
    if (field.name === 'retryTask') await world.api.cancel(world.ids.task)
    if (/Trigger$/.test(field.name))
      world.ids.trigger = (await createTrigger(world.api, world.ids.agent, { cron: '@yearly' })).id
    if (/Webhook/.test(parent + field.name)) {
      // The world's one task is waiting already, and no other is sent, so nothing is ever delivered.
      const input = { url: 'https://odd.invalid/', topics: ['TASK_FAILED'] }
      world.ids.webhook = (await world.api.mutate('createWebhook', input, 'webhook { id }')).webhook.id
    }
    if (/^(update|delete)HttpTool/.test(field.name))
      world.ids.httptool = (
        await world.api.mutate('createHttpTool', httpToolInput('odd', remote.url), 'httpTool { id }')
      ).httpTool.id
    if (/^(update|delete)IdentityProvider/.test(field.name)) {
      const input = { issuer: remote.openId.url, audience: field.name, agentIds: [world.ids.agent] }
      world.ids.provider = (
        await world.api.mutate('createIdentityProvider', input, 'identityProvider { id }')
      ).identityProvider.id
    }
    if (field.name === 'addKnowledgeFile') world.ids.file = (await upload(world.api, 'odd.txt', 'Odd')).id
    if (field.name === 'deleteMemory')
      world.ids.memory = (await world.api.mutate('createMemory', { text: 'Odd' }, 'memory { id }')).memory.id
    if (field.name === 'rateMessage') world.ids.message = (await world.api.messages(world.ids.session))[1].id
    if (/Eval|Queryeval|publish/.test(parent + field.name)) {
      const agentversion = await publishedId(world.api, world.ids.agent)
      const evalcase = await createCase(world.api, { agentId: world.ids.agent, prompt: 'Hi' })
      // The more exact names come first, since the first that a field's name holds is taken.
      world.ids = {
        agentversion,
        evalcase,
        case: evalcase,
        eval: (await runEval(world.api, agentversion)).id,
        ...world.ids,
      }
    }
    if (/endUser/i.test(field.name)) await world.api.createSession({ agentId: world.ids.agent, endUserId: 'odd' })
    if (field.name === 'completeMcpAuthorization')
      world.code = (await remote.consent(world.api, 'own', 'a')).searchParams.get('code')
    if (field.name === 'rotateSecret') world.ids.secret = (await createLocalAgent(world.api)).runtimeId
    if (field.name === 'redeliverWebhook') {
      const receiver = await startReceiver()
      onTestFinished(() => receiver.close())
      await receiver.register(world.api, { topics: ['TASK_CANCELLED'] })
      await world.api.cancel(world.ids.task)
      world.ids.delivery = (await vi.waitUntil(async () => (await deliveriesOf(world.api, receiver))[0], 30_000)).id
    }
    const isRoot = ['Query', 'Mutation', 'Subscription'].includes(parent)
    const query = operationFor({ parent, field }, isRoot ? undefined : world.ids[parent.toLowerCase()])
    // Only the operator's own token makes and deletes workspaces.
    let api = /^(create|delete)Workspace$/.test(field.name) ? runwire.api : world.api
    // An answer or a report is taken once. A repeat is turned away before its odd values are looked at.
    let renew = /^(decideToolUse|submitToolResult)$/.test(field.name) && world.waitingTask
    if (/Runtime$|Run$|^claimTask$/.test(field.name)) {
      const { runtimeId, agentId, secret, daemon } = await createLocalAgent(api)
      let task: { id: string } | undefined
      async function claimedRun() {
        if (task) await world.api.cancel(task.id)
        task = await world.api.createTask({ agentId })
        return { run: (await daemon.claim()).runId }
      }
      Object.assign(world.ids, { runtime: runtimeId }, await claimedRun())
      if (field.name.endsWith('Run')) renew = claimedRun
      if (field.name === 'deleteRuntime') await api.remove('deleteAgent', agentId)
      if (!field.name.endsWith('Runtime')) api = api.as(secret)
    }

    const socket = await openSocket(api)
    async function send(changes) {
      const variables = validArguments(
        field,
        world,
        changes.map(({ path }) => path),
      )
      for (const { path, value } of changes) put(variables, path, value)
      if (parent === 'Subscription') return subscribeUntilRevoked(api, query, variables)
      // Single values are many, and a socket carries them at a fraction of the cost.
      const answer = await (changes.length === 1 ? socket.ask(query, variables) : api.raw(query, variables))
      if (renew && !answer.errors) Object.assign(world.ids, await renew())
      return answer
    }
    async function isAnsweredPlainly(changes) {
      const { data, errors = [] } = await send(changes)
      expect(data ?? errors[0]).toBeDefined()
      for (const error of errors) expect(codes).toContain(error.extensions?.code)
      expect(JSON.stringify(errors)).not.toMatch(leak)
    }

    const { data, errors } = await send([])
    expect(errors, 'The valid arguments must be accepted').toBeUndefined()
    const cursor = (data.node ?? data).it?.edges?.[0]?.cursor
    const choices = placesIn(field.args).map((place) =>
      oddFor(place, world, cursor).map((value) => ({ path: place.path, value })),
    )
    // Each odd value alone among valid ones, so that no other check hides it, and then mixtures.
    // The embedded database is slow at thousands of requests, and gets only the mixtures.
    // ODD_VALUES=all tries every one on PostgreSQL, which takes minutes. Otherwise a seeded sample stands for them.
    const singles = choices.flat().map((change) => [[change]])
    const sampled = () => fc.sample(fc.constantFrom(...singles), { seed, numRuns: Math.ceil(singles.length / 8) })
    const examples = onPostgres ? (process.env.ODD_VALUES === 'all' ? singles : sampled()) : []
    const mixtures = fc.array(fc.oneof(...choices.map((one) => fc.constantFrom(...one))), {
      minLength: 2,
      maxLength: 3,
    })
    await fc.assert(fc.asyncProperty(mixtures, isAnsweredPlainly), { seed, examples, numRuns: examples.length + 10 })
  },
)
