import { useAction } from '../data/use-action.js'
import { useAll } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { StatusBadge } from '../ui/badge.js'
import { Button } from '../ui/button.js'
import { DeleteButton } from '../ui/confirm.js'
import { CreateButton } from '../ui/dialog.js'
import { Page } from '../ui/page.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty } from '../ui/states.js'
import { type Column, Named, Short, Table } from '../ui/table.js'
import { NewTrigger } from './new-trigger.js'
import {
  DeleteTriggerDocument,
  EnableTriggerDocument,
  type TriggerRowFragment,
  TriggersDocument,
} from './triggers.generated.js'

const columns: Column<TriggerRowFragment>[] = [
  { header: 'Trigger', cell: ({ name, prompt }) => <Named name={name}>{prompt.slice(0, 200)}</Named> },
  { header: 'Status', cell: ({ enabled }) => <StatusBadge status={enabled ? 'ENABLED' : 'DISABLED'} /> },
  { header: 'Agent', wideOnly: true, cell: ({ agent }) => <Short text={agent.name} /> },
  {
    header: 'Fires',
    wideOnly: true,
    cell: ({ cron, timezone }) => (cron ? <Short className="mono" text={`${cron} (${timezone})`} /> : 'On a POST'),
  },
  { header: 'Next', wideOnly: true, cell: ({ nextRunAt }) => nextRunAt && <RelativeTime time={nextRunAt} /> },
]

export function TriggersPage() {
  const { client, workspace, mayWrite } = useConsole()
  const agents = useAll(TriggersDocument, { workspaceId: workspace.id }, (data) => data.agents, ['AGENT'])
  const enable = useAction((id: string, enabled: boolean) =>
    client.request(EnableTriggerDocument, { id, enabled }).then(agents.reload),
  )
  const remove = (id: string) => client.request(DeleteTriggerDocument, { id }).then(agents.reload)
  return (
    <Page
      title="Triggers"
      description="Each gives an agent a task on a schedule, or when its address gets a POST."
      actions={
        <CreateButton
          disabled={!agents.data?.length}
          dialog={(close) => <NewTrigger agents={agents.data} onCreate={agents.reload} onClose={close} />}
        >
          New trigger
        </CreateButton>
      }
    >
      <Table
        label="Triggers"
        list={{ ...agents, data: agents.data?.flatMap(({ triggers }) => triggers ?? []) }}
        columns={columns}
        actions={({ id, name, enabled }) =>
          mayWrite && (
            <>
              <Button
                icon={enabled ? 'pause' : 'play'}
                label={`${enabled ? 'Disable' : 'Enable'} ${name}`}
                onClick={() => enable.run(id, !enabled)}
              />
              <DeleteButton id={id} what="trigger" name={name} onConfirm={() => remove(id)}>
                Its tasks go on, and their sessions stay.
              </DeleteButton>
            </>
          )
        }
        empty={
          <Empty icon="clock" title="No triggers yet">
            Have <a href="#/agents">an agent</a> write a report each morning, or look into each alert.
          </Empty>
        }
      />
    </Page>
  )
}
