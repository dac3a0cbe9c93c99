import { type ReactNode, useRef } from 'react'
import type { Chat } from 'runwire/client'
import { Button } from '../ui/button.js'
import { Empty, Failure, Loading, Notice } from '../ui/states.js'
import { useAction } from '../ui/use-action.js'
import { Composer } from './composer.js'
import { Inspector } from './inspector.js'
import { SessionHeading } from './session-heading.js'
import { Transcript } from './transcript.js'
import { useChat, useChatState } from './use-chat.js'

interface SessionViewProps {
  id: string
  listButton: ReactNode
  inspecting: boolean
  onInspect(open: boolean): void
}

export function SessionView({ id, listButton, inspecting, onInspect }: SessionViewProps) {
  const chat = useChat({ sessionId: id })
  const toggle = useRef<HTMLButtonElement>(null)
  const closeInspector = () => {
    onInspect(false)
    toggle.current?.focus()
  }
  return (
    <>
      <section className="conversation">
        <header className="bar">
          {listButton}
          <SessionHeading id={id} />
          <Button
            ref={toggle}
            variant="ghost"
            icon="layers"
            aria-label="Context"
            aria-pressed={inspecting}
            onClick={() => onInspect(!inspecting)}
          >
            <span className="wide-only">Context</span>
          </Button>
        </header>
        {chat && <Conversation chat={chat} />}
      </section>
      {chat && inspecting && <Inspector sessionId={id} chat={chat} onClose={closeInspector} />}
    </>
  )
}

function Conversation({ chat }: { chat: Chat }) {
  const loading = useChatState(chat, 'loading')
  const error = useChatState(chat, 'error')
  const connected = useChatState(chat, 'connected')
  const busy = useChatState(chat, 'tasks').length > 0
  const stop = useAction(() => chat.stop())
  const transcript = useRef<{ toBottom(): void }>(null)
  const send = (text: string, images: string[]) => {
    transcript.current?.toBottom()
    return chat.send(text, { images })
  }

  if (error?.code === 'NOT_FOUND')
    return (
      <Empty icon="chat" title="No such session" action={<a href="#/chat">Start a new chat</a>}>
        It was deleted, or it is not yours to see.
      </Empty>
    )
  return (
    <>
      {loading ? <Loading /> : <Transcript ref={transcript} chat={chat} />}
      <div className="dock">
        {error && <Failure error={error} retry={() => location.reload()} />}
        {!connected && !error && (
          <Notice tone="warning">
            <span className="spinner" />
            Reconnecting. The conversation will carry on from here.
          </Notice>
        )}
        <Composer onSend={send} onStop={busy ? stop.run : undefined} />
      </div>
    </>
  )
}
