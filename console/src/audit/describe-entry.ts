import { inPlainWords } from '../ui/explain.js'
import { dollars } from '../ui/format.js'
import type { EntryFragment } from './audit.generated.js'

/** What the server records beside an action. Each action has a few of these. */
interface Details {
  name?: string
  host?: string
  key?: string
  role?: string
  fields?: string[]
  approved?: boolean
  enabled?: boolean
  webhookId?: string
  ran?: boolean
  isError?: boolean
  monthlyBudgetUsd?: number | null
  endUserDailyBudgetUsd?: number | null
  created?: number
  updated?: number
}

const deeds: Record<string, string> = {
  addFrames: 'Added images to a session',
  addMember: 'Added a member',
  addTranscript: 'Added a transcript to a session',
  authorizeMcpServer: 'Began to connect an MCP server',
  completeMcpAuthorization: 'Connected an MCP server',
  disconnectMcpServer: 'Disconnected an MCP server',
  createHttpTool: 'Created an HTTP tool',
  updateHttpTool: 'Changed an HTTP tool',
  deleteHttpTool: 'Deleted an HTTP tool',
  createIdentityProvider: 'Added an identity provider',
  updateIdentityProvider: 'Changed an identity provider',
  deleteIdentityProvider: 'Deleted an identity provider',
  eraseEndUser: 'Erased an end user',
  exportEndUser: "Exported an end user's data",
  draftAgentVersion: 'Saved a draft of an agent',
  publishAgentVersion: 'Published a version of an agent',
  createEvalCase: 'Created an eval case',
  updateEvalCase: 'Changed an eval case',
  deleteEvalCase: 'Deleted an eval case',
  rateMessage: 'Rated an answer',
  startEval: 'Started an eval',
  stopEval: 'Stopped an eval',
  forkSession: 'Forked a session',
  cancelTask: 'Cancelled a task',
  cancelTasks: "Cancelled an agent's tasks",
  createAgent: 'Created an agent',
  createRuntime: 'Created a runtime',
  createSession: 'Started a session',
  createSkill: 'Created a skill',
  createTask: 'Created a task',
  createToken: 'Created a token',
  createTrigger: 'Created a trigger',
  createWebhook: 'Created a webhook',
  createWorkspace: 'Created the workspace',
  deleteAgent: 'Deleted an agent',
  deleteKnowledgeDoc: 'Deleted a document',
  deleteRuntime: 'Deleted a runtime',
  deleteSession: 'Deleted a session',
  deleteSkill: 'Deleted a skill',
  deleteTrigger: 'Deleted a trigger',
  deleteWebhook: 'Deleted a webhook',
  fireTrigger: 'A trigger started a task',
  importSkill: 'Imported a skill',
  importThread: 'Imported a session',
  loadKnowledge: 'Uploaded knowledge',
  redeliverWebhook: "Sent a webhook's notice again",
  reloadMcp: 'Reloaded the MCP servers',
  removeMember: 'Removed a member',
  retryTask: 'Retried a task',
  revokeToken: 'Revoked a token',
  rotateSecret: 'Replaced a secret',
  sendMessage: 'Sent a message',
  submitToolResult: "Gave a tool's result",
  updateAgent: 'Changed an agent',
  updateMember: "Changed a member's role",
  updateSession: 'Changed a session',
  updateSkill: 'Changed a skill',
  updateTrigger: 'Changed a trigger',
  updateWebhook: 'Changed a webhook',
  updateWorkspace: 'Changed the workspace',
}

const fieldNames: Record<string, string> = {
  agentIds: 'agents',
  cron: 'schedule',
  runtimeId: 'runtime',
  skillIds: 'skills',
  timezone: 'time zone',
  url: 'address',
}

function deedOf(action: string, { approved, enabled, ran, isError }: Details): string {
  if (enabled !== undefined) return enabled ? 'Enabled a trigger' : 'Disabled a trigger'
  if (action === 'decideToolUse') return approved ? 'Approved a tool call' : 'Refused a tool call'
  if (!action.startsWith('tool:')) return deeds[action] ?? inPlainWords(action)
  const tool = action.slice('tool:'.length)
  return ran
    ? `An agent called ${tool}${isError ? ', which failed' : ''}`
    : `An agent asked for ${tool}, which did not run`
}

const budgetInWords = (name: string, usd?: number | null) =>
  usd !== undefined && `${name}: ${usd === null ? 'no limit' : dollars(usd)}`

function particularsOf({ fields = [], role, created, updated, ...budgets }: Details): string {
  const changed = fields
    .filter((field) => !['ifUpdatedAt', 'note', 'enabled'].includes(field))
    .map((field) => fieldNames[field] ?? inPlainWords(field))
  return [
    changed.length > 0 && `Changed: ${changed.join(', ').toLowerCase()}`,
    role && `Role: ${role.toLowerCase()}`,
    budgetInWords('Monthly budget', budgets.monthlyBudgetUsd),
    budgetInWords('Daily budget of an end user', budgets.endUserDailyBudgetUsd),
    created !== undefined && `${created} added, ${updated} replaced`,
  ]
    .filter(Boolean)
    .join(' · ')
}

/** What an entry's action was done to, with a link if that can still be opened. */
function subjectOf(target: EntryFragment['target'], details: Details): { name?: string; href?: string } {
  switch (target?.__typename) {
    case 'Agent':
      return { name: target.name, href: target.deletedAt ? undefined : `#/agents/${target.id}` }
    case 'HttpTool':
      return { name: target.name, href: '#/tools' }
    case 'User':
      return { name: target.name }
    case 'KnowledgeDoc':
      return { name: target.name, href: `#/knowledge/${target.id}` }
    case 'Member':
      return { name: target.user.name, href: '#/members' }
    case 'Runtime':
      return { name: target.name, href: '#/runtimes' }
    case 'Session':
      return { name: target.title || 'The session', href: `#/chat/${target.id}` }
    case 'Skill':
      return { name: target.name, href: `#/skills/${target.id}` }
    case 'Task':
      return { name: `A task of ${target.agent.name}`, href: `#/tasks/${target.id}` }
    case 'Token':
      return { name: target.name, href: '#/members' }
    case 'ToolUse':
      return { name: target.toolName, href: target.task ? `#/tasks/${target.task.id}` : undefined }
    case 'Trigger':
      return { name: target.name, href: '#/triggers' }
    case 'Webhook':
      return { name: details.host ?? 'The webhook', href: `#/webhooks/${target.id}` }
    case 'WebhookDelivery':
      return { name: 'Its deliveries', href: `#/webhooks/${details.webhookId}` }
    default:
      return { name: details.name ?? details.host ?? details.key }
  }
}

/** An entry of the log in a person's words. */
export function describeEntry({ action, target, ...entry }: EntryFragment) {
  const details = entry.details as Details
  return { deed: deedOf(action, details), subject: subjectOf(target, details), particulars: particularsOf(details) }
}
