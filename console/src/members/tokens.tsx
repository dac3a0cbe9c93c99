import { useState } from 'react'
import { useConsole } from '../shell/context.js'
import { Button } from '../ui/button.js'
import { Confirm } from '../ui/dialog.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty, Loaded } from '../ui/states.js'
import { type Column, Table } from '../ui/table.js'
import { useQuery } from '../ui/use-query.js'
import {
  type MemberRowFragment,
  OwnTokensDocument,
  RevokeTokenDocument,
  type TokenRowFragment,
} from './members.generated.js'
import { NewToken } from './new-token.js'
import { useManagedRoles } from './roles.js'

type Row = TokenRowFragment & { holder: string; mayRevoke: boolean }

const timeOrNever = (time: string | null) =>
  time ? <RelativeTime time={time} /> : <span className="muted">Never</span>

const columns: Column<Row>[] = [
  {
    header: 'Token',
    cell: ({ name, holder, readOnly }) => (
      <div className="main-cell">
        <span className="name-link">{name}</span>
        <span className="muted">
          Acts as {holder}
          {readOnly && ', read-only'}
        </span>
      </div>
    ),
  },
  { header: 'Created', wideOnly: true, cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
  { header: 'Last used', wideOnly: true, cell: ({ lastUsedAt }) => timeOrNever(lastUsedAt) },
  { header: 'Expires', cell: ({ expiresAt }) => timeOrNever(expiresAt) },
]

/** The viewer's own tokens and, for an admin, those of the other members. */
export function Tokens({ members, onChange }: { members: MemberRowFragment[]; onChange(): void }) {
  const { client, viewer } = useConsole()
  const roles = useManagedRoles()
  const own = useQuery(OwnTokensDocument, {})
  const [creating, setCreating] = useState(false)
  const [doomed, setDoomed] = useState<Row>()
  const others = members.filter(({ user }) => user.id !== viewer.id)
  const reload = () => {
    own.reload()
    onChange()
  }
  const actions: Column<Row> = {
    header: '',
    cell: (token) =>
      token.mayRevoke && (
        <div className="row-actions">
          <Button variant="ghost" aria-label={`Revoke ${token.name}`} onClick={() => setDoomed(token)}>
            Revoke
          </Button>
        </div>
      ),
  }
  return (
    <>
      <div className="row tokens-header">
        <div className="grow">
          <h2>Tokens</h2>
          <p className="muted">For the console, the command line and the API.</p>
        </div>
        <Button icon="key" onClick={() => setCreating(true)}>
          New token
        </Button>
      </div>
      <Loaded query={own}>
        {(data) => {
          const mine = (data.viewer.tokens ?? []).toSorted((a, b) => a.createdAt.localeCompare(b.createdAt))
          // The operator's first token is replaced by a setting, and never revoked.
          const fixed = viewer.isOperator ? mine.find(({ name }) => name === 'Admin token') : undefined
          const rows = [
            ...mine.map((token) => ({ ...token, holder: 'you', mayRevoke: token !== fixed })),
            ...others.flatMap(({ user, role, tokens }) =>
              (tokens ?? []).map((token) => ({ ...token, holder: user.name, mayRevoke: roles.includes(role) })),
            ),
          ]
          return rows.length > 0 ? (
            <Table label="Tokens" rows={rows} columns={[...columns, actions]} />
          ) : (
            <Empty icon="key" title="No tokens yet">
              Make one for each person and each program, so that each can be revoked alone.
            </Empty>
          )
        }}
      </Loaded>
      {creating && (
        <NewToken
          members={others.filter(({ role }) => roles.includes(role))}
          onCreate={reload}
          onClose={() => setCreating(false)}
        />
      )}
      {doomed && (
        <Confirm
          title={`Revoke ${doomed.name}?`}
          submit="Revoke token"
          onSubmit={() => client.request(RevokeTokenDocument, { id: doomed.id }).then(reload)}
          onClose={() => setDoomed(undefined)}
        >
          Whatever uses it is signed out at once, and so are the end users whose tokens it made.
        </Confirm>
      )}
    </>
  )
}
