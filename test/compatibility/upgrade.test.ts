import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { startEmbeddingService } from '../knowledge/support/embedding-service.ts'
import { configFile, place } from '../mcp/support/mcp.ts'
import { png, widthsIn } from '../support/images.ts'
import { post } from '../triggers/support/triggers.ts'
import { createInstallation } from './support/installation.ts'
import { makeOldData, pendingCallOf, skillFile } from './support/old-data.ts'
import { describeReleases } from './support/releases.ts'
import { schemaOf, takeSnapshot } from './support/snapshot.ts'
import { thrownText } from './support/tools.js'

function tablesOf(release) {
  const folder = join(release, 'migrations')
  const text = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'))
  return [...text.join('').matchAll(/^create (?:unlogged )?table (\w+)/gm)].map(([, name]) => name)
}

function mcpConfig() {
  const server = join(import.meta.dirname, '../mcp/support/unruly-server.js')
  const env = { JOURNAL: configFile(), LABEL: place('session.LABEL') }
  return configFile({ desk: { command: process.execPath, args: [server], env } })
}

/** Finishes what was left unfinished, and adds to the other sessions. Gives how each task ended, and what models got. */
async function carryOn(api, old) {
  const { models, people, endUser } = old
  for (const model of Object.values(models)) Object.assign(model, { requests: [], replies: [] })
  const approve = async (caller, task) => caller.decide(await pendingCallOf(caller, task), true)
  const say = ({ session }) => api.send({ sessionId: session.id, text: 'And now?' })

  await approve(api, old.approval)
  await approve(api, old.reasoning)
  await approve(api, old.parent.child)
  await approve(api.as(endUser.secret), endUser)
  await api.as(people.member).submit(await pendingCallOf(api, old.clientTool), { output: '2 mugs' })
  await api.updateAgent(old.queued.agentId, { paused: false })
  models.skills.add((reply) => reply.call('load_skill', { name: 'tea', path: skillFile.path }, 'toolu_file'))
  models.mcp.add((reply) => reply.call('mcp__desk__search', {}, 'toolu_search'))
  const tasks = [
    ...[old.approval, old.approval.behind, old.reasoning, old.parent, endUser, old.clientTool, old.queued],
    await api.retry(old.recording.id),
    ...(await Promise.all([old.skills, old.mcp, old.compacted, old.edited, old.imported, old.oddText].map(say))),
  ]
  const ends = []
  for (const { id } of tasks) ends.push((await api.followTask(id).all()).at(-1).task)
  const claim = await api
    .as(old.local.secret)
    .gql(`mutation { claimTask(waitSeconds: 30) { claim { taskId prompt instructions priorSessionId priorWorkDir
      skills { name files { path content } } } } }`)
  await api.closeStreams()
  return {
    ends: ends.map(({ status, result, error }) => ({ status, result, error })),
    requests: Object.fromEntries(Object.entries(models).map(([name, { requests }]) => [name, [...requests]])),
    ...claim,
  }
}

/** The snapshot with the differences that are meant, which docs/upgrading.md lists. */
function withCorrections(snapshot, old, errorForEndUsers) {
  const sessionId = old.privateAgent.session.id
  const hiddenBuilds = snapshot[`operator Session ${sessionId}`].contextBuilds.nodes.map(({ id }) => id)
  const corrected = Object.entries(snapshot).map(([key, value]) => {
    const [reader, type, id] = key.split(' ')
    if (reader === 'endUser') return [key, JSON.parse(JSON.stringify(value).replaceAll(thrownText, errorForEndUsers))]
    if (reader !== 'member') return [key, value]
    if (type === 'Session' && id === sessionId) return [key, { ...value, contextBuilds: null, lastContextBuild: null }]
    return [key, hiddenBuilds.includes(id) ? null : value]
  })
  return Object.fromEntries(corrected)
}

describeReleases((release) => {
  const schema = schemaOf(release)
  const snapshotOf = (api) =>
    takeSnapshot(schema, { operator: api, member: api.as(old.people.member), endUser: api.as(old.endUser.secret) })
  const thrownErrorFor = async (reader) =>
    (await reader.messages(old.endUser.failed.session.id, '... on ToolUse { toolName result { error } }')).find(
      ({ toolName }) => toolName === 'billing',
    ).result.error
  let embeddings, installation, old, emptyTables, before, after, withoutUpgrade, api

  beforeAll(async () => {
    embeddings = await startEmbeddingService()
    installation = await createInstallation(release, {
      OPENAI_BASE_URL: embeddings.url,
      OPENAI_API_KEY: 'sk-embedding-key',
      RUNWIRE_MCP_CONFIG: mcpConfig(),
      RUNWIRE_PUBLIC_URL: 'https://runwire.example.com',
      RUNWIRE_MAX_QUERY_COST: '100000000',
    })
    installation.env.OLLAMA_HOST = installation.standIn.allEnv.OLLAMA_HOST
    const node = await installation.startReleased()
    old = await makeOldData(node.api, installation)
    before = await snapshotOf(node.api)
    await node.stop()
    const isEmpty = (table) => `select '${table}' as name where not exists (select from ${table})`
    emptyTables = await installation.sql(tablesOf(release).map(isEmpty).join(' union all '))

    const twin = await installation.startReleased(await installation.copy())
    withoutUpgrade = await carryOn(twin.api, old)
    await twin.stop()

    api = await installation.startToday()
    after = await snapshotOf(api)
  }, 240_000)
  afterAll(() => {
    embeddings?.close()
    return installation?.close()
  })

  test('the data has rows in every table, and every type of node, event and block', () => {
    expect(emptyTables).toEqual([])
    const text = JSON.stringify(before)
    const types = ['Node', 'SessionEvent', 'ContentBlock'].flatMap((name) =>
      schema.getPossibleTypes(schema.getType(name)),
    )
    expect(types.map(String).filter((type) => !text.includes(`"__typename":"${type}"`))).toEqual([])
  })

  test('everyone reads what they read before, in the API and in both plain streams', async () => {
    const expected = withCorrections(before, old, await thrownErrorFor(api.as(old.endUser.secret)))
    expect.soft(Object.keys(after).sort()).toEqual(Object.keys(expected).sort())
    // The searches of the snapshot itself are now counted.
    after['operator Query usage'] = after['operator Query usage'].filter(({ key }) => key !== 'Embeddings')
    for (const key of Object.keys(expected)) expect.soft(after[key], key).toEqual(expected[key])
  })

  test('an end user no longer reads what a tool threw, and a member still does', async () => {
    const endUserReads = Object.keys(after).filter((key) => key.startsWith('endUser '))
    expect(endUserReads.filter((key) => JSON.stringify(after[key]).includes('billing-db'))).toEqual([])
    expect(await thrownErrorFor(api)).toBe(thrownText)
  })

  test('each agent has a first version, with its settings and skills', async () => {
    const settings = 'instructions model tools writePolicy runtimeConfig'
    const skills = 'skills { name description content files { path content } }'
    const { nodes } = await api.gql(`{ agents(first: 200) { nodes { id version { number ${settings} ${skills} } } } }`)
    expect(nodes.filter(({ version }) => version.skills.length === 2)).toHaveLength(2)
    for (const { id, version } of nodes) {
      const agent = before[`operator Agent ${id}`]
      const ownSkills = agent.skills.map((skill) => before[`operator Skill ${skill.id}`])
      expect({ ...agent, number: 1, skills: ownSkills }).toMatchObject(version)
    }
  })

  test('old links give the frames, and a revoked token stays revoked', async () => {
    for (const { url, timestamp } of old.recording.frames) {
      const response = await fetch(url.replace(installation.env.RUNWIRE_PUBLIC_URL, api.url))
      expect(Buffer.from(await response.arrayBuffer())).toEqual(png(timestamp, 1))
    }
    await expect(api.as(old.people.revoked).gql('{ viewer { id } }')).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })
  })

  test("a trigger's old URL knows a repeat and starts a task, whose webhook is signed with the old secret", async () => {
    const fire = (key) => post(api.url + old.triggers.path, 'An alert', { 'idempotency-key': key })
    expect((await fire('alert-1')).taskId).toBe(old.triggers.taskId)
    const { taskId } = await fire('alert-2')
    expect(JSON.stringify(await installation.receiver.payload(1))).toContain(taskId)
    expect((await api.settled(taskId)).status).toBe('COMPLETED')
  })

  describe('carried on', () => {
    let upgraded
    const sentTo = (name) => upgraded.requests[name].at(-1)
    const textSentTo = (name) => JSON.stringify(sentTo(name).messages)
    beforeAll(async () => {
      upgraded = await carryOn(api, old)
    })

    test('queued and waiting tasks finish, and what was approved runs', () => {
      expect(upgraded.ends).toEqual(withoutUpgrade.ends)
      expect(new Set(upgraded.ends.map(({ status }) => status))).toEqual(new Set(['COMPLETED']))
      for (const name of ['approval', 'endUser', 'child', 'deepseek-reasoner'])
        expect(textSentTo(name)).toContain('Refunded order')
      expect(textSentTo('clientTool')).toContain('2 mugs')
    })

    test('each model gets the conversation that the release would have sent it', () => {
      // Ollama is now called through its own API, which has other names for the same things.
      const inEitherApi = ({ role, content, reasoning_content, thinking = reasoning_content }) => [
        role,
        content || '',
        thinking,
      ]
      // Claude now gets a new turn's passages as search results, which it can cite.
      const inEitherForm = (block) => {
        if (block.type === 'search_result')
          return { key: block.source.split(' ')[0], text: block.content.map(({ text }) => text).join('') }
        if (!block.text?.startsWith('<knowledge>')) return block
        const [lead, ...lines] = block.text.split('\n').slice(1, -1)
        const passages = lines.map((line) => JSON.parse(line)).map(({ key, text }) => ({ key, text }))
        return [{ type: 'text', text: lead }, ...passages]
      }
      const withPassages = ({ content, ...message }) => ({
        ...message,
        content: Array.isArray(content) ? content.flatMap(inEitherForm) : content,
      })
      const conversation = ({ model, system, messages }) => ({
        system,
        messages: messages.map(model === 'deepseek-reasoner' ? inEitherApi : withPassages),
      })
      for (const [name, requests] of Object.entries(withoutUpgrade.requests))
        expect.soft(upgraded.requests[name].map(conversation), name).toEqual(requests.map(conversation))
    })

    test('signed thinking is still replayed', () => {
      const signed = sentTo('approval').messages.flatMap(({ content }) => content.filter(({ signature }) => signature))
      expect(signed.map(({ thinking }) => thinking)).toEqual(['Greet them.', 'A refund is due.'])
    })

    test('a queued task and a retry keep their page context and images', () => {
      expect([widthsIn(sentTo('queued')), widthsIn(sentTo('recording'))]).toEqual([[4], [1, 7, 2, 3]])
      expect(textSentTo('queued')).toContain('The queue page')
      expect(textSentTo('recording')).toMatch(/A kitten sleeps.*The till page/)
    })

    test("skills keep their files, and sessions their MCP values and their daemon's directory", () => {
      expect(textSentTo('skills')).toContain(skillFile.content)
      expect(JSON.stringify(sentTo('mcp').messages.at(-1))).toContain('plain: search')
      expect(upgraded.claim).toEqual(withoutUpgrade.claim)
      expect(upgraded.claim).toMatchObject({ taskId: old.local.queued.id, priorSessionId: 'prior-session' })
    })
  })
})
