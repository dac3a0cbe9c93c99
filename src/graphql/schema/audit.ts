import { readAuditEntries, workspaceAuditLog } from '../../access/audit.js'
import type { AuditEntry } from '../../access/tables.js'
import { builder } from '../builder.js'
import { connectInWorkspace, connectionOf, pageArgs, workspaceArg } from './connection.js'
import { fetchable, NodeRef } from './node.js'
import { UserRef } from './refs.js'
import { userIn } from './users.js'

fetchable('auditEntry', readAuditEntries, 'AuditEntry')

const AuditEntryRef = builder.objectRef<AuditEntry>('AuditEntry').implement({
  description: 'A mutation that succeeded, or a tool call that ended. It is stored in the same transaction.',
  interfaces: [NodeRef],
  fields: (t) => ({
    action: t.exposeString('action', { description: "The mutation's name, or `tool:` and the tool's name." }),
    actor: t.field({
      description: "The caller, or for a tool the task's requester.",
      type: UserRef,
      nullable: true,
      resolve: (entry, _args, context) => userIn(context, entry, entry.userId),
    }),
    targetId: t.exposeID('targetId', { description: 'What it was done to.', nullable: true }),
    details: t.expose('details', { description: 'Never secrets or conversation text.', type: 'JSON' }),
    createdAt: t.expose('createdAt', { description: 'When it happened.', type: 'DateTime' }),
  }),
})

const AuditEntryConnection = connectionOf<AuditEntry>(AuditEntryRef)

builder.queryField('auditLog', (t) =>
  t.field({
    description: 'For admins. Newest first.',
    type: AuditEntryConnection,
    args: { ...workspaceArg(t.arg), ...pageArgs(t.arg) },
    resolve: (_root, args, context, info) => connectInWorkspace(context, info, args, workspaceAuditLog),
  }),
)
