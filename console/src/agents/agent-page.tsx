import { DetailPage, Facts, Source } from '../parts/details.js'
import { dollars } from '../parts/format.js'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { inWords, StatusBadge } from '../ui/badge.js'
import { Empty, Loaded } from '../ui/states.js'
import { useLive } from '../ui/use-live.js'
import { useQuery } from '../ui/use-query.js'
import { AgentActions } from './agent-actions.js'
import { AgentForm } from './agent-form.js'
import { AgentSettingsDocument, type AgentSettingsFragment } from './agents.generated.js'

export const NewAgentPage = () => (
  <DetailPage list="Agents" title="New agent">
    <AgentForm />
  </DetailPage>
)

export function AgentPage({ id }: { id: string }) {
  const { isAdmin } = useConsole()
  const query = useQuery(AgentSettingsDocument, { id })
  useLive(['AGENT'], query.reload)
  const found = query.data?.agent
  const agent = found?.deletedAt ? undefined : found
  return (
    <DetailPage
      list="Agents"
      title={agent?.name ?? 'Agent'}
      description={!isAdmin && agent?.description}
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
          if (!agent)
            return (
              <Empty icon="search" title="No such agent">
                It was deleted, or you may not see it.
              </Empty>
            )
          return isAdmin ? <AgentForm agent={agent} /> : <AgentFacts agent={agent} />
        }}
      </Loaded>
    </DetailPage>
  )
}

const AgentFacts = ({ agent }: { agent: AgentSettingsFragment }) =>
  agent.writePolicy && (
    <>
      <div className="card">
        <Facts
          of={{
            Model: agent.model ?? 'Default',
            Runtime: agent.runtime?.name,
            Tools: agent.tools?.join(', ') || 'None',
            Skills: agent.skills?.map(({ name }) => name).join(', ') || 'None',
            'Write policy': inWords(agent.writePolicy),
            'Tasks at once': agent.maxConcurrentTasks,
            'Model calls per task': agent.maxIterations,
            'Cost per task': agent.maxCostUsd === null ? 'No limit' : dollars(agent.maxCostUsd),
            'Time per task': `${agent.timeoutSeconds} s`,
            'Wait for input': `${agent.inputTimeoutSeconds} s`,
          }}
        />
      </div>
      <h2>Instructions</h2>
      {agent.instructions ? <Source text={agent.instructions} /> : <p className="muted">It has none.</p>}
    </>
  )
