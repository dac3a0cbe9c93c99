import { printSchema } from 'graphql'
import { builder } from './builder.js'
import './schema/agent-mutations.js'
import './schema/agents.js'
import './schema/audit.js'
import './schema/context-builds.js'
import './schema/events.js'
import './schema/members.js'
import './schema/tokens.js'
import './schema/workspace-events.js'
import './schema/messages.js'
import './schema/models.js'
import './schema/sessions.js'
import './schema/skills.js'
import './schema/task-mutations.js'
import './schema/tasks.js'
import './schema/tools.js'
import './schema/usage.js'
import './schema/users.js'
import './schema/workspaces.js'

export const schema = builder.toSchema()

export const printedSchema = () => `${printSchema(schema)}\n`
