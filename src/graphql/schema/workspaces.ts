import { listWorkspaces, readWorkspaces } from '../../access/workspaces.js'
import type { Role as RoleName } from '../../db/tables/access.js'
import { builder } from '../builder.js'
import { workspaceIdDescription } from './connection.js'
import { Role } from './enums.js'
import { fetchable, NodeRef } from './node.js'
import { WorkspaceRef } from './refs.js'

fetchable('workspace', readWorkspaces, 'Workspace')

WorkspaceRef.implement({
  description: 'Holds agents, skills and sessions, apart from every other workspace.',
  interfaces: [NodeRef],
  fields: (t) => ({
    name: t.exposeString('name', { description: 'For display.' }),
    viewerRole: t.field({
      description: 'The role that the token acts with here.',
      type: Role,
      resolve: async ({ id }, _args, { core, actor }) => (await actor.enter(core.db, id)).role as RoleName,
    }),
    createdAt: t.expose('createdAt', { description: 'When it was created.', type: 'DateTime' }),
  }),
})

builder.queryFields((t) => ({
  workspace: t.field({
    description: 'One workspace that the caller is a member of.',
    type: WorkspaceRef,
    nullable: true,
    args: { id: t.arg.id({ description: workspaceIdDescription }) },
    resolve: (_root, { id }, context) => context.find(readWorkspaces, id ?? context.actor.defaultWorkspaceId),
  }),
  workspaces: t.field({
    description: "The caller's workspaces, in the order that they joined them.",
    type: [WorkspaceRef],
    resolve: (_root, _args, { core, actor }) => listWorkspaces(core.db, actor),
  }),
}))
