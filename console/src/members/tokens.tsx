import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { DeleteButton } from '../ui/confirm.js'
import { DialogButton } from '../ui/dialog.js'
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

const columns: Column<Row>[] = [
  {
    header: 'Token',
    cell: ({ name, holder, readOnly }) => (
      <Named name={name}>
        Acts as {holder}
        {readOnly && ', read-only'}
      </Named>
    ),
  },
  { header: 'Created', wideOnly: true, cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
  { header: 'Last used', wideOnly: true, cell: ({ lastUsedAt }) => <RelativeTime time={lastUsedAt} /> },
  { header: 'Expires', cell: ({ expiresAt }) => <RelativeTime time={expiresAt} /> },
]

/** The viewer's own tokens and, for an admin, those of the other members. */
export function Tokens({ members, onChange }: { members: MemberRowFragment[]; onChange(): void }) {
  const { client, viewer } = useConsole()
  const roles = useManagedRoles()
  const own = useQuery(OwnTokensDocument, {})
  const others = members.filter(({ user }) => user.id !== viewer.id)
  const managed = others.filter(({ role }) => roles.includes(role))
  const reload = () => {
    own.reload()
    onChange()
  }
  const revoke = (id: string) => client.request(RevokeTokenDocument, { id }).then(reload)
  const rows = own.data && [
    ...(own.data.viewer.tokens ?? []).map((token) => ({ ...token, holder: 'you', mayRevoke: token.revocable })),
    ...others.flatMap(({ user, role, tokens }) =>
      (tokens ?? []).map((token) => ({ ...token, holder: user.name, mayRevoke: roles.includes(role) })),
    ),
  ]
  return (
    <>
      <div className="row section-header">
        <div className="grow">
          <h2>Tokens</h2>
          <p className="muted">For the console, the command line and the API.</p>
        </div>
        <DialogButton
          name="new-token"
          icon="key"
          dialog={(close) => <NewToken members={managed} onCreate={reload} onClose={close} />}
        >
          New token
        </DialogButton>
      </div>
      <Table
        label="Tokens"
        list={{ ...own, data: rows }}
        columns={columns}
        actions={({ id, name, mayRevoke }) =>
          mayRevoke && (
            <DeleteButton id={id} verb="Revoke" what="token" name={name} onConfirm={() => revoke(id)}>
              Whatever uses it is signed out at once, and so are the end users whose tokens it made.
            </DeleteButton>
          )
        }
      />
    </>
  )
}
