import { type ReactNode, useRef } from 'react'
import { flushSync } from 'react-dom'
import { useQuery } from '../data/use-query.js'
import { Button } from '../ui/button.js'
import { SessionDocument } from './chat.generated.js'
import { Conversation } from './conversation.js'
import { Inspector } from './inspector.js'
import { SessionContext } from './rights.js'
import { SessionHeading } from './session-heading.js'
import { useChat } from './use-chat.js'

interface SessionViewProps {
  id: string
  listButton: ReactNode
  inspecting: boolean
  onInspect(open: boolean): void
}

export function SessionView({ id, listButton, inspecting, onInspect }: SessionViewProps) {
  const chat = useChat({ sessionId: id })
  const { data, reload } = useQuery(SessionDocument, { id }, ['SESSION', 'TASK', 'AGENT'])
  const session = data?.session
  const toggle = useRef<HTMLButtonElement>(null)
  const closeInspector = () => {
    flushSync(() => onInspect(false))
    toggle.current?.focus()
  }
  return (
    <SessionContext value={session}>
      <section className="conversation">
        <header className="bar">
          {listButton}
          {session && (
            <>
              <SessionHeading session={session} onChange={reload} />
              <Button
                ref={toggle}
                variant="ghost"
                icon="layers"
                label="Context"
                aria-pressed={inspecting}
                onClick={() => onInspect(!inspecting)}
              >
                <span className="wide-only">Context</span>
              </Button>
            </>
          )}
        </header>
        {chat && <Conversation chat={chat} />}
      </section>
      {chat && inspecting && session !== null && <Inspector sessionId={id} chat={chat} onClose={closeInspector} />}
    </SessionContext>
  )
}
