import { type ReactNode, useRef } from 'react'
import { flushSync } from 'react-dom'
import { useQuery } from '../data/use-query.js'
import { useWorkspaceOf } from '../shell/context.js'
import { useParam } from '../shell/route.js'
import { Button } from '../ui/button.js'
import { SessionDocument } from './chat.generated.js'
import { Conversation } from './conversation.js'
import { Inspector } from './inspector.js'
import { SessionContext } from './rights.js'
import { SessionHeading } from './session-heading.js'
import { useChat } from './use-chat.js'

export function SessionView({ id, listButton }: { id: string; listButton: ReactNode }) {
  const [panel, setPanel] = useParam('panel')
  const inspecting = panel === 'context'
  const chat = useChat({ sessionId: id })
  const { data, reload } = useQuery(SessionDocument, { id }, ['SESSION', 'TASK', 'AGENT', 'WORKSPACE', 'RUNTIME'])
  const session = data?.session
  useWorkspaceOf(session?.workspace)
  const toggle = useRef<HTMLButtonElement>(null)
  const closeInspector = () => {
    flushSync(() => setPanel(''))
    toggle.current?.focus()
  }
  return (
    <SessionContext value={session}>
      <section className="conversation">
        <header className="bar">
          {listButton}
          {session && (
            <SessionHeading session={session} onChange={reload}>
              <Button
                ref={toggle}
                variant="ghost"
                icon="layers"
                label="Context"
                aria-pressed={inspecting}
                onClick={() => setPanel(inspecting ? '' : 'context')}
              >
                <span className="wide-only">Context</span>
              </Button>
            </SessionHeading>
          )}
        </header>
        {chat && <Conversation sessionId={id} chat={chat} />}
      </section>
      {chat && inspecting && session !== null && <Inspector sessionId={id} chat={chat} onClose={closeInspector} />}
    </SessionContext>
  )
}
