import { addFrames, addTranscript, importThread, said, threadOf } from '../../recordings/support.ts'
import { createLocalAgent } from '../../runtimes/support/fake-daemon.ts'
import { png } from '../../support/images.ts'
import { calling } from '../../support/replies.ts'
import { asksForSummary, stalling } from '../../support/stand-in/stand-in.ts'
import { createTrigger, dailyAt, eventually, post } from '../../triggers/support/triggers.ts'
import { deliveriesOf } from '../../webhooks/support/receiver.ts'

const clientTools = [{ name: 'read_cart', description: 'Reads the cart.', inputSchema: { type: 'object' } }]
const outputSchema = { type: 'object', properties: { total: { type: 'number' } }, required: ['total'] }
export const skillFile = { path: 'notes/green.md', content: 'Green tea: 75 °C.' }

const thinkingThen = (thought, then) => (reply) => {
  reply.thinking([thought])
  reply.redactedThinking()
  then(reply)
}

/** Each makes one kind of data through the API, and gives what the tests need of it. */
const makers = {
  async people({ api }) {
    await api.mutate('createWorkspace', { name: 'Second' }, '__typename')
    const { id } = await api.gql('{ workspace { id } }')
    await api.mutate('updateWorkspace', { monthlyBudgetUsd: 500 }, '__typename', id)
    const join = async (email) => (await api.mutate('addMember', { email, name: 'Member' }, 'member { id }')).member.id
    const newToken = (input) => api.mutate('createToken', { name: 'Own', ...input }, 'secret token { id }')
    await api.remove('removeMember', await join('former@example.com'))
    const revoked = await newToken()
    await api.remove('revokeToken', revoked.token.id)
    return { member: (await newToken({ memberId: await join('member@example.com') })).secret, revoked: revoked.secret }
  },

  async knowledge({ api }) {
    const content = '---\ntags: [pets]\n---\n# Pets\n\n## Young ones\n\nA kitten sleeps a lot.'
    await api.mutate('loadKnowledge', { files: [{ path: 'pets.md', content }] }, 'created')
    await eventually(async () => (await api.gql('{ knowledgeDocs { nodes { embedded } } }')).nodes[0].embedded)
  },

  async skills({ api, agent }) {
    const page = '---\nname: tea\ndescription: Brewing tea.\nlicense: MIT\n---\nSteep it.'
    const files = [{ path: 'SKILL.md', content: page }, skillFile]
    const { skill } = await api.mutate('importSkill', { files }, 'skill { id }')
    const skillIds = [skill.id, await api.createSkill({ name: 'coffee' })]
    const replies = [calling(['load_skill', { name: 'tea' }]), 'Steeped.']
    return api.turn({ agentId: await agent('skills', replies, { skillIds, tools: ['load_skill'] }) })
  },

  /** Every kind of content, in a session with every setting. Its last turn is one to retry. */
  async recording({ api, agent }) {
    const photo = calling(['camera', { file: png(7, 1).toString('base64') }], ['view_frames', { ids: ['F0002'] }])
    const agentId = await agent('recording', [thinkingThen('Take a look.', photo), 'Seen.', '{"total":3}'], {
      tools: ['camera', 'view_frames', 'search_knowledge'],
    })
    const sessionId = await api.createSession({
      agentId,
      title: 'A recording',
      visibility: 'WORKSPACE',
      immutableRules: ['Be kind.'],
      projectProfile: { shop: 'Teas', currency: 'EUR' },
      metadata: { ticket: 17 },
    })
    const frames = await addFrames(api, sessionId, [1, 2, 3])
    await addTranscript(api, sessionId, ['Here is the cart.', 'And the till.'])
    await api.turn({
      sessionId,
      text: 'Is a kitten in @F0001, as @T0001 says? ☃ "\\',
      pageContext: 'The cart page',
      idempotencyKey: 'first',
      metadata: { from: 'web' },
    })
    await api.turn({ sessionId, text: 'The total?', outputSchema })
    const attachmentIds = [frames[2].id]
    return { ...(await api.turn({ sessionId, text: '@T0002', pageContext: 'The till page', attachmentIds })), frames }
  },

  async compacted({ api, agent, models }) {
    const replies = [1, 2, 3].flatMap(() => [calling(['dump']), 'Read.'])
    const agentId = await agent('compacted', replies, { tools: ['dump'], runtimeConfig: { contextTokens: 8000 } })
    const sessionId = await api.createSession({ agentId })
    let task
    while (!models.compacted.requests.some(asksForSummary))
      task = await api.turn({ sessionId, text: 'word '.repeat(900) })
    return task
  },

  async edited({ api, agent }) {
    const refusing = (reply) => reply.refuse(403, 'Not today.')
    const breaking = (reply) => reply.text('Void') ?? reply.failMidStream()
    const agentId = await agent('edited', [breaking, 'First.', 'Second.', 'Third.', refusing, stalling('Half an ans')])
    const sessionId = await api.createSession({ agentId })
    await api.turn({ sessionId, text: 'A misprint', pageContext: 'The old page' })
    const [{ id: replaceMessageId }] = await api.messages(sessionId)
    const edit = await api.turn({ sessionId, text: 'Mended', replaceMessageId })
    await api.settled((await api.retry(edit.id)).id)
    await api.turn({ sessionId, text: 'This fails' })
    const stopped = await api.send({ sessionId, text: 'This is stopped' })
    await api.followTask(stopped.id).untilText('Half an ans')
    await api.closeStreams()
    return api.cancel(stopped.id)
  },

  async imported({ api, agent }) {
    const image = { type: 'image', frame_id: 'F0001', path: 'frames/1.png', timestamp: 1, x_unknown: true }
    const speech = { type: 'transcript', transcript_id: 'T0001', start: 0, end: 1.5, text: 'Spoken.' }
    const thread = threadOf([
      said('user', image, 'Between', speech, 'After', image),
      { ...said('assistant', speech, 'Look', image, 'again'), model: 'other', token_usage: null },
      { type: 'tool_use', id: 'call-1', tool_name: 'dump', input: { z: 1, a: 2 }, status: 'done' },
      { type: 'tool_result', tool_use_id: 'call-1', output: 'Dumped.' },
      { type: 'tool_result', tool_use_id: 'no-call', error: 'An error that was imported.' },
      said('user'),
      said('assistant', '', 'The end'),
    ])
    const { id } = await importThread(api, await agent('imported', [], { tools: ['dump'] }), thread)
    await addFrames(api, id, [1])
    return api.turn({ sessionId: id })
  },

  /** PostgreSQL's JSON functions refuse the escapes of NUL and of half a surrogate pair. */
  async oddText({ api, agent }) {
    const odd = 'NUL \0, half \ud83d, whole 🍵, spelled \\u0000'
    const replies = [
      thinkingThen('Odd.', calling(['refund', { order: odd }], ['camera', { file: odd }])),
      '{"total":1}',
    ]
    const agentId = await agent('oddText', replies, { tools: ['refund', 'camera'], writePolicy: 'ALLOW' })
    const { id } = await importThread(api, agentId, threadOf([said('user', odd), said('assistant', odd)]))
    const schema = { ...outputSchema, description: odd, default: null }
    return api.turn({ sessionId: id, text: odd, pageContext: odd, outputSchema: schema })
  },

  async reasoning({ api, agent }) {
    const reasoned = (reply) => {
      reply.delta({ reasoning_content: 'Refund it.' })
      reply.call('refund', { order: 5 })
    }
    const agentId = await agent('deepseek-reasoner', [reasoned], { model: 'ollama/deepseek-reasoner' })
    return api.turn({ agentId })
  },

  async mcp({ api, agent }) {
    const agentId = await agent('mcp', [calling(['mcp__desk__search'])], { tools: ['mcp__desk__search'] })
    return api.turn({
      sessionId: await api.createSession({ agentId, mcpEnv: [{ name: 'LABEL', value: 'own-label' }] }),
    })
  },

  async deletedAgent({ api, agent }) {
    const agentId = await agent('deleted')
    await api.turn({ agentId })
    await api.remove('deleteAgent', agentId)
    await api.remove('deleteSession', await api.createSession({ agentId: await agent('unused') }))
  },

  /** A member's session with an agent that is private now. */
  async privateAgent({ api, agent }, { people }) {
    const agentId = await agent('private')
    const task = await api.as(people.member).turn({ agentId })
    await api.updateAgent(agentId, { visibility: 'PRIVATE' })
    return task
  },

  async triggers({ api, agent, receiver }) {
    const agentId = await agent('triggered', [], { model: 'anthropic/claude-haiku-4-5' })
    await receiver.register(api, { agentIds: [agentId] })
    await createTrigger(api, agentId, { cron: dailyAt(), timezone: 'UTC' })
    const { url } = await createTrigger(api, agentId)
    const path = new URL(url).pathname
    const { taskId } = await post(api.url + path, 'An alert', { 'idempotency-key': 'alert-1' })
    await eventually(async () => (await deliveriesOf(api, receiver))[0]?.deliveredAt)
    return { path, taskId }
  },

  async local({ api }) {
    const skillIds = (await api.gql('{ skills { nodes { id } } }')).nodes.map(({ id }) => id)
    const { agentId, secret, daemon } = await createLocalAgent(api, { instructions: 'Write code.', skillIds })
    await api.createTask({ agentId, issueKey: 'BUG-1' })
    const claim = await daemon.claim(30)
    const output = [
      { thinkingDelta: 'List it.' },
      { textDelta: 'Looking.' },
      { toolUse: { callId: 'a', toolName: 'Bash', input: { command: 'ls' } } },
      { messageEnd: { model: 'claude-haiku-4-5', stopReason: 'TOOL_USE' } },
      { toolResult: { callId: 'a', error: 'No such folder.' } },
    ]
    await daemon.report(claim, 1, output, { agentSessionId: 'prior-session', workDir: '/work-dirs/bug-1' })
    await daemon.finish(claim, { result: 'Done.', usage: { inputTokens: 10, outputTokens: 5, costUsd: 0.25 } })
    return { secret, queued: await api.createTask({ agentId, issueKey: 'BUG-1', prompt: 'Again' }) }
  },

  async queued({ api, agent }) {
    const agentId = await agent('queued')
    const { session } = await api.turn({ agentId })
    await api.updateAgent(agentId, { paused: true })
    await addFrames(api, session.id, [4])
    await addTranscript(api, session.id, ['Said while paused.'])
    const message = { text: 'A kitten? @F0001 @T0001', pageContext: 'The queue page' }
    return { ...(await api.send({ sessionId: session.id, ...message })), agentId }
  },

  /** With a second task queued behind it. */
  async approval({ api, agent }) {
    const replies = [
      thinkingThen('Greet them.', (reply) => reply.text('Hello.')),
      thinkingThen('A refund is due.', calling(['refund', { order: 1 }])),
    ]
    const { session } = await api.turn({ agentId: await agent('approval', replies, { tools: ['*'] }) })
    const task = await api.turn({ sessionId: session.id, text: 'Refund order 1', pageContext: 'The order page' })
    return { ...task, behind: await api.send({ sessionId: session.id, text: 'Thanks', whenBusy: 'ENQUEUE' }) }
  },

  /** One session with every kind of failed call, and one that waits for an approval. */
  async endUser({ api, agent }) {
    const failing = calling(['billing'], ['no_such_tool'], ['read_cart', 'not JSON'], ['read_cart'], ['refund'])
    const replies = [failing, 'Sorry.', calling(['refund', { order: 2 }])]
    const agentId = await agent('endUser', replies, { tools: ['refund', 'billing'] })
    const endUser = { id: 'customer-1', name: 'Customer', agentIds: [agentId], canApprove: true }
    const { secret } = await api.mutate('createToken', { name: 'Page', endUser }, 'secret')
    const own = api.as(secret)
    const failed = await own.turn({ sessionId: await own.createSession({ agentId, clientTools }) })
    const [cart, refund] = (await own.read('task', failed.id, 'pendingToolUses { id }')).pendingToolUses
    await own.submit(cart.id, { error: 'The cart is closed.' })
    await own.decide(refund.id, false, 'Too late.')
    await own.settled(failed.id)
    return { ...(await own.turn({ agentId })), failed, secret }
  },

  async clientTool({ api, agent }, { people }) {
    const agentId = await agent('clientTool', [calling(['read_cart'])])
    const member = api.as(people.member)
    return member.turn({ sessionId: await member.createSession({ agentId, clientTools }) })
  },

  /** One child has answered, and the parent waits for another, which waits for an approval. */
  async parent({ api, agent }) {
    await agent('child', ['Forty-two', calling(['refund', { order: 4 }])])
    const delegating = calling(['delegate', { agent: 'child', prompt: 'Help' }])
    const settings = { tools: ['delegate'], writePolicy: 'ALLOW' }
    const task = await api.createTask({ agentId: await agent('parent', [delegating, delegating], settings) })
    const child = await eventually(async () => {
      const { nodes } = await api.gql('{ tasks(status: [WAITING]) { nodes { id parent { id } } } }')
      return nodes.find(({ parent }) => parent?.id === task.id)
    })
    return { ...task, child }
  },
}

export const pendingCallOf = async (api, task) =>
  (await api.settled(task.id, 'pendingToolUses { id }')).pendingToolUses[0].id

/** Fills an installation through a released node. Gives each maker's result by its name, and the `models` by agent. */
export async function makeOldData(api, { standIn, receiver }) {
  const models = {}
  function agent(name, replies = [], settings = {}) {
    models[name] = standIn.named(settings.model?.split('/')[1] ?? name, ...replies)
    const usual = { model: models[name].id, instructions: `You are ${name}.`, tools: ['refund'] }
    return api.createAgent({ name, ...usual, ...settings })
  }
  const made = { models }
  for (const [name, make] of Object.entries(makers)) made[name] = await make({ api, agent, models, receiver }, made)
  return made
}
