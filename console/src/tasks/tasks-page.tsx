import { useEffect, useEffectEvent, useState } from 'react'
import { useAgents } from '../agents/agent-choice.js'
import { useConsole } from '../shell/context.js'
import { useParam } from '../shell/route.js'
import { CreateButton } from '../ui/dialog.js'
import { optionsOf } from '../ui/field.js'
import { Page } from '../ui/page.js'
import { Empty, Failure } from '../ui/states.js'
import { NewTask } from './new-task.js'
import { TaskDialog } from './task-dialog.js'
import { FoundTasks, LatestTasks } from './task-table.js'
import type { TaskStatus } from './tasks.generated.js'

const statuses: TaskStatus[] = ['QUEUED', 'DISPATCHED', 'RUNNING', 'WAITING', 'COMPLETED', 'FAILED', 'CANCELLED']
const typingMs = 250

export function TasksPage({ id }: { id?: string }) {
  const { workspace } = useConsole()
  const [search, setSearch] = useParam('search')
  const [statusName, setStatus] = useParam('status')
  const [agentId, setAgentId] = useParam('agent')
  const status = statuses.find((known) => known === statusName)
  const agents = useAgents()
  const filter = { workspaceId: workspace.id, agentId: agentId || null, status: status ? [status] : null }
  const query = search.trim()
  const empty =
    query || status || agentId ? (
      <Empty icon="search" title="No task matches" action={<a href="#/tasks">Show all tasks</a>} />
    ) : (
      <Empty icon="tasks" title="No tasks yet">
        Give <a href="#/agents">an agent</a> something to do in the background, and follow it here.
      </Empty>
    )
  return (
    <Page
      title="Tasks"
      description="Background work and chat turns, as they happen."
      actions={
        <CreateButton
          disabled={!agents.data?.length}
          dialog={(close) => <NewTask agents={agents.data} agentId={agentId} onClose={close} />}
        >
          New task
        </CreateButton>
      }
    >
      {agents.error && !agents.data && <Failure error={agents.error} retry={agents.reload} />}
      <div className="row wrap filters">
        <SearchBox value={search} onChange={setSearch} />
        <select aria-label="Filter by status" value={status ?? ''} onChange={({ target }) => setStatus(target.value)}>
          <option value="">Any status</option>
          {optionsOf(statuses)}
        </select>
        <select aria-label="Filter by agent" value={agentId} onChange={({ target }) => setAgentId(target.value)}>
          <option value="">Any agent</option>
          {agentId && !agents.data?.some(({ id }) => id === agentId) && <option value={agentId}>Another agent</option>}
          {optionsOf(agents.data)}
        </select>
      </div>
      {query ? (
        <FoundTasks filter={filter} query={query} empty={empty} />
      ) : (
        <LatestTasks filter={filter} empty={empty} />
      )}
      {id && <TaskDialog id={id} />}
    </Page>
  )
}

/** Tells of its text once the typing pauses. */
function SearchBox({ value, onChange }: { value: string; onChange(value: string): void }) {
  const [typed, setTyped] = useState<string>()
  const settle = useEffectEvent((text: string) => {
    onChange(text)
    setTyped(undefined)
  })
  useEffect(() => {
    if (typed === undefined) return
    const timer = setTimeout(() => settle(typed), typingMs)
    return () => clearTimeout(timer)
  }, [typed])
  return (
    <input
      type="search"
      aria-label="Search tasks"
      placeholder="Search by text, issue key or id"
      maxLength={200}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
    />
  )
}
