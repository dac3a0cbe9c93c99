import type { Chat, Task } from 'runwire/client'
import { useAction } from '../data/use-action.js'
import { useConsole } from '../shell/context.js'
import { CancelTaskDocument } from '../tasks/tasks.generated.js'
import { Button } from '../ui/button.js'
import { Icon } from '../ui/icon.js'
import { Notice } from '../ui/states.js'
import { focusComposer } from './composer.js'
import { useRights } from './rights.js'
import { useChatState } from './use-chat.js'

/** That the agent is at work, and the messages that wait their turn. */
export function Progress({ chat }: { chat: Chat }) {
  const { client } = useConsole()
  const { mayCancel } = useRights()
  const tasks = useChatState(chat, 'tasks')
  const cancel = useAction((id: string) => client.request(CancelTaskDocument, { id }).then(focusComposer))
  return (
    <>
      {tasks[0]?.startedAt && tasks[0].status !== 'WAITING' && (
        <div className="working" role="status" aria-label="Working" />
      )}
      {tasks
        .filter(({ startedAt }) => !startedAt)
        .map(({ id, prompt, retryOf }) => (
          <article key={id} className="question queued" aria-label="Queued message">
            {!retryOf && <p className="bubble">{prompt}</p>}
            <div className="message-actions muted small">
              Queued
              {mayCancel(id) && <Button icon="close" label="Cancel this message" onClick={() => cancel.run(id)} />}
            </div>
          </article>
        ))}
    </>
  )
}

/** Why the latest task gave no whole answer. */
export function Outcome({ chat, task }: { chat: Chat; task: Task }) {
  const { maySend } = useRights()
  const retry = useAction(() => chat.retry().then(focusComposer))
  const { status, error, startedAt, retryOf, prompt } = task
  if (status === 'COMPLETED') return null
  return (
    <>
      {!startedAt && !retryOf && (
        <article className="question queued" aria-label="Unanswered message">
          <p className="bubble">{prompt}</p>
        </article>
      )}
      <Notice tone={error ? 'danger' : 'neutral'}>
        <Icon name={error ? 'alert' : 'stop'} />
        <div className="grow">
          {error && <code className="error-code">{error.code}</code>}
          {error?.message ?? (startedAt ? 'Stopped.' : 'Cancelled before it started.')}
        </div>
        {maySend && (
          <Button icon="retry" pending={retry.pending} onClick={retry.run}>
            Retry
          </Button>
        )}
      </Notice>
    </>
  )
}
