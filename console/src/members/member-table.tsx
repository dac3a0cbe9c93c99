import { useAction } from '../data/use-action.js'
import { useMutate } from '../data/use-mutate.js'
import type { Rows } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { useDialog } from '../shell/route.js'
import { Confirm, DeleteButton, Losses } from '../ui/confirm.js'
import { optionsOf } from '../ui/field.js'
import { inWords } from '../ui/format.js'
import { type Column, Named, Table } from '../ui/table.js'
import { toast } from '../ui/toast.js'
import { type MemberRowFragment, RemoveMemberDocument, type Role, UpdateMemberDocument } from './members.generated.js'
import { useManagedRoles } from './roles.js'

export function MemberTable({ members }: { members: Rows<MemberRowFragment> }) {
  const { viewer } = useConsole()
  const roles = useManagedRoles()
  const mutate = useMutate('MEMBER')
  const mayChange = ({ role, user }: MemberRowFragment) => roles.includes(role) && !user.isOperator
  const columns: Column<MemberRowFragment>[] = [
    {
      header: 'Member',
      cell: ({ user }) => <Named name={user.id === viewer.id ? `${user.name} (you)` : user.name}>{user.email}</Named>,
    },
    { header: 'Role', cell: (member) => (mayChange(member) ? <RoleSelect member={member} /> : inWords(member.role)) },
  ]
  return (
    <Table
      label="Members"
      list={members}
      columns={columns}
      actions={(member) =>
        mayChange(member) && (
          <DeleteButton
            id={member.id}
            verb="Remove"
            what="member"
            name={member.user.name}
            onConfirm={() => mutate(RemoveMemberDocument, { id: member.id })}
          >
            <p>Their unfinished tasks are cancelled, and the tokens that they made for others stop working.</p>
            <Losses lead="So do their own:" names={member.tokens?.map(({ name }) => name) ?? []} />
          </DeleteButton>
        )
      }
    />
  )
}

function RoleSelect({ member: { id, role, user } }: { member: MemberRowFragment }) {
  const { viewer } = useConsole()
  const roles = useManagedRoles()
  const mutate = useMutate('MEMBER')
  const dialogs: Partial<Record<Role, ReturnType<typeof useDialog>>> = {
    MEMBER: useDialog(`make-member-${id}`),
    ADMIN: useDialog(`make-admin-${id}`),
  }
  const lowerRoles = roles.slice(0, roles.indexOf(role))
  const asked = lowerRoles.find((lower) => dialogs[lower]?.isOpen)
  const setRole = async (role: Role) => {
    await mutate(UpdateMemberDocument, { id, role })
    toast(`The role of ${user.name} is now ${role.toLowerCase()}.`)
  }
  const raise = useAction(setRole)
  const choose = (next: Role) => (lowerRoles.includes(next) ? dialogs[next]?.open() : raise.run(next))
  return (
    <>
      <select aria-label={`Role of ${user.name}`} value={role} onChange={({ target }) => choose(target.value as Role)}>
        {optionsOf(roles)}
      </select>
      {asked && (
        <Confirm
          title={`Lower the role of ${user.name} to ${asked.toLowerCase()}?`}
          submit="Lower role"
          onConfirm={() => setRole(asked)}
          onClose={() => dialogs[asked]?.close()}
        >
          <p>
            Their tokens, and those that they made for others, lose the same rights.
            {asked === 'MEMBER' && ' The triggers that they last changed are disabled.'}
            {user.id === viewer.id && ' This is you: only someone else can raise your role again.'}
          </p>
        </Confirm>
      )}
    </>
  )
}
