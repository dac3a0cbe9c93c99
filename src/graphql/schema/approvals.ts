import type { ToolUse } from '../../sessions/messages/tables.js'
import {
  type Approval,
  decideToolUse,
  isDecidedBy,
  readApprovals,
  readCallInputs,
  workspaceApprovals,
} from '../../sessions/tasks/approvals.js'
import { readTasks } from '../../sessions/tasks/reads.js'
import { builder } from '../builder.js'
import type { Context } from '../context.js'
import { Approver } from './agent-descriptions.js'
import { workspaceListField } from './connection.js'
import { agentLink, optionalLink, time, userLink } from './fields.js'
import { inputField } from './payloads.js'
import { TaskRef, ToolUseRef } from './refs.js'
import { ToolUsePayload } from './tool-calls.js'
import { inputOf, objectOf } from './types.js'

const ApprovalRequestRef = objectOf<Approval>('ApprovalRequest', 'A call that waits for `decideToolUse`.', (t) => ({
  toolUseId: t.exposeID('id', { description: 'The call.' }),
  toolName: t.exposeString('toolName', { description: 'Its tool.' }),
  input: t.field({
    description: 'The arguments that it will run with. A number too large for JavaScript is a string of its digits.',
    type: 'JSON',
    resolve: async ({ id }, _args, context) => (await context.get(readCallInputs, id)).input,
  }),
  agent: t.field(agentLink('Who made the call.')),
  requester: t.field(userLink('requesterId', 'Who sent the task.')),
  task: t.field(optionalLink(TaskRef, readTasks, 'taskId', 'Null for staff who do not see its session.')),
  createdAt: t.expose('createdAt', time('When the model made the call.')),
}))

workspaceListField(
  'approvalRequests',
  'The calls that the caller may decide, oldest first.',
  ApprovalRequestRef,
  workspaceApprovals,
  (arg) => ({ agentId: arg.id({ description: "Only this agent's." }) }),
)

const approvalOf = ({ id, awaiting }: ToolUse, context: Context) =>
  awaiting === 'APPROVAL' ? context.find(readApprovals, id) : null

builder.objectFields(ToolUseRef, (t) => ({
  approver: t.field({
    description: 'Who is to decide. Null unless it waits for approval.',
    type: Approver,
    nullable: true,
    async resolve(call, _args, context) {
      const approval = await approvalOf(call, context)
      return approval && (approval.needsStaff ? 'STAFF' : 'REQUESTER')
    },
  }),
  viewerCanDecide: t.boolean({
    description: 'Whether `decideToolUse` would take an answer from the caller now.',
    async resolve(call, _args, context) {
      const approval = await approvalOf(call, context)
      const standing = approval && context.actor.standing(approval.workspaceId)
      return Boolean(standing && !standing.readOnly && isDecidedBy(standing, approval))
    },
  }),
}))

const DecideToolUseInput = inputOf('DecideToolUseInput', 'An answer to a call that waits for approval.', (t) => ({
  toolUseId: t.id({ description: 'The call.', required: true }),
  approved: t.boolean({ description: 'Whether it may run.', required: true }),
  reason: t.string({ description: 'Told to the model on a refusal. Whoever sees the session can read it.' }),
}))

inputField(
  'decideToolUse',
  "For admins and the call's `approver`. The first answer stands; a second one is a CONFLICT.",
  { input: DecideToolUseInput, payload: ToolUsePayload },
  decideToolUse,
)
