import type { Role as RoleName } from '../../access/tables.js'
import { createWorkspace, listWorkspaces, readWorkspaces } from '../../access/workspaces.js'
import { deleteWorkspace, updateWorkspace } from '../../admin/workspaces.js'
import { builder } from '../builder.js'
import { workspaceIdDescription } from './connection.js'
import { Role } from './enums.js'
import { time } from './fields.js'
import { nodeOf } from './node.js'
import { deleteField, inputField, payloadOf, updateField } from './payloads.js'
import { WorkspaceRef } from './refs.js'
import { inputOf } from './types.js'

const aboutDailyBudget =
  'What one end user may spend in a day (UTC). Past it, their tasks fail with BUDGET_EXCEEDED. Null is no cap.'
const aboutBudget =
  'Once a calendar month (UTC) has cost this much, model calls fail with BUDGET_EXCEEDED and background tasks stay queued.'

nodeOf(WorkspaceRef, 'workspace', readWorkspaces, {
  description: 'Holds agents, skills and sessions, apart from every other workspace.',
  fields: (t) => ({
    name: t.exposeString('name', { description: 'For display.' }),
    viewerRole: t.field({
      description: 'The role that the token acts with here.',
      type: Role,
      resolve: async ({ id }, _args, { core, actor }) => (await actor.enter(core.db, id)).role as RoleName,
    }),
    endUserDailyBudgetUsd: t.exposeFloat('endUserDailyBudgetUsd', { description: aboutDailyBudget, nullable: true }),
    monthlyBudgetUsd: t.exposeFloat('monthlyBudgetUsd', { description: aboutBudget, nullable: true }),
    createdAt: t.expose('createdAt', time('When it was created.')),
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

const CreateWorkspaceInput = inputOf('CreateWorkspaceInput', 'A new workspace. It starts with no agent.', (t) => ({
  name: t.string({ description: 'For display.', required: true }),
}))

const UpdateWorkspaceInput = inputOf('UpdateWorkspaceInput', 'Changes to a workspace.', (t) => ({
  name: t.string({ description: 'For display.' }),
  endUserDailyBudgetUsd: t.float({ description: `For owners. ${aboutDailyBudget}` }),
  monthlyBudgetUsd: t.float({ description: `For owners. ${aboutBudget}` }),
}))

const WorkspacePayload = payloadOf(WorkspaceRef, 'workspace')

inputField(
  'createWorkspace',
  'For the operator, who becomes its owner.',
  { input: CreateWorkspaceInput, payload: WorkspacePayload },
  createWorkspace,
)
updateField(
  'updateWorkspace',
  'For admins.',
  { input: UpdateWorkspaceInput, payload: WorkspacePayload },
  updateWorkspace,
)

deleteField(
  'deleteWorkspace',
  'For owners. Ends its tokens, subscriptions and tasks at once, and erases all that it holds in the background.',
  deleteWorkspace,
)
