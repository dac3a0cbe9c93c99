import { useAction } from '../data/use-action.js'
import { useConsole } from '../shell/context.js'
import { Button, LinkButton } from '../ui/button.js'
import { CancelTaskDocument, RetryTaskDocument, type TaskRowFragment } from './tasks.generated.js'

export function TaskActions({ task, onChange }: { task: TaskRowFragment; onChange(): void }) {
  const { client, isAdmin, mayWrite, viewer } = useConsole()
  const { id, status, session, requester, agent } = task
  const cancel = useAction(() => client.request(CancelTaskDocument, { id }).then(onChange))
  const retry = useAction(() => client.request(RetryTaskDocument, { id }).then(onChange))
  const hasEnded = ['COMPLETED', 'FAILED', 'CANCELLED'].includes(status)
  const mayCancel = !hasEnded && (isAdmin || [requester?.id, session.owner?.id].includes(viewer.id))
  // Retrying a completed task removes its answer, which is for the chat to offer, where that answer is in view.
  const mayRetry = hasEnded && status !== 'COMPLETED' && session.tasks.nodes[0]?.id === id && !agent.deletedAt
  return (
    <>
      {mayWrite && mayCancel && (
        <Button icon="close" label="Cancel task" pending={cancel.pending} onClick={cancel.run} />
      )}
      {mayWrite && mayRetry && <Button icon="retry" label="Retry task" pending={retry.pending} onClick={retry.run} />}
      <LinkButton icon="chat" label="Open session" href={`#/chat/${session.id}`} />
    </>
  )
}
