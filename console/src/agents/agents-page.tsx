import './agents.css'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { StatusBadge } from '../ui/badge.js'
import { Button, IconButton } from '../ui/button.js'
import { Page } from '../ui/page.js'
import { Empty, Loaded, LoadMore } from '../ui/states.js'
import { type Column, Table } from '../ui/table.js'
import { useLive } from '../ui/use-live.js'
import { usePaged } from '../ui/use-query.js'
import { AgentActions } from './agent-actions.js'
import { AgentPage, NewAgentPage } from './agent-page.js'
import { type AgentRowFragment, AgentsDocument } from './agents.generated.js'

export function AgentsPage({ id }: { id?: string }) {
  const { isAdmin } = useConsole()
  if (id === 'new' && isAdmin) return <NewAgentPage />
  return id ? <AgentPage key={id} id={id} /> : <AgentList />
}

const columns: Column<AgentRowFragment>[] = [
  {
    header: 'Agent',
    cell: ({ id, name, description, visibility }) => (
      <div className="main-cell">
        <a className="name-link" href={`#/agents/${id}`}>
          {name}
        </a>
        <span className="muted">
          {[visibility === 'PRIVATE' && 'Private', description].filter(Boolean).join(' · ')}
        </span>
      </div>
    ),
  },
  { header: 'Status', cell: ({ status }) => <StatusBadge status={status} /> },
  {
    header: 'Model',
    wideOnly: true,
    cell: ({ model }) => (
      <span className={`short-cell ${model ? 'mono' : 'muted'}`} title={model ?? undefined}>
        {model ?? 'Default'}
      </span>
    ),
  },
  { header: 'Runtime', wideOnly: true, cell: ({ runtime }) => <span className="short-cell">{runtime?.name}</span> },
]

function AgentList() {
  const { workspace, isAdmin } = useConsole()
  const agents = usePaged(AgentsDocument, { workspaceId: workspace.id }, (data) => data.agents)
  useLive(['AGENT'], agents.reload)
  const create = isAdmin && (
    <Button variant="primary" icon="plus" onClick={() => navigate('#/agents/new')}>
      New agent
    </Button>
  )
  const actions: Column<AgentRowFragment> = {
    header: '',
    cell: (agent) => (
      <AgentActions agent={agent} onChange={agents.reload}>
        <IconButton
          icon="edit"
          className="agent-edit"
          label={`Edit ${agent.name}`}
          onClick={() => navigate(`#/agents/${agent.id}`)}
        />
      </AgentActions>
    ),
  }
  return (
    <Page
      title="Agents"
      description="Each has its own instructions, model, tools and skills."
      actions={Boolean(agents.data?.length) && create}
    >
      <Loaded query={agents}>
        {(rows) =>
          rows.length > 0 ? (
            <Table label="Agents" rows={rows} columns={[...columns, actions]} />
          ) : (
            <Empty icon="agent" title="No agents yet" action={create}>
              {isAdmin
                ? 'Create one, then chat with it or give it a task. A name is all that it needs.'
                : 'Ask an admin to create one.'}
            </Empty>
          )
        }
      </Loaded>
      <LoadMore list={agents} />
    </Page>
  )
}
