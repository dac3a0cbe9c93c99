import { vi } from 'vitest'
import { configFile } from '../../mcp/support/mcp.ts'
import { startProtectedServer } from '../../mcp/support/protected-server.ts'
import { addFrames, addTranscript, threadOf } from '../../recordings/support.ts'
import { httpToolInput } from '../../support/backend.ts'
import { png } from '../../support/images.ts'
import { startKeyServer } from '../../support/key-server.ts'
import { tool } from '../../support/runwire.ts'
import { createTrigger } from '../../triggers/support/triggers.ts'
import { allowPrivate, deliveriesOf, startReceiver } from '../../webhooks/support/receiver.ts'
import { createTenant, newEmail, setRole, tokenBy, untilRefused, withExpiringToken } from './tenant.ts'

/** Marker text starts with PRIVATE where only its owner and admins may read it, STAFF where members may, else TENANT. */
export const marker = /(?:PRIVATE|STAFF|TENANT)-[a-z]+/gi

export const worldTools = [tool('look', () => 'PRIVATE-output', { readOnly: true }), tool('write', () => 'written')]

/** They serve every file that their worker runs, and end with that. */
const [receiver, keyServer, remote] = await Promise.all([startReceiver(), startKeyServer(), startProtectedServer()])

export const worldServers = {
  own: { url: remote.url, oauth: 'user', workspaces: '*' },
  shared: { url: remote.url, oauth: 'workspace', workspaces: '*' },
}

export const worldEnv = {
  ...allowPrivate,
  RUNWIRE_MAX_WEBHOOKS: '1000',
  RUNWIRE_MAX_IDENTITY_PROVIDERS: '1000',
  RUNWIRE_MAX_END_USER_REQUESTS_PER_MINUTE: '100000',
  RUNWIRE_MCP_CONFIG: configFile(worldServers),
}

async function createCallers(runwire, tenant) {
  const { api } = runwire
  const other = await createTenant(runwire)
  const { owner } = tenant
  const maker = await tenant.join('OWNER')
  const callers = {
    operator: api,
    /** The operator, with a token for this workspace alone. */
    confined: await tokenBy(api, { workspaceId: tenant.id }),
    /** The operator, with a token for another workspace alone. */
    elsewhere: await tokenBy(api, { workspaceId: other.id }),
    owner,
    admin: await tenant.join('ADMIN'),
    /** The member whose private things the rows aim at. */
    author: await tenant.join('MEMBER', { email: 'staff-email@example.com', name: 'Author' }),
    member: await tenant.join('MEMBER'),
    /** An owner, with a token whose maker is now a plain member. */
    capped: await tenant.join('OWNER', {}, maker),
    /** An owner, with a read-only token. */
    readOnly: await tokenBy(owner, { readOnly: true }),
    endUser: await tenant.endUser(),
    /** The same end user. */
    jwt: await (await keyServer.register(owner, { agentIds: [tenant.agentId] })).signIn(),
    outsider: other.owner,
    revoked: await tokenBy(owner),
    expired: await withExpiringToken(owner, (caller) => caller),
  }
  await setRole(owner, maker, 'MEMBER')
  await owner.remove('revokeToken', callers.revoked.tokenId)
  return callers
}

const sessionSettings = (level) => ({
  projectProfile: { note: `${level}-profile` },
  immutableRules: [`${level}-rule`],
  mcpEnv: [{ name: 'KEY', value: 'PRIVATE-value' }],
  metadata: { planted: true, note: `${level}-metadata` },
})

async function evalTargets({ owner, author, agentId, task, targets }) {
  const rating = { messageId: targets.AssistantMessage, rating: 'DOWN', comment: 'PRIVATE-comment' }
  const newCase = async (input = { name: targets.newName(), prompt: 'Hi' }) =>
    (
      await owner.mutate(
        'createEvalCase',
        { agentId, checks: [{ contains: 'PRIVATE-check' }], ...input },
        'evalCase { id }',
      )
    ).evalCase.id
  const EvalCase = await newCase({ name: 'PRIVATE-case', taskId: task.id })
  const Eval = (await owner.mutate('startEval', { agentVersionId: targets.AgentVersion }, 'eval { id }')).eval.id
  const { results } = await owner.gql(`{ eval(id: "${Eval}", waitSeconds: 50) { results { nodes { task { id } } } } }`)
  const Feedback = (await author.mutate('rateMessage', rating, 'message { viewerFeedback { id } }')).message
    .viewerFeedback.id
  return { EvalCase, Eval, evalTask: results.nodes[0].task.id, Feedback, newCase: () => newCase() }
}

/**
 * A workspace with one caller of each kind, and targets for the table of rights. A target named after a type is one
 * object of that type. One that is a function is made anew once a mutation has used it up.
 */
export async function createWorld(runwire) {
  const tenant = await createTenant(runwire, 'STAFF-workspace')
  const callers = await createCallers(runwire, tenant)
  const { owner, author, endUser } = callers
  const { agentId } = tenant
  const skill = await owner.createSkill({
    name: 'staff-skill',
    description: 'STAFF-purpose',
    content: 'STAFF-content',
    files: [{ path: 'notes.md', content: 'STAFF-file' }],
  })
  const model = runwire.standIn.script(
    (reply) => {
      reply.thinking(['PRIVATE-thinking'])
      reply.call('look', { at: 'PRIVATE-input' })
    },
    'PRIVATE-answer',
    (reply) => reply.refuse(403, 'PRIVATE-provider'),
  )
  const shared = { description: 'TENANT-description', instructions: 'STAFF-instructions', skillIds: [skill] }
  await owner.updateAgent(agentId, { ...shared, model: model.id, tools: ['look'] })
  const hidden = { name: 'PRIVATE-agent', instructions: 'PRIVATE-instructions', visibility: 'PRIVATE' }
  const privateAgent = (await tenant.agent([], { ...hidden, skillIds: [skill] })).agentId

  const session = await author.createSession({ agentId, title: 'PRIVATE-title', ...sessionSettings('PRIVATE') })
  const message = { text: 'PRIVATE-prompt', idempotencyKey: 'PRIVATE-key', metadata: { planted: true } }
  const task = await author.turn({ sessionId: session, ...message })
  const endUserSession = await owner.createSession({ agentId, endUserId: 'customer', ...sessionSettings('STAFF') })
  const endUserTask = await endUser.turn({ sessionId: endUserSession })
  const sharedSession = await author.createSession({ agentId, title: 'STAFF-title', visibility: 'WORKSPACE' })
  const sharedTask = await author.turn({ sessionId: sharedSession, text: 'STAFF-prompt' })
  await author.turn({ sessionId: sharedSession })
  const neighbour = await tenant.endUser({ id: 'PRIVATE-customer' })
  const neighbourTask = await neighbour.turn({ agentId, text: 'PRIVATE-question' })
  const newWebhook = async () =>
    (await receiver.register(owner, { url: `${receiver.url}/PRIVATE-hook`, agentIds: [privateAgent] })).id
  const webhook = await newWebhook()
  const issueTask = await owner.createTask({ agentId: privateAgent, issueKey: 'PRIVATE-issue', waitSeconds: 50 })
  const asking = await tenant.agent([], { tools: ['write'] })
  asking.model.fallback = (reply, { messages, tools }) =>
    messages.length > 1 ? reply.text('ok') : reply.call(tools[0].name)
  const messages = await author.messages(session, '__typename id')

  const lastBuildOf = async (id) => (await owner.read('session', id, 'lastContextBuild { id }')).lastContextBuild.id

  const newDoc = async (path, content) =>
    (await owner.mutate('loadKnowledge', { files: [{ path, content }] }, 'docs { id }')).docs[0].id

  const upload = async (caller, name) =>
    (await caller.mutate('createFile', { name, data: btoa('A walrus') }, 'file { id }')).file.id
  const [attached, documentFile] = [await upload(author, 'PRIVATE-upload'), await upload(owner, 'STAFF-key')]
  await author.turn({ agentId, text: 'A narwhal', fileIds: [attached] })
  await owner.mutate('addKnowledgeFile', { fileId: documentFile, key: 'of-a-file' }, 'doc { id }')
  const newMemory = async (text = newEmail()) =>
    (await owner.mutate('createMemory', { endUserId: 'neighbour', text }, 'memory { id }')).memory.id

  const newRuntime = async () =>
    (await owner.mutate('createRuntime', { name: 'STAFF-runtime' }, 'runtime { id }')).runtime.id

  const newTrigger = async () => (await createTrigger(owner, agentId, { prompt: 'PRIVATE-trigger' })).id

  async function pendingCall(clientTools) {
    const sessionId = await author.createSession({ agentId: asking.agentId, visibility: 'WORKSPACE', clientTools })
    const { id } = await author.turn({ sessionId })
    return (await author.read('task', id, 'pendingToolUses { id }')).pendingToolUses[0].id
  }

  const newHttpTool = async () => {
    const input = httpToolInput(targets.newName(), `${receiver.url}/PRIVATE-endpoint`)
    return (await owner.mutate('createHttpTool', input, 'httpTool { id }')).httpTool.id
  }

  const newProvider = async () =>
    (await keyServer.register(owner, { agentIds: [agentId], nameClaim: 'PRIVATE-claim' })).id

  const gated = await tenant.agent([], {
    tools: ['write'],
    toolPolicies: [{ tools: '*', policy: 'ASK', approver: 'STAFF' }],
  })
  gated.model.fallback = (reply, { messages }) =>
    messages.length > 1 ? reply.text('ok') : reply.call('write', { to: 'STAFF-argument' })
  async function newStaffCall() {
    const { session } = await author.turn({ agentId: gated.agentId, text: 'PRIVATE-question' })
    return (await author.messages(session.id, 'id')).at(-1).id
  }

  const targets = {
    ...Object.fromEntries(messages.map(({ __typename, id }) => [__typename, id])),
    Workspace: tenant.id,
    Agent: agentId,
    AgentVersion: (await owner.read('agent', agentId, 'version { id }')).version.id,
    Skill: skill,
    KnowledgeDoc: await newDoc('STAFF-key', '# STAFF-heading\n\nSTAFF-knowledge of a walrus'),
    File: attached,
    Memory: await newMemory('PRIVATE-memory'),
    documentFile,
    image: png(1, 1).toString('base64'),
    Runtime: await newRuntime(),
    cloudRuntime: (await owner.gql('{ runtimes { id } }'))[0].id,
    Trigger: await newTrigger(),
    Webhook: webhook,
    WebhookDelivery: (await vi.waitUntil(async () => (await deliveriesOf(owner, { id: webhook }))[0], 30_000)).id,
    Session: session,
    Task: task.id,
    Run: (await author.read('task', task.id, 'runs { id }')).runs[0].id,
    User: author.userId,
    Member: author.memberId,
    Token: (await tokenBy(author, { name: 'PRIVATE-token' })).tokenId,
    AuditEntry: (await owner.gql('{ auditLog(first: 1) { nodes { id } } }')).nodes[0].id,
    ContextBuild: await lastBuildOf(session),
    endUserBuild: await lastBuildOf(endUserSession),
    Frame: (await addFrames(author, session, [1]))[0].id,
    TranscriptSegment: (await addTranscript(author, session, ['PRIVATE-speech']))[0].id,
    threadText: JSON.stringify(threadOf([])),
    privateAgent,
    sharedSession,
    sharedTask: sharedTask.id,
    endUserSession,
    endUserTask: endUserTask.id,
    issueTask: issueTask.id,
    neighbour: (await neighbour.gql('{ viewer { id } }')).id,
    neighbourTask: neighbourTask.id,
    IdentityProvider: await newProvider(),
    staffAgent: gated.agentId,
    staffCall: await newStaffCall(),
    issuer: keyServer.url,
    ownUrl: owner.url,
    newStaffCall,
    newHttpTool,
    newProvider,
    newOwnersCode: async () => (await remote.consent(owner, 'own', 'account')).searchParams.get('code'),
    newEmail,
    newName: () => newEmail().split('@')[0],
    newAgent: async () => (await tenant.agent([], { visibility: 'PRIVATE' })).agentId,
    newSkill: () => owner.createSkill({ name: targets.newName() }),
    newDoc: () => newDoc(targets.newName(), 'Text'),
    newMemory: () => newMemory(),
    newRuntime,
    newTrigger,
    newWebhook,
    newHookUrl: () => receiver.url,
    newSession: () => author.createSession({ agentId }),
    newSharedSession: () => author.createSession({ agentId, visibility: 'WORKSPACE' }),
    newEndUserSession: () => endUser.createSession({ agentId }),
    newMember: async () => (await tenant.join('MEMBER')).memberId,
    newOwner: async () => (await tenant.join('OWNER')).memberId,
    newToken: async () => (await tokenBy(author)).tokenId,
    newEndedTask: async () => (await author.turn({ agentId })).id,
    async newSharedMessage() {
      await author.turn({ sessionId: sharedSession })
      return (await author.messages(sharedSession, 'id')).at(-2).id
    },
    newSessionWithSecrets: () =>
      author.createSession({ agentId, visibility: 'WORKSPACE', mcpEnv: [{ name: 'KEY', value: 'secret' }] }),
    newApproval: () => pendingCall([]),
    newClientCall: () => pendingCall([{ name: 'pick', description: 'Picks.', inputSchema: { type: 'object' } }]),
  }
  targets.HttpTool = await newHttpTool()
  Object.assign(targets, await evalTargets({ owner, author, agentId, task, targets }))
  await untilRefused(callers.expired)

  const made = new Map()
  return {
    tenant,
    callers,
    targets,
    /** Puts the targets in the places of their `$names`. */
    async fill(operation) {
      for (const [, name] of operation.matchAll(/\$(\w+)/g)) {
        const target = targets[name]
        if (!target) throw new Error(`There is no target named ${name}.`)
        if (!made.has(name)) made.set(name, typeof target === 'function' ? await target() : target)
      }
      return operation.replace(/\$(\w+)/g, (_, name) => JSON.stringify(made.get(name)))
    },
    forgetUsedTargets: () => made.clear(),
  }
}
