import { useMayCancel } from '../chat/rights.js'
import { useAction } from '../data/use-action.js'
import { useMutate } from '../data/use-mutate.js'
import { useConsole } from '../shell/context.js'
import { addressWith, navigate } from '../shell/route.js'
import { Button, LinkButton } from '../ui/button.js'
import { Failure } from '../ui/states.js'
import { CancelTaskDocument, RetryTaskDocument, type TaskRowFragment } from './tasks.generated.js'

/** Each action is there only if the viewer may take it now. */
function useTaskActions(task: TaskRowFragment, { inDialog = false } = {}) {
  const { id, status, retryable } = task
  const { mayWrite } = useConsole()
  const mayCancel = useMayCancel()
  const mutate = useMutate('TASK')
  const cancel = useAction(() => mutate(CancelTaskDocument, { id }), { inline: inDialog })
  const retry = useAction(
    async () => {
      const { retryTask } = await mutate(RetryTaskDocument, { id })
      if (inDialog && location.hash.includes(id)) navigate(addressWith({}, `#/tasks/${retryTask.task.id}`))
    },
    { inline: inDialog },
  )
  return {
    cancel: mayCancel(task) && !['COMPLETED', 'FAILED', 'CANCELLED'].includes(status) ? cancel : undefined,
    // Retrying a completed task removes its answer, which is for the chat to offer, where that answer is in view.
    retry: mayWrite && retryable && status !== 'COMPLETED' ? retry : undefined,
  }
}

/** Retry never takes Cancel's place. A phone has both in the task's dialog, which does not move under a finger. */
export function RowActions({ task }: { task: TaskRowFragment }) {
  const { cancel, retry } = useTaskActions(task)
  return (
    <>
      <span className="action-slot wide-only">
        {retry && <Button icon="retry" label="Retry task" pending={retry.pending} onClick={retry.run} />}
      </span>
      <span className="action-slot wide-only">
        {cancel && <Button icon="close" label="Cancel task" pending={cancel.pending} onClick={cancel.run} />}
      </span>
      <LinkButton icon="chat" label="Open session" className="wide-only" href={`#/chat/${task.session.id}`} />
    </>
  )
}

export function DialogActions({ task }: { task: TaskRowFragment }) {
  const { cancel, retry } = useTaskActions(task, { inDialog: true })
  const error = cancel?.error ?? retry?.error
  return (
    <>
      {error && <Failure error={error} />}
      <div className="row">
        <div className="grow">
          {cancel && (
            <Button icon="close" pending={cancel.pending} onClick={cancel.run}>
              Cancel task
            </Button>
          )}
        </div>
        {retry && (
          <Button icon="retry" pending={retry.pending} onClick={retry.run}>
            Retry task
          </Button>
        )}
        <LinkButton href={`#/chat/${task.session.id}`}>Open session</LinkButton>
      </div>
    </>
  )
}
