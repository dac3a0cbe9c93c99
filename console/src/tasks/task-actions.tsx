import { useConsole } from '../shell/context.js'
import { IconButton } from '../ui/button.js'
import { Icon } from '../ui/icon.js'
import { useAction } from '../ui/use-action.js'
import { CancelTaskDocument, RetryTaskDocument, type TaskRowFragment } from './tasks.generated.js'

export function TaskActions({ task, onChange }: { task: TaskRowFragment; onChange(): void }) {
  const { client, isAdmin, viewer } = useConsole()
  const { id, status, session } = task
  const cancel = useAction(() => client.request(CancelTaskDocument, { id }).then(onChange))
  const retry = useAction(() => client.request(RetryTaskDocument, { id }).then(onChange))
  const mayChange = isAdmin || task.requester?.id === viewer.id
  const hasEnded = ['COMPLETED', 'FAILED', 'CANCELLED'].includes(status)
  // Retrying a completed task removes its answer, which is for the chat to offer, where that answer is in view.
  const mayRetry = hasEnded && status !== 'COMPLETED' && session.tasks.nodes[0]?.id === id && !task.agent.deletedAt
  return (
    <div className="row-actions">
      {mayChange && !hasEnded && (
        <IconButton icon="close" label="Cancel task" pending={cancel.pending} onClick={cancel.run} />
      )}
      {mayChange && mayRetry && (
        <IconButton icon="retry" label="Retry task" pending={retry.pending} onClick={retry.run} />
      )}
      <a className="button ghost square" href={`#/chat/${session.id}`} aria-label="Open session" title="Open session">
        <Icon name="chat" />
      </a>
    </div>
  )
}
