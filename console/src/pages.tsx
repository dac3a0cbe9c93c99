import type { ComponentType } from 'react'
import { AgentsPage } from './agents/agents-page.js'
import { ApprovalsPage, WaitingCount } from './approvals/approvals-page.js'
import { AuditPage } from './audit/audit-page.js'
import { ChatPage } from './chat/chat-page.js'
import { EndUsersPage } from './end-users/end-users-page.js'
import { FeedbackPage } from './evals/feedback-page.js'
import { KnowledgePage } from './knowledge/knowledge-page.js'
import { MembersPage } from './members/members-page.js'
import { RuntimesPage } from './runtimes/runtimes-page.js'
import { SkillsPage } from './skills/skills-page.js'
import { TasksPage } from './tasks/tasks-page.js'
import { ToolsPage } from './tools/tools-page.js'
import { TriggersPage } from './triggers/triggers-page.js'
import type { IconName } from './ui/icon.js'
import { UsagePage } from './usage/usage-page.js'
import { WebhooksPage } from './webhooks/webhooks-page.js'

export interface PageEntry {
  /** The first part of its address: `#/chat`. */
  path: string
  title: string
  icon: IconName
  adminOnly?: boolean
  /** Shown beside its title in the sidebar. */
  badge?: ComponentType
  /** `id` is the second part of the address, if there is one. */
  component: ComponentType<{ id?: string }>
}

/** In the order of the sidebar. The first is the home page. */
export const pages: PageEntry[] = [
  { path: 'chat', title: 'Chat', icon: 'chat', component: ChatPage },
  { path: 'agents', title: 'Agents', icon: 'agent', component: AgentsPage },
  { path: 'tasks', title: 'Tasks', icon: 'tasks', component: TasksPage },
  { path: 'approvals', title: 'Approvals', icon: 'inbox', component: ApprovalsPage, badge: WaitingCount },
  { path: 'feedback', title: 'Feedback', icon: 'thumb-down', adminOnly: true, component: FeedbackPage },
  { path: 'knowledge', title: 'Knowledge', icon: 'knowledge', component: KnowledgePage },
  { path: 'skills', title: 'Skills', icon: 'skill', component: SkillsPage },
  { path: 'tools', title: 'Tools', icon: 'plug', component: ToolsPage },
  { path: 'triggers', title: 'Triggers', icon: 'clock', adminOnly: true, component: TriggersPage },
  { path: 'webhooks', title: 'Webhooks', icon: 'webhook', adminOnly: true, component: WebhooksPage },
  { path: 'runtimes', title: 'Runtimes', icon: 'terminal', adminOnly: true, component: RuntimesPage },
  { path: 'usage', title: 'Usage', icon: 'usage', adminOnly: true, component: UsagePage },
  { path: 'members', title: 'Members', icon: 'members', component: MembersPage },
  { path: 'end-users', title: 'End users', icon: 'person', adminOnly: true, component: EndUsersPage },
  { path: 'audit', title: 'Audit log', icon: 'history', adminOnly: true, component: AuditPage },
]
