import { useQuery } from '../data/use-query.js'
import { AgentEvals } from '../evals/agent-evals.js'
import { useConsole } from '../shell/context.js'
import { addressWith, navigate, useParam } from '../shell/route.js'
import { StatusBadge } from '../ui/badge.js'
import { Button } from '../ui/button.js'
import { CopyButton } from '../ui/copy-button.js'
import { Facts, Source } from '../ui/details.js'
import { Page } from '../ui/page.js'
import { Loaded, Missing } from '../ui/states.js'
import { AgentActions } from './agent-actions.js'
import { AgentAddresses } from './agent-addresses.js'
import { AgentForm } from './agent-form.js'
import { AgentHistory } from './agent-history.js'
import { AgentSettingsDocument, type AgentSettingsFragment } from './agents.generated.js'
import { settingsInWords } from './settings-in-words.js'

export const NewAgentPage = () => (
  <Page list="Agents" title="New agent">
    <AgentForm />
  </Page>
)

export function AgentPage({ id }: { id: string }) {
  const { isAdmin, mayAdminister } = useConsole()
  const query = useQuery(AgentSettingsDocument, { id }, ['AGENT', 'TRIGGER'])
  const [tab] = useParam('tab')
  const showsHistory = tab === 'history'
  const found = query.data?.agent
  const agent = found?.deletedAt ? undefined : found
  return (
    <Page
      list="Agents"
      title={agent?.name ?? 'Agent'}
      description={!mayAdminister && agent?.description}
      actions={
        agent && (
          <>
            <StatusBadge status={agent.status} />
            <AgentActions agent={agent} onDelete={() => navigate('#/agents')} />
          </>
        )
      }
    >
      {agent && (
        <div className="row wrap agent-bar">
          {agent.version && (
            <fieldset className="segmented" aria-label="View">
              <Tab name="Settings" tab={null} pressed={!['history', 'evals', 'connect'].includes(tab)} />
              <Tab name="History" tab="history" pressed={showsHistory} />
              {isAdmin && <Tab name="Evals" tab="evals" pressed={tab === 'evals'} />}
              <Tab name="Connect" tab="connect" pressed={tab === 'connect'} />
            </fieldset>
          )}
          <div className="row">
            <code className="muted">{id}</code>
            <CopyButton text={id} label="Copy the agent's id" />
          </div>
        </div>
      )}
      <Loaded query={query}>
        {() => {
          if (!agent) return <Missing what="agent" />
          if (tab === 'connect') return <AgentAddresses id={id} />
          if (tab === 'evals' && isAdmin) return <AgentEvals id={id} isLocal={agent.runtime?.mode === 'LOCAL'} />
          if (showsHistory && agent.version) return <AgentHistory id={id} publishedId={agent.version.id} />
          return mayAdminister ? (
            <AgentForm editing={{ thing: agent, reload: query.reload }} />
          ) : (
            <AgentFacts agent={agent} />
          )
        }}
      </Loaded>
    </Page>
  )
}

const Tab = ({ name, tab, pressed }: { name: string; tab: string | null; pressed: boolean }) => (
  <Button variant="ghost" aria-pressed={pressed} onClick={() => navigate(addressWith({ tab }))}>
    {name}
  </Button>
)

const notForDaemons = { Tools: undefined, 'Write policy': undefined, Exceptions: undefined }

const AgentFacts = ({ agent }: { agent: AgentSettingsFragment }) =>
  agent.writePolicy && (
    <>
      <Facts
        className="card agent-facts"
        of={{
          Runtime: agent.runtime?.name,
          ...settingsInWords(agent),
          ...(agent.runtime?.mode === 'LOCAL' && notForDaemons),
          'Tasks at once': agent.maxConcurrentTasks,
        }}
      />
      <h2>Instructions</h2>
      {agent.instructions ? <Source text={agent.instructions} /> : <p className="muted">It has none.</p>}
    </>
  )
