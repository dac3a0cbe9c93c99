import { useAction } from '../data/use-action.js'
import { useMutate } from '../data/use-mutate.js'
import { usePaged } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { StatusBadge } from '../ui/badge.js'
import { Button } from '../ui/button.js'
import { Dialog } from '../ui/dialog.js'
import { inWords } from '../ui/format.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty, Failure } from '../ui/states.js'
import { type Column, Named, Table } from '../ui/table.js'
import { DeliveriesDocument, type DeliveryFragment, RedeliverDocument } from './webhooks.generated.js'

const statusOf = ({ deliveredAt, nextAttemptAt }: DeliveryFragment) =>
  deliveredAt ? 'DELIVERED' : nextAttemptAt ? 'PENDING' : 'FAILED'

const columns: Column<DeliveryFragment>[] = [
  {
    header: 'Notice',
    cell: ({ topic, task, lastError, nextAttemptAt }) => (
      <Named
        name={inWords(topic)}
        href={task ? `#/tasks/${task.id}` : undefined}
        note={
          lastError && (
            <>
              <div className="fault">{lastError}</div>
              {nextAttemptAt && (
                <>
                  Next try: <RelativeTime time={nextAttemptAt} />
                </>
              )}
            </>
          )
        }
      />
    ),
  },
  { header: 'Status', cell: (delivery) => <StatusBadge status={statusOf(delivery)} /> },
  { header: 'Attempts', end: true, cell: ({ attempts }) => attempts },
  { header: 'Queued', cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
]

export function Deliveries({ id }: { id: string }) {
  const list = usePaged(
    DeliveriesDocument,
    { id },
    ({ node }) => (node?.__typename === 'Webhook' ? node.deliveries : null),
    ['WEBHOOK'],
  )
  const { mayWrite } = useConsole()
  const mutate = useMutate('WEBHOOK')
  const resend = useAction((id: string) => mutate(RedeliverDocument, { id }), { inline: true })
  return (
    <Dialog title="Recent deliveries" wide onClose={() => navigate('#/webhooks')}>
      <div className="stack">
        {resend.error && <Failure error={resend.error} />}
        <Table
          label="Deliveries"
          list={list}
          columns={columns}
          actions={({ id, attempts, task }) =>
            mayWrite && task && attempts > 0 && <Button onClick={() => resend.run(id)}>Send again</Button>
          }
          empty={
            <Empty icon="webhook" title="No deliveries">
              Those of the last 30 days are listed here.
            </Empty>
          }
        />
      </div>
    </Dialog>
  )
}
