import { useContext } from 'react'
import type { Chat, Unanswered } from 'runwire/client'
import { useAction } from '../data/use-action.js'
import { useConsole } from '../shell/context.js'
import { CancelTaskDocument } from '../tasks/tasks.generated.js'
import { Button } from '../ui/button.js'
import { inPlainWords } from '../ui/explain.js'
import { Icon } from '../ui/icon.js'
import { Notice } from '../ui/states.js'
import { focusComposer } from './composer.js'
import type { Outbox } from './outbox.js'
import { SessionContext, useRights } from './rights.js'
import { useChatState } from './use-chat.js'

const holds = {
  SESSION: 'Queued',
  PAUSED: 'Queued: the agent is paused',
  BUDGET: "Queued: the workspace's monthly budget is spent",
  PROVIDER: 'Queued: waiting for the model, which is down',
  RUNTIME: "Queued: waiting for the agent's daemon",
  SLOTS: 'Queued: the agent is busy with other tasks',
}

const Prompt = ({ text }: { text: string }) => <p className="bubble">{text || 'An image'}</p>

/** That the agent is at work, and the messages that wait their turn, with what holds them. */
export function Progress({ chat }: { chat: Chat }) {
  const { client } = useConsole()
  const { mayCancel } = useRights()
  const tasks = useChatState(chat, 'tasks')
  const messages = useChatState(chat, 'messages')
  const unfinished = useContext(SessionContext)?.unfinished.nodes
  const cancel = useAction((id: string) => client.request(CancelTaskDocument, { id }).then(focusComposer))
  const isShown = (id: string) => messages.some((message) => 'task' in message && message.task?.id === id)
  return tasks.map(({ id, status, startedAt, prompt }) => {
    const hold = status === 'QUEUED' && unfinished?.find((task) => task.id === id)?.heldBy
    if (startedAt && !hold)
      return status !== 'WAITING' && <div key={id} className="working" role="status" aria-label="Working" />
    return (
      <article key={id} className="question queued" aria-label="Queued message">
        {!startedAt && !isShown(id) && <Prompt text={prompt} />}
        <div className="message-actions muted small">
          {holds[hold || 'SESSION']}
          {mayCancel(id) && <Button icon="close" label="Cancel this message" onClick={() => cancel.run(id)} />}
        </div>
      </article>
    )
  })
}

interface OutcomeProps {
  chat: Chat
  outbox: Outbox
  entry: Unanswered
  retryable: boolean
}

/** Why a task gave no whole answer, with its text if that never joined the conversation. */
export function Outcome({ chat, outbox, entry: { task, messageId }, retryable }: OutcomeProps) {
  const { maySend } = useRights()
  const retry = useAction(() => chat.retry().then(focusComposer))
  const { error, prompt } = task
  const putBack = () => {
    outbox.add(prompt)
    focusComposer()
  }
  return (
    <>
      {!messageId && (
        <article className="question queued" aria-label="Unanswered message">
          <Prompt text={prompt} />
          <div className="message-actions muted small">
            {error ? 'Not answered' : 'Cancelled before it started'}
            {maySend && prompt && <Button icon="edit" label="Put back in the box" onClick={putBack} />}
            {retryable && !error && (
              <Button icon="retry" label="Send again" pending={retry.pending} onClick={retry.run} />
            )}
          </div>
        </article>
      )}
      {(messageId || error) && (
        <Notice tone={error ? 'danger' : 'neutral'}>
          <Icon name={error ? 'alert' : 'stop'} />
          <div className="grow">{error ? inPlainWords(error.message) : 'Stopped.'}</div>
          {retryable && (
            <Button icon="retry" pending={retry.pending} onClick={retry.run}>
              Retry
            </Button>
          )}
        </Notice>
      )}
    </>
  )
}
