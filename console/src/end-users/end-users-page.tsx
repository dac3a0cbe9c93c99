import { useAction } from '../data/use-action.js'
import { usePaged } from '../data/use-query.js'
import { MemoriesButton } from '../knowledge/memories.js'
import { useConsole } from '../shell/context.js'
import { useParam } from '../shell/route.js'
import { serverUrl } from '../shell/sign-in-state.js'
import { Button } from '../ui/button.js'
import { DeleteButton } from '../ui/confirm.js'
import { Page, SectionHeader } from '../ui/page.js'
import { type Column, Named, Short, Table } from '../ui/table.js'
import { toast } from '../ui/toast.js'
import {
  EndUsersDocument,
  type EndUsersQuery,
  EraseEndUserDocument,
  ExportEndUserDocument,
} from './end-users.generated.js'
import { Providers } from './providers.js'

type Row = EndUsersQuery['endUsers']['nodes'][number]

const columns: Column<Row>[] = [
  {
    header: 'End user',
    cell: ({ name, endUserId }) => <Named name={name}>{name !== endUserId && <code>{endUserId}</code>}</Named>,
  },
  { header: 'Groups', wideOnly: true, cell: ({ groups }) => <Short text={groups.join(', ')} /> },
]

export function EndUsersPage() {
  const { client, workspace, mayWrite } = useConsole()
  const workspaceId = workspace.id
  const [search, setSearch] = useParam('search')
  const users = usePaged(EndUsersDocument, { workspaceId, search: search.trim() }, (data) => data.endUsers, ['TIME'])
  const download = useAction(async (endUserId: string) => {
    const url = new URL((await client.request(ExportEndUserDocument, { endUserId, workspaceId })).exportEndUser.url)
    // The server may know itself by another name than this page does.
    const href = `${serverUrl}exports/${url.pathname.split('/').at(-1)}${url.search}`
    Object.assign(document.createElement('a'), { href, download: '' }).click()
  })
  const erase = async (endUserId: string) => {
    const { sessions } = (await client.request(EraseEndUserDocument, { endUserId, workspaceId }).finally(users.reload))
      .eraseEndUser
    toast(`Erased, with ${sessions} ${sessions === 1 ? 'session' : 'sessions'}.`)
  }
  const actions = ({ id, name, endUserId }: Row) =>
    endUserId &&
    mayWrite && (
      <>
        <MemoriesButton endUser={{ id, name, endUserId }} />
        <Button icon="down" label={`Export the data of ${name}`} onClick={() => download.run(endUserId)} />
        <DeleteButton verb="Erase" id={id} what="end user" name={name} onConfirm={() => erase(endUserId)}>
          <p>
            The tokens, sessions, files, memories and connections of <code>{endUserId}</code> go for good, with their
            name and id. Usage and the audit log keep anonymous rows.
          </p>
        </DeleteButton>
      </>
    )
  return (
    <Page title="End users" description="The customers of your product, who see only their own sessions.">
      <Providers />
      <SectionHeader title="People" description="Each is listed from their first token or request." />
      <input
        type="search"
        aria-label="Search"
        placeholder="Search by name or id"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <Table
        label="End users"
        list={users}
        columns={columns}
        actions={actions}
        empty={<p className="muted">Nobody {search ? 'matches' : 'has come yet'}.</p>}
      />
    </Page>
  )
}
