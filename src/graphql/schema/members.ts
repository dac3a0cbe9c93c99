import { addMember, readMembers, workspaceMembers } from '../../access/members.js'
import { isAdmin } from '../../access/rules.js'
import type { Member } from '../../access/tables.js'
import { readTokensOfMembers } from '../../access/tokens.js'
import { removeMember, updateMember } from '../../admin/workspaces.js'
import { found } from '../../lib/errors.js'
import { builder } from '../builder.js'
import { paged, workspaceIdDescription } from './connection.js'
import { Role } from './enums.js'
import { userIn } from './fields.js'
import { nodeOf } from './node.js'
import { deleteField, payloadOf } from './payloads.js'
import { TokenRef, UserRef, WorkspaceRef } from './refs.js'
import { inputOf } from './types.js'

const MemberRef = nodeOf<Member>('Member', 'member', readMembers, {
  description: "A user's place in one workspace.",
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

builder.objectField(WorkspaceRef, 'members', (t) =>
  t.field(paged(MemberRef, workspaceMembers, 'Oldest first. End users are not members.')),
)

const AddMemberInput = inputOf(
  'AddMemberInput',
  'A new member. They act through a token that an admin makes with `memberId`.',
  (t) => ({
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
)

const MemberPayload = payloadOf(MemberRef, 'member')

builder.mutationFields((t) => ({
  addMember: t.field({
    description: 'For admins.',
    type: MemberPayload,
    args: { input: t.arg({ description: 'The member.', type: AddMemberInput, required: true }) },
    resolve: (_root, { input }, { core, actor }) => addMember(core.db, actor, input),
  }),
  updateMember: t.field({
    description: 'For admins; to or from OWNER, for owners. The operator stays an owner.',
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
