import { useState } from 'react'
import { useConsole } from '../shell/context.js'
import { inWords } from '../ui/badge.js'
import { IconButton } from '../ui/button.js'
import { Confirm } from '../ui/dialog.js'
import { type Column, Table } from '../ui/table.js'
import { toast } from '../ui/toast.js'
import { useAction } from '../ui/use-action.js'
import { type MemberRowFragment, RemoveMemberDocument, type Role, UpdateMemberDocument } from './members.generated.js'
import { useManagedRoles } from './roles.js'

export function MemberTable({ members, onChange }: { members: MemberRowFragment[]; onChange(): void }) {
  const { client, viewer } = useConsole()
  const roles = useManagedRoles()
  const [doomed, setDoomed] = useState<MemberRowFragment>()
  const [ownChange, setOwnChange] = useState<{ member: MemberRowFragment; role: Role }>()
  const owners = members.filter(({ role }) => role === 'OWNER').length
  const mayChange = ({ role }: MemberRowFragment) => roles.includes(role) && (role !== 'OWNER' || owners > 1)
  const setRole = async ({ id, user }: MemberRowFragment, role: Role) => {
    await client.request(UpdateMemberDocument, { id, role })
    toast(`The role of ${user.name} is now ${role.toLowerCase()}.`)
    onChange()
  }
  const change = useAction(setRole)
  const choose = (member: MemberRowFragment, role: Role) =>
    member.user.id === viewer.id ? setOwnChange({ member, role }) : change.run(member, role)

  const columns: Column<MemberRowFragment>[] = [
    {
      header: 'Member',
      cell: ({ user }) => (
        <div className="main-cell">
          <span className="name-link">
            {user.name} {user.id === viewer.id && <span className="muted">(you)</span>}
          </span>
          <span className="muted">{user.email}</span>
        </div>
      ),
    },
    {
      header: 'Role',
      cell: (member) =>
        mayChange(member) ? (
          <select
            className="member-role"
            aria-label={`Role of ${member.user.name}`}
            value={member.role}
            onChange={({ target }) => choose(member, target.value as Role)}
          >
            {roles.map((role) => (
              <option key={role} value={role}>
                {inWords(role)}
              </option>
            ))}
          </select>
        ) : (
          inWords(member.role)
        ),
    },
    {
      header: '',
      cell: (member) =>
        mayChange(member) && (
          <div className="row-actions">
            <IconButton icon="trash" label={`Remove ${member.user.name}`} onClick={() => setDoomed(member)} />
          </div>
        ),
    },
  ]
  return (
    <>
      <Table label="Members" rows={members} columns={columns} />
      {doomed && (
        <Confirm
          title={`Remove ${doomed.user.name}?`}
          submit="Remove member"
          onSubmit={() => client.request(RemoveMemberDocument, { id: doomed.id }).then(onChange)}
          onClose={() => setDoomed(undefined)}
        >
          Their tokens here and those that they made stop working, and their unfinished tasks are cancelled.
        </Confirm>
      )}
      {ownChange && (
        <Confirm
          title="Lower your own role?"
          submit="Change role"
          onSubmit={() => setRole(ownChange.member, ownChange.role)}
          onClose={() => setOwnChange(undefined)}
        >
          Only someone else can raise it again.
        </Confirm>
      )}
    </>
  )
}
