import { threadOf } from '../../recordings/support.ts'
import { createLocalAgent } from '../../runtimes/support/fake-daemon.ts'
import { png } from '../../support/images.ts'
import { calling } from '../../support/replies.ts'
import { createTrigger } from '../../triggers/support/triggers.ts'
import { pendingCallOf } from './old-data.ts'

/**
 * Makes a target for every released mutation, and gives each one's arguments by its name, with the `token` of a caller
 * other than the operator. In this order, all of them succeed.
 */
export async function prepareMutations(api, { standIn, receiver }) {
  const newAgent = (replies = [], input = {}) => api.createAgent({ model: standIn.script(...replies).id, ...input })
  const create = async (name, input, kind) => (await api.mutate(name, input, `${kind} { id }`))[kind].id
  const agentId = await newAgent()
  const ended = await api.turn({ agentId })
  const sessionId = await api.createSession({ agentId })
  const paused = await newAgent()
  await api.updateAgent(paused, { paused: true })
  const queued = await api.createTask({ agentId: paused })
  await api.createTask({ agentId: paused })
  const asking = await api.turn({ agentId: await newAgent([calling(['refund'])], { tools: ['refund'] }) })
  const clientTools = [{ name: 'pick', description: 'Picks.', inputSchema: { type: 'object' } }]
  const picking = await api.createSession({ agentId: await newAgent([calling(['pick'])]), clientTools })
  const skill = await api.createSkill({ name: 'tea' })
  const files = [{ path: 'pets.md', content: 'A kitten.' }]
  const [doc] = (await api.mutate('loadKnowledge', { files }, 'docs { id }')).docs
  const trigger = (await createTrigger(api, agentId)).id
  const webhook = (await receiver.register(api, { agentIds: [await newAgent()] })).id
  const workspace = await create('createWorkspace', { name: 'Second' }, 'workspace')
  const member = await create('addMember', { email: 'member@example.com' }, 'member')
  const { secret: token, agentId: local, daemon } = await createLocalAgent(api, { maxConcurrentTasks: 2 })
  for (const prompt of ['Claimed', 'Unclaimed']) await api.createTask({ agentId: local, prompt })
  const { runId } = await daemon.claim(30)
  const skillPage = { path: 'SKILL.md', content: '---\nname: mate\ndescription: Mate.\n---\nSip.' }

  return {
    claimTask: { token },
    reportRun: { token, input: { runId, batch: 1, output: [{ textDelta: 'Hello' }], agentSessionId: 'prior' } },
    finishRun: { token, input: { runId, usage: { inputTokens: 1, costUsd: 1 } } },
    addFrames: { sessionId, frames: [{ data: png(1, 1).toString('base64') }] },
    addMember: { input: { email: 'new@example.com' } },
    addTranscript: { input: { sessionId, segments: [{ start: 0, end: 1, text: 'Hi' }] } },
    cancelTask: { id: queued.id },
    cancelTasks: { agentId: paused },
    createAgent: { input: { name: 'New' } },
    createRuntime: { input: { name: 'New' } },
    createSession: { input: { agentId } },
    createSkill: { input: { name: 'coffee', description: 'Coffee.', content: 'Grind.' } },
    createTask: { input: { agentId, prompt: 'Work' } },
    createToken: { input: { name: 'New' } },
    createTrigger: { input: { agentId, kind: 'WEBHOOK', name: 'New', prompt: 'Go' } },
    createWebhook: { input: { url: receiver.url, topics: ['TASK_FAILED'] } },
    createWorkspace: { input: { name: 'Third' } },
    decideToolUse: { input: { toolUseId: await pendingCallOf(api, asking), approved: true } },
    importSkill: { input: { files: [skillPage] } },
    importThread: { agentId, thread: threadOf([]) },
    loadKnowledge: { input: { files: [{ path: 'cars.md', content: 'A car.' }] } },
    reloadMcp: {},
    retryTask: { id: ended.id },
    revokeToken: { id: await create('createToken', { name: 'Old' }, 'token') },
    sendMessage: { input: { sessionId, text: 'Hello' } },
    submitToolResult: {
      input: { toolUseId: await pendingCallOf(api, await api.send({ sessionId: picking })), output: 'A' },
    },
    updateAgent: { id: agentId, input: { description: 'Changed.' } },
    updateMember: { id: member, role: 'ADMIN' },
    updateSession: { id: sessionId, input: { title: 'Changed' } },
    updateSkill: { id: skill, input: { description: 'Changed.' } },
    updateTrigger: { id: trigger, input: { prompt: 'Changed' } },
    updateWorkspace: { id: workspace, input: { name: 'Changed' } },
    removeMember: { id: member },
    deleteAgent: { id: paused },
    deleteKnowledgeDoc: { id: doc.id },
    deleteRuntime: { id: await create('createRuntime', { name: 'Unused' }, 'runtime') },
    deleteSession: { id: sessionId },
    deleteSkill: { id: skill },
    deleteTrigger: { id: trigger },
    deleteWebhook: { id: webhook },
    deleteWorkspace: { id: workspace },
  }
}

/** Gives the code of the error, or undefined if it succeeded. */
export async function sendMutation(api, schema, name, { token = api.token, ...variables }) {
  const args = schema
    .getMutationType()
    .getFields()
    [name].args.filter((arg) => arg.name in variables)
  const listed = (describe) => (args.length > 0 ? `(${args.map(describe)})` : '')
  const query = `mutation ${listed((arg) => `$${arg.name}: ${arg.type}`)} {
    ${name}${listed((arg) => `${arg.name}: $${arg.name}`)} { __typename } }`
  return (await api.as(token).raw(query, variables)).errors?.[0].extensions.code
}
