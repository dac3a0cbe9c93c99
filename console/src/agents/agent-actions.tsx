import { type ReactNode, useState } from 'react'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { IconButton } from '../ui/button.js'
import { Confirm } from '../ui/dialog.js'
import { useAction } from '../ui/use-action.js'
import { type AgentRowFragment, DeleteAgentDocument, UpdateAgentDocument } from './agents.generated.js'

interface Props {
  agent: AgentRowFragment
  onChange(): void
  onDelete?(): void
  /** More buttons for admins. */
  children?: ReactNode
}

export function AgentActions({ agent: { id, name, paused }, onChange, onDelete = onChange, children }: Props) {
  const { client, isAdmin } = useConsole()
  const [deleting, setDeleting] = useState(false)
  const toggle = useAction(() => client.request(UpdateAgentDocument, { id, input: { paused: !paused } }).then(onChange))
  const chat = () => {
    // A new chat opens with the agent that was chosen last.
    localStorage.setItem('runwire:agent', id)
    navigate('#/chat')
  }
  return (
    <div className="row-actions">
      <IconButton icon="chat" label={`Chat with ${name}`} onClick={chat} />
      {isAdmin && (
        <>
          {children}
          <IconButton
            icon={paused ? 'play' : 'pause'}
            label={`${paused ? 'Resume' : 'Pause'} ${name}`}
            onClick={toggle.run}
          />
          <IconButton icon="trash" label={`Delete ${name}`} onClick={() => setDeleting(true)} />
        </>
      )}
      {deleting && (
        <Confirm
          title={`Delete ${name}?`}
          submit="Delete agent"
          onSubmit={() => client.request(DeleteAgentDocument, { id }).then(onDelete)}
          onClose={() => setDeleting(false)}
        >
          Its unfinished tasks are cancelled. Its sessions stay readable.
        </Confirm>
      )}
    </div>
  )
}
