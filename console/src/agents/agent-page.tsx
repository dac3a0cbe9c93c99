import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { StatusBadge } from '../ui/badge.js'
import { Facts, Source } from '../ui/details.js'
import { dollars, duration, inWords, namesOf } from '../ui/format.js'
import { Page } from '../ui/page.js'
import { Loaded, Missing } from '../ui/states.js'
import { AgentActions } from './agent-actions.js'
import { AgentForm } from './agent-form.js'
import { AgentSettingsDocument, type AgentSettingsFragment } from './agents.generated.js'

export const NewAgentPage = () => (
  <Page list="Agents" title="New agent">
    <AgentForm />
  </Page>
)

export function AgentPage({ id }: { id: string }) {
  const { mayAdminister } = useConsole()
  const query = useQuery(AgentSettingsDocument, { id }, ['AGENT'])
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
            <AgentActions agent={agent} onChange={query.reload} onDelete={() => navigate('#/agents')} />
          </>
        )
      }
    >
      <Loaded query={query}>
        {() => {
          if (!agent) return <Missing what="agent" />
          return mayAdminister ? <AgentForm agent={agent} /> : <AgentFacts agent={agent} />
        }}
      </Loaded>
    </Page>
  )
}

const AgentFacts = ({ agent }: { agent: AgentSettingsFragment }) =>
  agent.writePolicy && (
    <>
      <Facts
        className="card agent-facts"
        of={{
          Model: agent.model ?? 'Default',
          Runtime: agent.runtime?.name,
          Tools: agent.tools?.join(', ') || 'None',
          Skills: namesOf(agent.skills ?? []),
          'Write policy': inWords(agent.writePolicy),
          'Tasks at once': agent.maxConcurrentTasks,
          'Model calls per task': agent.maxIterations,
          'Cost per task': agent.maxCostUsd === null ? 'No limit' : dollars(agent.maxCostUsd),
          'Time per task': duration(agent.timeoutSeconds),
          'Wait for input': duration(agent.inputTimeoutSeconds),
        }}
      />
      <h2>Instructions</h2>
      {agent.instructions ? <Source text={agent.instructions} /> : <p className="muted">It has none.</p>}
    </>
  )
