import './agents.css'
import { usePaged } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { StatusBadge } from '../ui/badge.js'
import { LinkButton } from '../ui/button.js'
import { Page } from '../ui/page.js'
import { Empty } from '../ui/states.js'
import { type Column, Named, Short, Table } from '../ui/table.js'
import { AgentActions } from './agent-actions.js'
import { AgentPage, NewAgentPage } from './agent-page.js'
import { type AgentRowFragment, AgentsDocument } from './agents.generated.js'

export function AgentsPage({ id }: { id?: string }) {
  const { mayAdminister } = useConsole()
  if (id === 'new' && mayAdminister) return <NewAgentPage />
  return id ? <AgentPage key={id} id={id} /> : <AgentList />
}

const columns: Column<AgentRowFragment>[] = [
  {
    header: 'Agent',
    cell: ({ id, name, description, visibility }) => (
      <Named name={name} href={`#/agents/${id}`}>
        {[visibility === 'PRIVATE' && 'Private', description].filter(Boolean).join(' · ')}
      </Named>
    ),
  },
  { header: 'Status', cell: ({ status }) => <StatusBadge status={status} /> },
  {
    header: 'Model',
    wideOnly: true,
    cell: ({ model }) => <Short text={model ?? 'Default'} className={model ? 'mono' : 'muted'} />,
  },
  { header: 'Runtime', wideOnly: true, cell: ({ runtime }) => <Short text={runtime?.name} /> },
]

function AgentList() {
  const { workspace, mayAdminister } = useConsole()
  const agents = usePaged(AgentsDocument, { workspaceId: workspace.id }, (data) => data.agents, ['AGENT', 'TRIGGER'])
  return (
    <Page
      title="Agents"
      description="Each has its own instructions, model, tools and skills."
      actions={
        mayAdminister && (
          <LinkButton variant="primary" icon="plus" href="#/agents/new">
            New agent
          </LinkButton>
        )
      }
    >
      <Table
        label="Agents"
        list={agents}
        columns={columns}
        actions={(agent) => (
          <>
            {mayAdminister && (
              <LinkButton
                icon="edit"
                className="wide-only"
                label={`Edit ${agent.name}`}
                href={`#/agents/${agent.id}`}
              />
            )}
            <AgentActions agent={agent} />
          </>
        )}
        empty={
          <Empty icon="agent" title="No agents yet">
            {mayAdminister
              ? 'Create one, then chat with it or give it a task. A name is all that it needs.'
              : 'Ask an admin to create one.'}
          </Empty>
        }
      />
    </Page>
  )
}
