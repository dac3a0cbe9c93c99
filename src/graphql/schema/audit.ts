import { readAuditEntries, workspaceAuditLog } from '../../access/audit.js'
import type { AuditEntry } from '../../access/tables.js'
import { workspaceListField } from './connection.js'
import { time, userLink } from './fields.js'
import { findNode, NodeRef, nodeOf } from './node.js'

const AuditEntryRef = nodeOf<AuditEntry>('AuditEntry', 'auditEntry', readAuditEntries, {
  description: 'A mutation that succeeded, or a tool call that ended. It is stored in the same transaction.',
  fields: (t) => ({
    action: t.exposeString('action', { description: "The mutation's name, or `tool:` and the tool's name." }),
    actor: t.field(userLink('userId', "The caller, or for a tool the task's requester. Null once they are erased.")),
    targetId: t.exposeID('targetId', { description: 'What it was done to.', nullable: true }),
    target: t.field({
      description: 'That thing as it is now. Null once it is gone.',
      type: NodeRef,
      nullable: true,
      resolve: ({ targetId }, _args, context) => (targetId ? findNode(context, targetId) : null),
    }),
    details: t.expose('details', { description: 'Never secrets or conversation text.', type: 'JSON' }),
    createdAt: t.expose('createdAt', time('When it happened.')),
  }),
})

workspaceListField('auditLog', 'For admins. Newest first.', AuditEntryRef, workspaceAuditLog)
