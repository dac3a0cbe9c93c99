import type { ReactNode } from 'react'
import { type Rows, usePaged, useQuery } from '../data/use-query.js'
import { addressWith } from '../shell/route.js'
import { StatusBadge } from '../ui/badge.js'
import { inPlainWords } from '../ui/explain.js'
import { RelativeTime } from '../ui/relative-time.js'
import { type Column, Named, Short, Table } from '../ui/table.js'
import { costInBrief } from '../usage/amounts.js'
import { holds } from './holds.js'
import { RowActions } from './task-actions.js'
import { SearchTasksDocument, type TaskRowFragment, type TaskStatus, TasksDocument } from './tasks.generated.js'

const lineChars = 200
const mostFound = 50

const firstLineOf = (text: string) => text.trimStart().slice(0, lineChars).replace(/\n.*/s, ' …')

const columns: Column<TaskRowFragment>[] = [
  {
    header: 'Task',
    cell: ({ id, prompt, result, error, heldBy, issueKey }) => (
      <Named
        name={firstLineOf(prompt) || 'Attachments only'}
        href={addressWith({}, `#/tasks/${id}`)}
        note={error ? <span className="fault">{inPlainWords(error.message)}</span> : heldBy && holds[heldBy]}
      >
        {[issueKey, result?.slice(0, lineChars)].filter(Boolean).join(' · ')}
      </Named>
    ),
  },
  { header: 'Status', cell: ({ status }) => <StatusBadge status={status} /> },
  { header: 'Agent', wideOnly: true, cell: ({ agent }) => <Short text={agent.name} /> },
  { header: 'Created', wideOnly: true, cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
  { header: 'Cost', end: true, wideOnly: true, cell: ({ usage }) => usage && costInBrief(usage) },
]

interface Props {
  filter: { workspaceId: string; agentId: string | null; status: TaskStatus[] | null }
  empty: ReactNode
}

const TaskTable = (props: { list: Rows<TaskRowFragment>; empty: ReactNode }) => (
  <Table label="Tasks" columns={columns} actions={(task) => <RowActions task={task} />} {...props} />
)

export function LatestTasks({ filter, empty }: Props) {
  const list = usePaged(TasksDocument, filter, (data) => data.tasks, ['TASK', 'SESSION', 'AGENT', 'WORKSPACE'], {
    newestFirst: true,
    // No event tells of a new reason to wait, or of what a running task has spent.
    ages: ({ status }) => status === 'QUEUED' || status === 'RUNNING',
  })
  return <TaskTable list={list} empty={empty} />
}

export function FoundTasks({ filter, query, empty }: Props & { query: string }) {
  const found = useQuery(SearchTasksDocument, { ...filter, query, first: mostFound }, ['TASK', 'SESSION', 'TIME'])
  const data = found.data?.searchTasks
  return (
    <>
      <TaskTable list={{ ...found, data }} empty={empty} />
      {data?.length === mostFound && (
        <p className="muted">These are the best {mostFound}. Add a word to find others.</p>
      )}
    </>
  )
}
