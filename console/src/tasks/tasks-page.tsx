import { useState } from 'react'
import { useAgents } from '../agents/agent-choice.js'
import { usePaged } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { StatusBadge } from '../ui/badge.js'
import { CreateButton } from '../ui/dialog.js'
import { optionsOf } from '../ui/field.js'
import { dollars } from '../ui/format.js'
import { Page } from '../ui/page.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty, Failure } from '../ui/states.js'
import { type Column, Named, Short, Table } from '../ui/table.js'
import { NewTask } from './new-task.js'
import { TaskActions } from './task-actions.js'
import { TaskDialog } from './task-dialog.js'
import { type TaskRowFragment, type TaskStatus, TasksDocument } from './tasks.generated.js'

const statuses: TaskStatus[] = ['QUEUED', 'DISPATCHED', 'RUNNING', 'WAITING', 'COMPLETED', 'FAILED', 'CANCELLED']
const lineChars = 200

const columns: Column<TaskRowFragment>[] = [
  {
    header: 'Task',
    cell: ({ id, prompt, result, error }) => (
      <Named name={prompt.slice(0, lineChars) || 'Attachments only'} href={`#/tasks/${id}`}>
        {error ? <span className="fault">{error.message}</span> : result?.slice(0, lineChars)}
      </Named>
    ),
  },
  { header: 'Status', cell: ({ status }) => <StatusBadge status={status} /> },
  { header: 'Agent', wideOnly: true, cell: ({ agent }) => <Short text={agent.name} /> },
  { header: 'Created', wideOnly: true, cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
  { header: 'Cost', end: true, wideOnly: true, cell: ({ usage }) => dollars(usage?.costUsd) },
]

export function TasksPage({ id }: { id?: string }) {
  const { workspace } = useConsole()
  const [status, setStatus] = useState('')
  const [agentId, setAgentId] = useState('')
  const filter = { workspaceId: workspace.id, agentId: agentId || null, status: status ? [status as TaskStatus] : null }
  const tasks = usePaged(TasksDocument, filter, (data) => data.tasks, ['TASK', 'SESSION'], { newestFirst: true })
  const agents = useAgents()
  const filtered = Boolean(status || agentId)
  return (
    <Page
      title="Tasks"
      description="Background work and chat turns, as they happen."
      actions={
        <CreateButton
          disabled={!agents.data?.length}
          dialog={(close) => <NewTask agents={agents.data} agentId={agentId} onCreate={tasks.reload} onClose={close} />}
        >
          New task
        </CreateButton>
      }
    >
      {agents.error && !tasks.error && <Failure error={agents.error} retry={agents.reload} />}
      {(filtered || tasks.data?.length !== 0) && (
        <div className="row filters">
          <select aria-label="Filter by status" value={status} onChange={({ target }) => setStatus(target.value)}>
            <option value="">Any status</option>
            {optionsOf(statuses)}
          </select>
          <select aria-label="Filter by agent" value={agentId} onChange={({ target }) => setAgentId(target.value)}>
            <option value="">Any agent</option>
            {optionsOf(agents.data)}
          </select>
        </div>
      )}
      <Table
        label="Tasks"
        list={tasks}
        columns={columns}
        actions={(task) => <TaskActions task={task} onChange={tasks.reload} />}
        empty={
          filtered ? (
            <Empty icon="search" title="No task matches">
              Try another status or agent.
            </Empty>
          ) : (
            <Empty icon="tasks" title="No tasks yet">
              Give <a href="#/agents">an agent</a> something to do in the background, and follow it here.
            </Empty>
          )
        }
      />
      {id && <TaskDialog id={id} />}
    </Page>
  )
}
