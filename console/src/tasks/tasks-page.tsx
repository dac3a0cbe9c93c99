import './tasks.css'
import { useState } from 'react'
import { dollars } from '../parts/format.js'
import { useAll } from '../parts/use-all.js'
import { useConsole } from '../shell/context.js'
import { inWords, StatusBadge } from '../ui/badge.js'
import { Button } from '../ui/button.js'
import { Page } from '../ui/page.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty, Failure, Loaded, LoadMore } from '../ui/states.js'
import { type Column, Table } from '../ui/table.js'
import { useLive } from '../ui/use-live.js'
import { usePaged } from '../ui/use-query.js'
import { NewTask } from './new-task.js'
import { TaskActions } from './task-actions.js'
import { TaskDialog } from './task-dialog.js'
import { TaskAgentsDocument, type TaskRowFragment, type TaskStatus, TasksDocument } from './tasks.generated.js'

const statuses: TaskStatus[] = ['QUEUED', 'DISPATCHED', 'RUNNING', 'WAITING', 'COMPLETED', 'FAILED', 'CANCELLED']
const lineChars = 200

const columns: Column<TaskRowFragment>[] = [
  {
    header: 'Task',
    cell: ({ id, prompt, result, error }) => (
      <div className="main-cell">
        <a className="name-link" href={`#/tasks/${id}`}>
          {prompt.slice(0, lineChars) || 'Attachments only'}
        </a>
        <span className={error ? 'fault' : 'muted'}>{(error?.message ?? result)?.slice(0, lineChars)}</span>
      </div>
    ),
  },
  { header: 'Status', cell: ({ status }) => <StatusBadge status={status} /> },
  { header: 'Agent', wideOnly: true, cell: ({ agent }) => <span className="short-cell">{agent.name}</span> },
  { header: 'Created', wideOnly: true, cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
  { header: 'Cost', align: 'end', wideOnly: true, cell: ({ usage }) => dollars(usage?.costUsd) },
]

export function TasksPage({ id }: { id?: string }) {
  const { workspace } = useConsole()
  const [status, setStatus] = useState('')
  const [agentId, setAgentId] = useState('')
  const [creating, setCreating] = useState(false)
  const filter = { agentId: agentId || null, status: status ? [status as TaskStatus] : null }
  const tasks = usePaged(TasksDocument, { workspaceId: workspace.id, ...filter }, (data) => data.tasks)
  const agents = useAll(TaskAgentsDocument, (data) => data.agents)
  useLive(['TASK', 'SESSION'], tasks.reload)
  useLive(['AGENT'], agents.reload)

  const filtered = Boolean(status || agentId)
  const isBare = !filtered && tasks.data?.length === 0
  const clear = () => {
    setStatus('')
    setAgentId('')
  }
  const create = Boolean(agents.data?.length) && (
    <Button variant="primary" icon="plus" onClick={() => setCreating(true)}>
      New task
    </Button>
  )
  const actions: Column<TaskRowFragment> = {
    header: '',
    cell: (task) => <TaskActions task={task} onChange={tasks.reload} />,
  }
  return (
    <Page
      title="Tasks"
      description="Background work and chat turns, as they happen."
      actions={(filtered || Boolean(tasks.data?.length)) && create}
    >
      {agents.error && !tasks.error && <Failure error={agents.error} retry={agents.reload} />}
      {!isBare && (
        <div className="row task-filters">
          <select aria-label="Filter by status" value={status} onChange={({ target }) => setStatus(target.value)}>
            <option value="">Any status</option>
            {statuses.map((value) => (
              <option key={value} value={value}>
                {inWords(value)}
              </option>
            ))}
          </select>
          <select aria-label="Filter by agent" value={agentId} onChange={({ target }) => setAgentId(target.value)}>
            <option value="">Any agent</option>
            {agents.data?.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </div>
      )}
      <Loaded query={tasks}>
        {(rows) => {
          if (rows.length > 0) return <Table label="Tasks" rows={rows} columns={[...columns, actions]} />
          if (filtered)
            return (
              <Empty icon="search" title="No task matches" action={<Button onClick={clear}>Clear filters</Button>} />
            )
          return (
            <Empty icon="tasks" title="No tasks yet" action={create || <a href="#/agents">Go to agents</a>}>
              {create
                ? 'Give an agent something to do in the background, and follow it here.'
                : 'A task needs an agent to work on it.'}
            </Empty>
          )
        }}
      </Loaded>
      <LoadMore list={tasks} />
      {creating && (
        <NewTask
          agents={agents.data ?? []}
          agentId={agentId}
          onCreate={tasks.reload}
          onClose={() => setCreating(false)}
        />
      )}
      {id && <TaskDialog id={id} />}
    </Page>
  )
}
