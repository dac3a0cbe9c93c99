import { useAction } from '../data/use-action.js'
import { usePaged } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { Button } from '../ui/button.js'
import { Dialog, DialogButton } from '../ui/dialog.js'
import { RelativeTime } from '../ui/relative-time.js'
import { type Column, Table } from '../ui/table.js'
import { DeleteMemoryDocument, MemoriesDocument, type MemoriesQuery } from './knowledge.generated.js'

type Row = MemoriesQuery['memories']['nodes'][number]

const columns: Column<Row>[] = [
  { header: 'Memory', cell: ({ text }) => <div className="memory-text">{text}</div> },
  { header: 'Changed', wideOnly: true, cell: ({ updatedAt }) => <RelativeTime time={updatedAt} /> },
]

function Memories({ endUserId }: { endUserId?: string }) {
  const { client, workspace } = useConsole()
  const list = usePaged(MemoriesDocument, { workspaceId: workspace.id, endUserId }, (data) => data.memories, ['TIME'])
  const forget = useAction((id: string) => client.request(DeleteMemoryDocument, { id }).finally(list.reload))
  return (
    <Table
      label="Memories"
      list={list}
      columns={columns}
      actions={({ id, text }) => <Button icon="trash" label={`Forget: ${text}`} onClick={() => forget.run(id)} />}
      empty={<p className="muted">There are none. An agent keeps them if it has the tool remember.</p>}
    />
  )
}

/** Opens an end user's memories, or the viewer's own. */
export function MemoriesButton({ endUser }: { endUser?: { id: string; endUserId: string; name: string } }) {
  const title = endUser ? `Memories of ${endUser.name}` : 'My memories'
  return (
    <DialogButton
      name={`memories-${endUser?.id ?? 'own'}`}
      {...(endUser ? { icon: 'history', label: title } : { children: title })}
      dialog={(close) => (
        <Dialog title={title} wide onClose={close}>
          <Memories endUserId={endUser?.endUserId} />
        </Dialog>
      )}
    />
  )
}
