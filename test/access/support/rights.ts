import { schema } from '../../../src/graphql/schema.ts'

const owners = 'operator confined owner'
const admins = `${owners} admin`
const plain = 'author member capped'
const writers = `${admins} ${plain}`
const members = `${writers} readOnly`
const insiders = `${members} endUser`
const everyone = `${insiders} elsewhere outsider`
const adminReaders = `${admins} readOnly`
const authorReaders = `${adminReaders} author`

/**
 * Who may do what: an operation, the callers who may, and those who see its target. The latter get FORBIDDEN unless
 * they may, and from all others the target is hidden. Callers and `$targets` are those of world.ts.
 */
export const rights = [
  ['viewer', everyone],
  ['viewerToken', `${members} elsewhere outsider`],
  ['models', `${members} elsewhere outsider`],
  ['workspaces', `${members} elsewhere outsider`],
  ['workspace(id: $Workspace)', members],
  ['agent(id: $Agent)', insiders],
  ['agent(id: $privateAgent)', adminReaders],
  ['agents(workspaceId: $Workspace)', insiders],
  ['skill(id: $Skill)', members],
  ['skills(workspaceId: $Workspace)', members],
  ['knowledgeDoc(id: $KnowledgeDoc)', members],
  ['knowledgeDocs(workspaceId: $Workspace)', members],
  ['searchKnowledge(workspaceId: $Workspace, query: "walrus")', members],
  ['runtimes(workspaceId: $Workspace)', members],
  ['tools(workspaceId: $Workspace)', members],
  ['mcpStatus', 'operator', everyone],
  ['session(id: $Session)', authorReaders],
  ['session(id: $sharedSession)', members],
  ['session(id: $endUserSession)', `${adminReaders} endUser`],
  ['sessions(workspaceId: $Workspace, metadata: { planted: true })', authorReaders],
  ['sessions(workspaceId: $Workspace, endUserId: "customer")', `${adminReaders} endUser`],
  ['task(id: $Task)', authorReaders],
  ['task(id: $issueTask)', adminReaders],
  ['task(id: $neighbourTask)', adminReaders],
  ['tasks(workspaceId: $Workspace, metadata: { planted: true })', authorReaders],
  ['webhooks(workspaceId: $Workspace)', adminReaders, insiders],
  ['auditLog(workspaceId: $Workspace)', adminReaders, insiders],
  [
    'usage(workspaceId: $Workspace, from: "2020-01-01T00:00:00Z", to: "2999-01-01T00:00:00Z", groupBy: USER)',
    adminReaders,
    insiders,
  ],

  ['node(id: $Workspace)', members],
  ['node(id: $Member)', members],
  ['node(id: $User)', members],
  ['node(id: $neighbour)', adminReaders],
  ['node(id: $Token)', authorReaders],
  ['node(id: $AuditEntry)', adminReaders],
  ['node(id: $Agent)', insiders],
  ['node(id: $AgentVersion)', members],
  ['node(id: $Skill)', members],
  ['node(id: $KnowledgeDoc)', members],
  ['node(id: $Runtime)', members],
  ['node(id: $cloudRuntime)', members],
  ['node(id: $Trigger)', adminReaders],
  ['node(id: $Webhook)', adminReaders],
  ['node(id: $WebhookDelivery)', adminReaders],
  ['node(id: $Session)', authorReaders],
  ['node(id: $Task)', authorReaders],
  ['node(id: $Run)', authorReaders],
  ['node(id: $UserMessage)', authorReaders],
  ['node(id: $AssistantMessage)', authorReaders],
  ['node(id: $ToolUse)', authorReaders],
  ['node(id: $ToolResult)', authorReaders],
  ['node(id: $ContextBuild)', authorReaders],
  ['node(id: $Frame)', authorReaders],
  ['node(id: $TranscriptSegment)', authorReaders],
  ['node(id: $endUserBuild)', adminReaders],

  ['sessionEvents(sessionId: $Session)', authorReaders],
  ['sessionEvents(sessionId: $endUserSession)', `${adminReaders} endUser`],
  ['taskEvents(taskId: $Task)', authorReaders],
  ['taskEvents(taskId: $sharedTask)', members],
  ['workspaceEvents(workspaceId: $Workspace)', insiders],

  ['createWorkspace(input: { name: "New" })', 'operator', everyone],
  ['reloadMcp', 'operator', everyone],
  ['updateWorkspace(id: $Workspace, input: { name: "Renamed" })', admins, members],
  ['updateWorkspace(id: $Workspace, input: { monthlyBudgetUsd: null })', owners, members],
  ['addMember(input: { workspaceId: $Workspace, email: $newEmail, role: ADMIN })', admins, insiders],
  ['addMember(input: { workspaceId: $Workspace, email: $newEmail, role: OWNER })', owners, insiders],
  ['updateMember(id: $newMember, role: ADMIN)', admins, members],
  ['updateMember(id: $newMember, role: OWNER)', owners, members],
  ['updateMember(id: $newOwner, role: MEMBER)', owners, members],
  ['removeMember(id: $newMember)', admins, members],
  ['removeMember(id: $newOwner)', owners, members],
  ['createToken(input: { name: "Own", workspaceId: $Workspace })', writers, insiders],
  ['createToken(input: { name: "Theirs", memberId: $Member })', admins, members],
  ['createToken(input: { name: "Theirs", memberId: $newOwner })', owners, members],
  [
    'createToken(input: { name: "Page", workspaceId: $Workspace, endUser: { id: "new", agentIds: [$Agent] } })',
    admins,
    insiders,
  ],
  ['revokeToken(id: $newToken)', `${admins} author`, authorReaders],

  ['createAgent(input: { workspaceId: $Workspace, name: $newName })', admins, insiders],
  ['updateAgent(id: $Agent, input: { maxIterations: 9 })', admins, insiders],
  ['deleteAgent(id: $newAgent)', admins, adminReaders],
  ['createSkill(input: { workspaceId: $Workspace, name: $newName, description: "A", content: "B" })', admins, insiders],
  [
    'importSkill(input: { workspaceId: $Workspace, files: [{ path: "imported/SKILL.md", content: "A" }] })',
    admins,
    insiders,
  ],
  ['updateSkill(id: $newSkill, input: { content: "C" })', admins, members],
  ['deleteSkill(id: $newSkill)', admins, members],
  ['loadKnowledge(input: { workspaceId: $Workspace, files: [{ path: $newName, content: "A" }] })', admins, insiders],
  ['deleteKnowledgeDoc(id: $newDoc)', admins, members],
  ['createRuntime(input: { workspaceId: $Workspace, name: $newName })', admins, insiders],
  ['createWebhook(input: { workspaceId: $Workspace, url: $newHookUrl, topics: [TASK_FAILED] })', admins, insiders],
  ['deleteWebhook(id: $newWebhook)', admins, adminReaders],
  ['deleteRuntime(id: $newRuntime)', admins, members],
  ['createTrigger(input: { agentId: $Agent, name: $newName, kind: WEBHOOK, prompt: "Go" })', admins, insiders],
  ['updateTrigger(id: $newTrigger, input: { enabled: false })', admins, adminReaders],
  ['deleteTrigger(id: $newTrigger)', admins, adminReaders],

  ['claimTask', '', everyone],
  ['reportRun(input: { runId: $Run, batch: 1, output: [] })', '', everyone],
  ['finishRun(input: { runId: $Run })', '', everyone],

  ['createSession(input: { agentId: $Agent })', `${writers} endUser`, insiders],
  ['createSession(input: { agentId: $privateAgent })', admins, adminReaders],
  ['createSession(input: { agentId: $Agent, endUserId: "new" })', admins, insiders],
  ['updateSession(id: $newSession, input: { title: "New" })', `${admins} author`, authorReaders],
  ['updateSession(id: $newSharedSession, input: { title: "New" })', `${admins} author`, members],
  ['deleteSession(id: $newSharedSession)', `${admins} author`, members],
  ['deleteSession(id: $newEndUserSession)', `${admins} endUser`, adminReaders],
  ['sendMessage(input: { agentId: $Agent, text: "Hi" })', `${writers} endUser`, insiders],
  ['sendMessage(input: { sessionId: $newSession, text: "Hi" })', `${admins} author`, authorReaders],
  ['sendMessage(input: { sessionId: $newSharedSession, text: "Hi" })', writers, members],
  ['sendMessage(input: { sessionId: $newSessionWithSecrets, text: "Hi" })', `${admins} author`, members],
  ['addFrames(sessionId: $newSession, frames: [])', `${admins} author`, authorReaders],
  ['addFrames(sessionId: $newSharedSession, frames: [])', writers, members],
  ['addFrames(sessionId: $newEndUserSession, frames: [])', `${admins} endUser`, adminReaders],
  ['addTranscript(input: { sessionId: $newSessionWithSecrets, segments: [] })', `${admins} author`, members],
  ['addTranscript(input: { sessionId: $newEndUserSession, segments: [] })', admins, `${adminReaders} endUser`],
  ['importThread(agentId: $Agent, thread: $threadText)', writers, insiders],
  ['createTask(input: { agentId: $Agent, prompt: "Work" })', writers, insiders],
  ['cancelTask(id: $Task)', `${admins} author`, authorReaders],
  ['cancelTask(id: $sharedTask)', `${admins} author`, members],
  ['retryTask(id: $newEndedTask)', `${admins} author`, authorReaders],
  [
    'sendMessage(input: { sessionId: $sharedSession, replaceMessageId: $newSharedMessage, text: "Hi", waitSeconds: 50 })',
    `${admins} author`,
    members,
  ],
  ['cancelTasks(agentId: $Agent)', writers, insiders],
  ['decideToolUse(input: { toolUseId: $newApproval, approved: true })', `${admins} author`, members],
  ['submitToolResult(input: { toolUseId: $newClientCall, output: "Red" })', `${admins} author`, members],
  ['deleteWorkspace(id: $Workspace)', owners, members],
].map(([operation, may, see = '']) => {
  const [name] = operation.match(/^\w+/)
  const kind = ['query', 'mutation', 'subscription'].find((root) => schema.getRootType(root).getFields()[name])
  if (!kind) throw new Error(`The schema has no field named ${name}.`)
  return {
    operation,
    name,
    kind,
    field: schema.getRootType(kind).getFields()[name],
    may: may.split(' ').filter(Boolean),
    see: see.split(' '),
  }
})
