import { useState } from 'react'
import { useAction } from '../data/use-action.js'
import type { Rows } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { DeleteButton } from '../ui/confirm.js'
import { FormDialog } from '../ui/dialog.js'
import { optionsOf } from '../ui/field.js'
import { inWords } from '../ui/format.js'
import { type Column, Named, Table } from '../ui/table.js'
import { toast } from '../ui/toast.js'
import { type MemberRowFragment, RemoveMemberDocument, type Role, UpdateMemberDocument } from './members.generated.js'
import { useManagedRoles } from './roles.js'

export function MemberTable({ members }: { members: Rows<MemberRowFragment> }) {
  const { client, viewer } = useConsole()
  const roles = useManagedRoles()
  const isOnlyOwner = members.data?.filter(({ role }) => role === 'OWNER').length === 1
  const mayChange = ({ role }: MemberRowFragment) => roles.includes(role) && !(role === 'OWNER' && isOnlyOwner)
  const remove = (id: string) => client.request(RemoveMemberDocument, { id }).then(members.reload)
  const columns: Column<MemberRowFragment>[] = [
    {
      header: 'Member',
      cell: ({ user }) => <Named name={user.id === viewer.id ? `${user.name} (you)` : user.name}>{user.email}</Named>,
    },
    {
      header: 'Role',
      cell: (member) =>
        mayChange(member) ? <RoleSelect member={member} onChange={members.reload} /> : inWords(member.role),
    },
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
            onConfirm={() => remove(member.id)}
          >
            Their tokens here and those that they made stop working, and their unfinished tasks are cancelled.
          </DeleteButton>
        )
      }
    />
  )
}

function RoleSelect({ member: { id, role, user }, onChange }: { member: MemberRowFragment; onChange(): void }) {
  const { client, viewer } = useConsole()
  const [ownRole, setOwnRole] = useState<Role>()
  const setRole = async (role: Role) => {
    await client.request(UpdateMemberDocument, { id, role })
    toast(`The role of ${user.name} is now ${role.toLowerCase()}.`)
    onChange()
  }
  const change = useAction(setRole)
  const choose = user.id === viewer.id ? setOwnRole : change.run
  return (
    <>
      <select aria-label={`Role of ${user.name}`} value={role} onChange={({ target }) => choose(target.value as Role)}>
        {optionsOf(useManagedRoles())}
      </select>
      {ownRole && (
        <FormDialog
          danger
          title="Lower your own role?"
          submit="Change role"
          onSubmit={() => setRole(ownRole)}
          onClose={() => setOwnRole(undefined)}
        >
          <p className="muted">Only someone else can raise it again.</p>
        </FormDialog>
      )}
    </>
  )
}
