import { printSchema } from 'graphql'
import { reauthenticate } from '../access/authenticate.js'
import { forbidden } from '../lib/errors.js'
import { builder } from './builder.js'
import type { Context } from './context.js'
import './schema/agent-mutations.js'
import './schema/agent-versions.js'
import './schema/agents.js'
import './schema/approvals.js'
import './schema/audit.js'
import './schema/check-settings.js'
import './schema/claims.js'
import './schema/context-builds.js'
import './schema/end-users.js'
import './schema/evals.js'
import './schema/events.js'
import './schema/feedback.js'
import './schema/files.js'
import './schema/http-tools.js'
import './schema/identity-providers.js'
import './schema/knowledge.js'
import './schema/limits.js'
import './schema/mcp.js'
import './schema/mcp-authorizations.js'
import './schema/members.js'
import './schema/memory.js'
import './schema/messages.js'
import './schema/models.js'
import './schema/recordings.js'
import './schema/reports.js'
import './schema/runtimes.js'
import './schema/secrets.js'
import './schema/session-mutations.js'
import './schema/sessions.js'
import './schema/skills.js'
import './schema/task-mutations.js'
import './schema/task-search.js'
import './schema/tasks.js'
import './schema/tokens.js'
import './schema/tool-calls.js'
import './schema/tools.js'
import './schema/triggers.js'
import './schema/usage.js'
import './schema/users.js'
import './schema/webhooks.js'
import './schema/workspace-events.js'
import './schema/workspaces.js'

export const schema = builder.toSchema()

// A request's mutations run in turn and may each wait, so all but the first read the caller's rights again.
for (const field of Object.values(schema.getMutationType()?.getFields() ?? {})) {
  const { resolve } = field
  field.resolve = async (root, args, context: Context, info) => {
    if (context.mutationsRun++ > 0)
      context.actor = Object.assign(await reauthenticate(context.core.db, context.actor), {
        trace: context.actor.trace,
      })
    return resolve?.(root, args, context, info)
  }
}

const forDaemons = ['claimTask', 'reportRun', 'finishRun']
for (const root of [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()]) {
  for (const field of Object.values(root?.getFields() ?? {}).filter(({ name }) => !forDaemons.includes(name))) {
    const step = field.subscribe ? 'subscribe' : 'resolve'
    const inner = field[step]
    field[step] = (source, args, context: Context, info) => {
      if (context.actor.token.runtimeId) throw forbidden(`A runtime token can call only ${forDaemons.join(', ')}.`)
      return inner?.(source, args, context, info)
    }
  }
}

export const printedSchema = () => `${printSchema(schema)}\n`
