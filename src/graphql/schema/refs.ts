import type { Token, Workspace } from '../../access/tables.js'
import type { User } from '../../access/users.js'
import type { Agent, AgentVersion, Skill } from '../../catalog/tables.js'
import type { SessionEvent } from '../../events/tables.js'
import type { Message } from '../../sessions/messages/tables.js'
import type { SessionView } from '../../sessions/session-reads.js'
import type { Run, Task } from '../../sessions/tables.js'
import type { UsageSum } from '../../usage/records.js'
import { builder } from '../builder.js'

// The types that point to each other are declared here, and given their fields in their own files.

export const UserRef = builder.objectRef<User>('User')
export const TokenRef = builder.objectRef<Token>('Token')
export const WorkspaceRef = builder.objectRef<Workspace>('Workspace')
export const AgentRef = builder.objectRef<Agent>('Agent')
export const VersionRef = builder.objectRef<AgentVersion>('AgentVersion')
export const AssistantMessageRef = builder.objectRef<Message<'ASSISTANT'>>('AssistantMessage')
export const SkillRef = builder.objectRef<Skill>('Skill')
export const SessionRef = builder.objectRef<SessionView>('Session')
export const TaskRef = builder.objectRef<Task>('Task')
export const RunRef = builder.objectRef<Run>('Run')
export const UsageRef = builder.objectRef<UsageSum>('Usage')
export const MessageRef = builder.interfaceRef<Message>('Message')
export const ToolUseRef = builder.objectRef<Message<'TOOL_USE'>>('ToolUse')
export const SessionEventRef = builder.interfaceRef<SessionEvent>('SessionEvent')
