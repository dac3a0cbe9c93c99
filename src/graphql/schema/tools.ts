import { isMember } from '../../access/rules.js'
import type { ToolSpec } from '../../models/provider.js'
import { builder } from '../builder.js'
import { workspaceArg } from './connection.js'

export const ToolRef = builder.objectRef<ToolSpec & { readOnly: boolean }>('Tool').implement({
  description: 'Something that a model can call.',
  fields: (t) => ({
    name: t.exposeString('name', { description: "As the model calls it, and as an agent's `tools` names it." }),
    description: t.exposeString('description', { description: 'What the model is told of it.' }),
    inputSchema: t.expose('inputSchema', { description: 'The JSON Schema of its arguments.', type: 'JSON' }),
    readOnly: t.exposeBoolean('readOnly', { description: "If false, the agent's write policy applies." }),
  }),
})

builder.queryField('tools', (t) =>
  t.field({
    description: 'The tools that an agent can be given, by name.',
    type: [ToolRef],
    args: workspaceArg(t.arg),
    resolve: async (_root, { workspaceId }, { core, actor }) =>
      isMember(await actor.enter(core.db, workspaceId)) ? core.toolbox.tools : [],
  }),
)
