import { useAction } from '../data/use-action.js'
import { useMutate } from '../data/use-mutate.js'
import { useAll } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { StatusBadge } from '../ui/badge.js'
import { Button } from '../ui/button.js'
import { DeleteButton } from '../ui/confirm.js'
import { CreateButton, DialogButton } from '../ui/dialog.js'
import { inPlainWords } from '../ui/explain.js'
import { Page } from '../ui/page.js'
import { RelativeTime } from '../ui/relative-time.js'
import { RotateButton } from '../ui/rotate-button.js'
import { Empty } from '../ui/states.js'
import { type Column, Named, Table } from '../ui/table.js'
import { EditTrigger, NewTrigger, triggerAddress } from './trigger-dialogs.js'
import {
  DeleteTriggerDocument,
  type TriggerRowFragment,
  TriggersDocument,
  UpdateTriggerDocument,
} from './triggers.generated.js'

const About = ({ trigger: { name, prompt, agent, cron, timezone, lastTask } }: { trigger: TriggerRowFragment }) => (
  <Named
    name={name}
    note={
      <>
        {agent.name}, {cron ? <span className="mono">{`${cron} (${timezone})`}</span> : 'on a POST'}
        {lastTask?.error && <div className="fault">{inPlainWords(lastTask.error.message)}</div>}
      </>
    }
  >
    {prompt.slice(0, 200)}
  </Named>
)

const columns: Column<TriggerRowFragment>[] = [
  { header: 'Trigger', cell: (trigger) => <About trigger={trigger} /> },
  { header: 'Status', cell: ({ enabled }) => <StatusBadge status={enabled ? 'ENABLED' : 'DISABLED'} /> },
  {
    header: 'Last run',
    cell: ({ lastTask }) =>
      lastTask ? (
        <a className="row" href={`#/tasks/${lastTask.id}`}>
          <StatusBadge status={lastTask.status} />
          <RelativeTime time={lastTask.createdAt} />
        </a>
      ) : (
        <RelativeTime time={null} />
      ),
  },
  { header: 'Next', cell: ({ nextRunAt }) => nextRunAt && <RelativeTime time={nextRunAt} /> },
]

export function TriggersPage() {
  const { workspace, mayWrite } = useConsole()
  // A trigger stops, with no event, when the token that last changed it expires.
  const agents = useAll(TriggersDocument, { workspaceId: workspace.id }, (data) => data.agents, [
    'TRIGGER',
    'AGENT',
    'TASK',
    'TIME',
  ])
  const mutate = useMutate('TRIGGER')
  const enable = useAction((id: string, enabled: boolean) => mutate(UpdateTriggerDocument, { id, input: { enabled } }))
  const actions = (trigger: TriggerRowFragment) => {
    const { id, name, enabled } = trigger
    return (
      <>
        {trigger.kind === 'WEBHOOK' && (
          <RotateButton id={id} name={name} secret={triggerAddress}>
            The old address stops working at once.
          </RotateButton>
        )}
        <Button
          icon={enabled ? 'pause' : 'play'}
          label={`${enabled ? 'Disable' : 'Enable'} ${name}`}
          onClick={() => enable.run(id, !enabled)}
        />
        <DialogButton
          name={`edit-${id}`}
          icon="edit"
          label={`Edit ${name}`}
          dialog={(close) => <EditTrigger editing={{ thing: trigger, reload: agents.reload }} onClose={close} />}
        />
        <DeleteButton id={id} what="trigger" name={name} onConfirm={() => mutate(DeleteTriggerDocument, { id })}>
          Its tasks go on, and their sessions stay.
        </DeleteButton>
      </>
    )
  }
  return (
    <Page
      title="Triggers"
      description="Each gives an agent a task on a schedule, or when its address gets a POST."
      actions={
        <CreateButton
          disabled={!agents.data?.length}
          dialog={(close) => <NewTrigger agents={agents.data} onClose={close} />}
        >
          New trigger
        </CreateButton>
      }
    >
      <Table
        label="Triggers"
        list={{ ...agents, data: agents.data?.flatMap(({ triggers }) => triggers ?? []) }}
        columns={columns}
        actions={mayWrite ? actions : undefined}
        empty={
          <Empty icon="clock" title="No triggers yet">
            Have <a href="#/agents">an agent</a> write a report each morning, or look into each alert.
          </Empty>
        }
      />
    </Page>
  )
}
