import { printSchema } from 'graphql'
import { reauthenticate } from '../access/authenticate.js'
import { builder } from './builder.js'
import type { Context } from './context.js'
import './schema/agent-mutations.js'
import './schema/agents.js'
import './schema/audit.js'
import './schema/context-builds.js'
import './schema/events.js'
import './schema/mcp.js'
import './schema/knowledge.js'
import './schema/members.js'
import './schema/tokens.js'
import './schema/workspace-events.js'
import './schema/messages.js'
import './schema/models.js'
import './schema/sessions.js'
import './schema/skills.js'
import './schema/task-mutations.js'
import './schema/tasks.js'
import './schema/tool-calls.js'
import './schema/tools.js'
import './schema/usage.js'
import './schema/users.js'
import './schema/workspaces.js'

export const schema = builder.toSchema()

// A request's mutations run in turn and may each wait, so all but the first read the caller's rights again.
for (const field of Object.values(schema.getMutationType()?.getFields() ?? {})) {
  const { resolve } = field
  field.resolve = async (root, args, context: Context, info) => {
    if (context.mutationsRun++ > 0) context.actor = await reauthenticate(context.core.db, context.actor)
    return resolve?.(root, args, context, info)
  }
}

export const printedSchema = () => `${printSchema(schema)}\n`
