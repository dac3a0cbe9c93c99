import { useContext, useRef } from 'react'
import type { Chat } from 'runwire/client'
import { useAction } from '../data/use-action.js'
import { useConsole } from '../shell/context.js'
import { Failure, Loading, Missing, Notice } from '../ui/states.js'
import { Composer, focusComposer } from './composer.js'
import { attachmentsOf, type Outgoing, useOutbox } from './outbox.js'
import { SessionContext, useRights } from './rights.js'
import { Transcript } from './transcript.js'
import { TriedVersionNotice, useTriedVersion } from './tried-version.js'
import { useChatState } from './use-chat.js'

export function Conversation({ sessionId, chat }: { sessionId: string; chat: Chat }) {
  const loading = useChatState(chat, 'loading')
  const error = useChatState(chat, 'error')
  const connected = useChatState(chat, 'connected')
  const tasks = useChatState(chat, 'tasks')
  const { mayWrite } = useConsole()
  const { maySend, mayCancel, maySteer, isOfEval } = useRights()
  const mayStop = tasks.length > 0 && tasks.every(({ id }) => mayCancel(id))
  const stop = useAction(() => chat.stop().then(focusComposer))
  const transcript = useRef<{ toBottom(): void }>(null)
  const { outbox } = useOutbox(sessionId)
  const agent = useContext(SessionContext)?.agent
  const tried = useTriedVersion()
  const send = (message: Outgoing, whenBusy?: 'STEER') => {
    const { text, key } = message
    transcript.current?.toBottom()
    return chat.send(text, {
      ...attachmentsOf(message),
      whenBusy,
      agentVersionId: tried.agentVersionId,
      idempotencyKey: key,
    })
  }
  if (error?.code === 'NOT_FOUND') return <Missing what="session" action={<a href="#/chat">Start a new chat</a>} />
  return (
    <>
      {loading ? <Loading /> : <Transcript ref={transcript} chat={chat} outbox={outbox} />}
      <div className="dock">
        {error && <Failure error={error} retry={() => location.reload()} />}
        {!connected && !error && (
          <Notice tone="warning">
            <span className="spinner" />
            Reconnecting. The conversation will carry on from here.
          </Notice>
        )}
        <TriedVersionNotice {...tried} />
        {maySend ? (
          <Composer
            outbox={outbox}
            agent={agent}
            busy={tasks.length > 0}
            onSend={send}
            onSteer={tasks[0] && maySteer(tasks[0].id) ? (message) => send(message, 'STEER') : undefined}
            onStop={mayStop ? stop.run : undefined}
          />
        ) : (
          <Notice>
            {isOfEval ? 'An eval made it' : mayWrite ? 'Its agent was deleted' : 'Your token is read-only'}, so this
            conversation can only be read.
          </Notice>
        )}
      </div>
    </>
  )
}
