import { addMember, readMembers, workspaceMembers } from '../../access/members.js'
import { isAdmin } from '../../access/rules.js'
import type { Member } from '../../access/tables.js'
import { readTokensOfMembers } from '../../access/tokens.js'
import { removeMember, updateMember } from '../../admin/workspaces.js'
import { found } from '../../lib/errors.js'
import { builder } from '../builder.js'
import { connect, connectionOf, pageArgs, workspaceIdDescription } from './connection.js'
import { Role } from './enums.js'
import { fetchable, NodeRef } from './node.js'
import { deleteField, payloadOf } from './payloads.js'
import { TokenRef, UserRef, WorkspaceRef } from './refs.js'
import { userIn } from './users.js'

fetchable('member', readMembers, 'Member')

const MemberRef = builder.objectRef<Member>('Member').implement({
  description: "A user's place in one workspace.",
  interfaces: [NodeRef],
  fields: (t) => ({
    user: t.field({
      description: 'Who it is.',
      type: UserRef,
      resolve: async (member, _args, context) => found(await userIn(context, member, member.userId), 'User'),
    }),
    role: t.expose('role', { description: 'What they may do.', type: Role }),
    tokens: t.field({
      description: 'Only for admins: their tokens that are confined to this workspace.',
      type: [TokenRef],
      nullable: true,
      async resolve({ id, workspaceId }, _args, context) {
        const standing = await context.actor.enter(context.core.db, workspaceId)
        return isAdmin(standing) ? context.many(readTokensOfMembers, 'memberId', id) : null
      },
    }),
  }),
})

const MemberConnection = connectionOf<Member>(MemberRef)

builder.objectField(WorkspaceRef, 'members', (t) =>
  t.field({
    description: 'Oldest first. End users are not members.',
    type: MemberConnection,
    args: pageArgs(t.arg),
    resolve: ({ id }, args, context, info) => connect(context, info, args, workspaceMembers, id),
  }),
)

const AddMemberInput = builder.inputType('AddMemberInput', {
  description: 'A new member. They act through a token that an admin makes with `memberId`.',
  fields: (t) => ({
    workspaceId: t.id({ description: workspaceIdDescription }),
    email: t.string({
      description: 'Matched without regard to case. The user is created if there is none.',
      required: true,
    }),
    name: t.string({
      description: 'What this workspace calls them, which its end users may see. Default: the address, up to the @.',
    }),
    role: t.field({ description: 'Only an owner may add an OWNER.', type: Role, defaultValue: 'MEMBER' }),
  }),
})

const MemberPayload = payloadOf(MemberRef, 'member')

builder.mutationFields((t) => ({
  addMember: t.field({
    description: 'For admins.',
    type: MemberPayload,
    args: { input: t.arg({ description: 'The member.', type: AddMemberInput, required: true }) },
    resolve: (_root, { input }, { core, actor }) => addMember(core.db, actor, input),
  }),
  updateMember: t.field({
    description: 'For admins; to or from OWNER, for owners. The last owner stays.',
    type: MemberPayload,
    args: {
      id: t.arg.id({ description: "The member's id.", required: true }),
      role: t.arg({ description: 'The new role.', type: Role, required: true }),
    },
    resolve: (_root, { id, role }, { core, actor }) => updateMember(core, actor, id, role),
  }),
}))

deleteField(
  'removeMember',
  'For admins; an owner, for owners. Ends their tokens here and those they made, and cancels their unfinished tasks.',
  removeMember,
)
