import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { LinkButton } from '../ui/button.js'
import { DeleteButton } from '../ui/confirm.js'
import { CreateButton } from '../ui/dialog.js'
import { inWords } from '../ui/format.js'
import { Page } from '../ui/page.js'
import { Empty } from '../ui/states.js'
import { type Column, Named, Table } from '../ui/table.js'
import { Deliveries } from './deliveries.js'
import { NewWebhook } from './new-webhook.js'
import { DeleteWebhookDocument, WebhooksDocument, type WebhooksQuery } from './webhooks.generated.js'

const columns: Column<WebhooksQuery['webhooks'][number]>[] = [
  {
    header: 'Webhook',
    cell: ({ url, topics }) => <Named name={url}>{topics.map(inWords).join(' · ')}</Named>,
  },
  { header: 'Agents', end: true, wideOnly: true, cell: ({ agentIds }) => agentIds?.length ?? 'All' },
]

export function WebhooksPage({ id }: { id?: string }) {
  const { client, workspace } = useConsole()
  const query = useQuery(WebhooksDocument, { workspaceId: workspace.id })
  const remove = (id: string) => client.request(DeleteWebhookDocument, { id }).then(query.reload)
  return (
    <Page
      title="Webhooks"
      description="Each tells your server when a task ends or waits."
      actions={
        <CreateButton dialog={(close) => <NewWebhook onCreate={query.reload} onClose={close} />}>
          New webhook
        </CreateButton>
      }
    >
      <Table
        label="Webhooks"
        list={{ ...query, data: query.data?.webhooks }}
        columns={columns}
        actions={({ id, url }) => (
          <>
            <LinkButton variant="ghost" href={`#/webhooks/${id}`}>
              Deliveries
            </LinkButton>
            <DeleteButton id={id} what="webhook" name={url} onConfirm={() => remove(id)}>
              Its pending deliveries and its log go with it.
            </DeleteButton>
          </>
        )}
        empty={
          <Empty icon="webhook" title="No webhooks yet">
            Add one, and your server need not ask how its tasks went.
          </Empty>
        }
      />
      {id && <Deliveries id={id} />}
    </Page>
  )
}
