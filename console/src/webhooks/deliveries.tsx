import { usePaged } from '../data/use-query.js'
import { navigate } from '../shell/route.js'
import { StatusBadge } from '../ui/badge.js'
import { Button } from '../ui/button.js'
import { Dialog } from '../ui/dialog.js'
import { inWords } from '../ui/format.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty } from '../ui/states.js'
import { type Column, Named, Table } from '../ui/table.js'
import { DeliveriesDocument, type DeliveryFragment } from './webhooks.generated.js'

const statusOf = ({ deliveredAt, nextAttemptAt }: DeliveryFragment) =>
  deliveredAt ? 'DELIVERED' : nextAttemptAt ? 'PENDING' : 'FAILED'

const columns: Column<DeliveryFragment>[] = [
  {
    header: 'Notice',
    cell: ({ topic, task, lastError }) => (
      <Named name={inWords(topic)} href={task ? `#/tasks/${task.id}` : undefined}>
        <span className="fault" title={lastError ?? undefined}>
          {lastError}
        </span>
      </Named>
    ),
  },
  { header: 'Status', cell: (delivery) => <StatusBadge status={statusOf(delivery)} /> },
  { header: 'Attempts', end: true, wideOnly: true, cell: ({ attempts }) => attempts },
  { header: 'Queued', wideOnly: true, cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
]

export function Deliveries({ id }: { id: string }) {
  const list = usePaged(
    DeliveriesDocument,
    { id },
    ({ node }) => (node?.__typename === 'Webhook' ? node.deliveries : null),
    ['TASK'],
  )
  return (
    <Dialog title="Recent deliveries" wide onClose={() => navigate('#/webhooks')}>
      <div className="stack">
        <Table
          label="Deliveries"
          list={list}
          columns={columns}
          empty={
            <Empty icon="webhook" title="No deliveries">
              Those of the last 30 days are listed here.
            </Empty>
          }
        />
        <div className="row end">
          <Button icon="retry" onClick={list.reload}>
            Refresh
          </Button>
        </div>
      </div>
    </Dialog>
  )
}
