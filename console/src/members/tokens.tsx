import { useEffect, useState } from 'react'
import { useMutate } from '../data/use-mutate.js'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { StatusBadge } from '../ui/badge.js'
import { DeleteButton } from '../ui/confirm.js'
import { DialogButton } from '../ui/dialog.js'
import { SectionHeader } from '../ui/page.js'
import { RelativeTime } from '../ui/relative-time.js'
import { type Column, Named, Table } from '../ui/table.js'
import {
  type MemberRowFragment,
  OwnTokensDocument,
  RevokeTokenDocument,
  type TokenRowFragment,
} from './members.generated.js'
import { NewToken } from './new-token.js'
import { useManagedRoles } from './roles.js'

type Row = TokenRowFragment & { holder: string; mayRevoke: boolean }

const longestTimerMs = 2 ** 31 - 1

function Expiry({ time }: { time: string | null }) {
  const [, setWoken] = useState(0)
  const leftMs = time ? Date.parse(time) - Date.now() : Infinity
  useEffect(() => {
    if (leftMs <= 0 || leftMs > longestTimerMs) return
    const timer = setTimeout(() => setWoken(Date.now()), leftMs)
    return () => clearTimeout(timer)
  }, [leftMs])
  return leftMs > 0 ? <RelativeTime time={time} /> : <StatusBadge status="EXPIRED" />
}

function About({ token: { name, holder, readOnly, workspace } }: { token: Row }) {
  const isHere = workspace?.id === useConsole().workspace.id
  const reach = workspace ? `Works only in another workspace: ${workspace.name}` : 'Works in all your workspaces'
  return (
    <Named name={name} note={!isHere && reach}>
      Acts as {holder}
      {readOnly && ', read-only'}
    </Named>
  )
}

const columns: Column<Row>[] = [
  { header: 'Token', cell: (token) => <About token={token} /> },
  { header: 'Created', wideOnly: true, cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
  { header: 'Last used', cell: ({ lastUsedAt }) => <RelativeTime time={lastUsedAt} /> },
  { header: 'Expires', cell: ({ expiresAt }) => <Expiry time={expiresAt} /> },
]

/** The viewer's own tokens and, for an admin, those of the other members. */
export function Tokens({ members }: { members: MemberRowFragment[] }) {
  const { viewer } = useConsole()
  const roles = useManagedRoles()
  const own = useQuery(OwnTokensDocument, {}, ['TOKEN', 'TIME'])
  const mutate = useMutate('TOKEN')
  const others = members.filter(({ user }) => user.id !== viewer.id)
  const managed = others.filter(({ role }) => roles.includes(role))
  const rows = own.data && [
    ...(own.data.viewer.tokens ?? []).map((token) => ({ ...token, holder: 'you', mayRevoke: token.revocable })),
    ...others.flatMap(({ user, role, tokens }) =>
      (tokens ?? []).map((token) => ({ ...token, holder: user.name, mayRevoke: roles.includes(role) })),
    ),
  ]
  return (
    <>
      <SectionHeader
        title="Tokens"
        description="For the console, the command line and the API."
        actions={
          <DialogButton name="new-token" icon="key" dialog={(close) => <NewToken members={managed} onClose={close} />}>
            New token
          </DialogButton>
        }
      />
      <Table
        label="Tokens"
        list={{ ...own, data: rows }}
        columns={columns}
        actions={({ id, name, mayRevoke }) =>
          mayRevoke && (
            <DeleteButton
              id={id}
              verb="Revoke"
              what="token"
              name={name}
              onConfirm={() => mutate(RevokeTokenDocument, { id })}
            >
              {id === own.data?.viewerToken?.id && 'You are signed in with this token. '}
              Whatever uses it is signed out at once, and so are the end users whose tokens it made.
            </DeleteButton>
          )
        }
      />
    </>
  )
}
