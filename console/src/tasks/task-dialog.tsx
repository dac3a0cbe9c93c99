import { useQuery } from '../data/use-query.js'
import { useWorkspaceOf } from '../shell/context.js'
import { addressWith, navigate } from '../shell/route.js'
import { StatusBadge } from '../ui/badge.js'
import { CopyButton } from '../ui/copy-button.js'
import { Facts, Source } from '../ui/details.js'
import { Dialog } from '../ui/dialog.js'
import { inPlainWords } from '../ui/explain.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Loaded, Missing, Notice } from '../ui/states.js'
import { costInWords } from '../usage/amounts.js'
import { holds } from './holds.js'
import { MissingServers } from './missing-servers.js'
import { DialogActions } from './task-actions.js'
import { TaskDocument, type TaskQuery, type TaskSource } from './tasks.generated.js'

const sources: Record<TaskSource, string> = {
  API: 'A request',
  CHAT: 'A chat',
  DELEGATION: 'Another task',
  EVAL: 'An eval',
  TRIGGER: 'A trigger',
}

const linkTo = (task: { id: string } | null, text: string) =>
  task && <a href={addressWith({}, `#/tasks/${task.id}`)}>{text}</a>

export function TaskDialog({ id }: { id: string }) {
  const query = useQuery(TaskDocument, { id }, ['TASK', 'SESSION', 'TRIGGER', 'TIME'])
  useWorkspaceOf(query.data?.task?.agent.workspace)
  return (
    <Dialog title="Task" wide onClose={() => navigate(addressWith({}, '#/tasks'))}>
      <Loaded query={query}>{({ task }) => (task ? <Details task={task} /> : <Missing what="task" />)}</Loaded>
    </Dialog>
  )
}

function Details({ task }: { task: NonNullable<TaskQuery['task']> }) {
  const { agent, trigger } = task
  return (
    <div className="stack">
      <div className="row">
        <code>{task.id}</code>
        <CopyButton text={task.id} label="Copy the task's id" />
      </div>
      <Facts
        of={{
          Status: <StatusBadge status={task.status} />,
          Agent: agent.deletedAt ? `${agent.name} (deleted)` : <a href={`#/agents/${agent.id}`}>{agent.name}</a>,
          "Agent's version": task.agentVersion?.number,
          'Started by': trigger ? (
            <a href="#/triggers">The trigger {trigger.name}</a>
          ) : (
            (linkTo(task.parent, sources.DELEGATION) ?? sources[task.source])
          ),
          'Retry of': linkTo(task.retryOf, 'An earlier task'),
          'Asked by': task.requester?.name,
          Cost: task.usage && costInWords(task.usage),
          Created: <RelativeTime time={task.createdAt} />,
          Ended: task.completedAt && <RelativeTime time={task.completedAt} />,
          Priority: String(task.priority),
          'Issue key': task.issueKey,
        }}
      />
      {task.heldBy && <Notice tone="warning">{holds[task.heldBy]}</Notice>}
      {task.status === 'WAITING' && <Notice tone="warning">It waits for input. Its session shows what for.</Notice>}
      {task.error && <Notice tone="danger">{inPlainWords(task.error.message)}</Notice>}
      <MissingServers of={task.missingServers} />
      <DialogActions task={task} />
      {Object.entries({ Prompt: task.prompt, Result: task.result }).map(
        ([title, text]) =>
          text && (
            <section key={title} className="field">
              <h3>{title}</h3>
              <Source text={text} />
            </section>
          ),
      )}
    </div>
  )
}
