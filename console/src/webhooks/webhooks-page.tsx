import { useAgents } from '../agents/agent-choice.js'
import { useMutate } from '../data/use-mutate.js'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { StatusBadge } from '../ui/badge.js'
import { LinkButton } from '../ui/button.js'
import { DeleteButton } from '../ui/confirm.js'
import { CreateButton, DialogButton } from '../ui/dialog.js'
import { inWords } from '../ui/format.js'
import { Page } from '../ui/page.js'
import { RotateButton } from '../ui/rotate-button.js'
import { Empty, Failure } from '../ui/states.js'
import { type Column, Named, Table } from '../ui/table.js'
import { Deliveries } from './deliveries.js'
import { EditWebhook, NewWebhook, webhookSecret } from './webhook-dialogs.js'
import { DeleteWebhookDocument, type WebhookRowFragment, WebhooksDocument } from './webhooks.generated.js'

const lastTried = ({ deliveries }: WebhookRowFragment) => deliveries.nodes.find(({ attempts }) => attempts > 0)

export function WebhooksPage({ id }: { id?: string }) {
  const { workspace } = useConsole()
  const query = useQuery(WebhooksDocument, { workspaceId: workspace.id }, ['WEBHOOK'])
  const agents = useAgents()
  const mutate = useMutate('WEBHOOK')
  const nameOf = (id: string) =>
    agents.data ? (agents.data.find((one) => one.id === id)?.name ?? 'a deleted agent') : '…'
  const columns: Column<WebhookRowFragment>[] = [
    {
      header: 'Webhook',
      cell: (webhook) => (
        <Named
          name={webhook.url}
          note={
            <>
              For {webhook.agentIds?.map(nameOf).join(', ') ?? 'every agent'}
              <div className="fault">{lastTried(webhook)?.lastError}</div>
            </>
          }
        >
          {webhook.topics.map(inWords).join(' · ')}
        </Named>
      ),
    },
    {
      header: 'Last delivery',
      cell: (webhook) => {
        const delivery = lastTried(webhook)
        return delivery ? <StatusBadge status={delivery.lastError ? 'FAILING' : 'DELIVERED'} /> : 'None yet'
      },
    },
  ]
  const actions = (webhook: WebhookRowFragment) => {
    const { id, url } = webhook
    const editing = { thing: webhook, reload: query.reload }
    return (
      <>
        <LinkButton variant="ghost" href={`#/webhooks/${id}`}>
          Deliveries
        </LinkButton>
        <DialogButton
          name={`edit-${id}`}
          icon="edit"
          label={`Edit ${url}`}
          disabled={!agents.data}
          dialog={(close) => <EditWebhook agents={agents.data} editing={editing} onClose={close} />}
        />
        <RotateButton id={id} name={url} secret={webhookSecret}>
          For a day, notices are signed with both the old secret and the new one. Give your server the new one by then.
        </RotateButton>
        <DeleteButton id={id} what="webhook" name={url} onConfirm={() => mutate(DeleteWebhookDocument, { id })}>
          Its pending deliveries and its log go with it.
        </DeleteButton>
      </>
    )
  }
  return (
    <Page
      title="Webhooks"
      description="Each tells your server when a task ends or waits."
      actions={
        <CreateButton disabled={!agents.data} dialog={(close) => <NewWebhook agents={agents.data} onClose={close} />}>
          New webhook
        </CreateButton>
      }
    >
      {agents.error && !query.error && <Failure error={agents.error} retry={agents.reload} />}
      <Table
        label="Webhooks"
        list={{ ...query, data: query.data?.webhooks }}
        columns={columns}
        actions={actions}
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
