import { memo, useState } from 'react'
import type { Chat, ToolUse } from 'runwire/client'
import { useAction } from '../data/use-action.js'
import { Badge, StatusBadge } from '../ui/badge.js'
import { Button } from '../ui/button.js'
import { Icon } from '../ui/icon.js'
import { CodeBlock } from './code-block.js'
import { focusComposer } from './composer.js'
import { useRights } from './rights.js'

const waits = {
  APPROVAL: 'Needs approval',
  CLIENT_RESULT: 'Waiting for a client',
  DELEGATED_TASK: 'Delegated',
}

export const ToolCall = memo(({ chat, call }: { chat: Chat; call: ToolUse }) => {
  const { toolName, input, status, awaiting, result, childTask } = call
  const brief = JSON.stringify(input)
  return (
    <article className="tool-call" aria-label={`Call of ${toolName}`} data-awaiting={awaiting}>
      <details open={awaiting === 'APPROVAL'}>
        <summary>
          <Icon name="chevron" />
          <code className="truncate">{toolName}</code>
          <span className="grow muted mono truncate">{brief === '{}' ? '' : brief.slice(0, 200)}</span>
          {awaiting ? <Badge tone="warning">{waits[awaiting]}</Badge> : <StatusBadge status={status} />}
        </summary>
        <CodeBlock label="Arguments" text={JSON.stringify(input, null, 2)} />
        {result && (
          <CodeBlock label={result.error === null ? 'Result' : 'Error'} text={result.error ?? result.output ?? ''} />
        )}
      </details>
      {childTask && (
        <footer>
          <a href={`#/chat/${childTask.session.id}`}>Open the delegated task</a>
        </footer>
      )}
      {awaiting === 'APPROVAL' && <Approval chat={chat} id={call.id} />}
    </article>
  )
})

function Approval({ chat, id }: { chat: Chat; id: string }) {
  const { mayDecide } = useRights()
  const [reason, setReason] = useState('')
  const decide = useAction((approved: boolean) =>
    chat.decide(id, approved, (!approved && reason.trim()) || undefined).then(focusComposer),
  )
  if (!mayDecide) return null
  return (
    <footer className="row wrap end">
      <input
        className="grow"
        aria-label="Reason for refusing"
        placeholder="If you refuse, say why (optional)"
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      <Button disabled={decide.pending} onClick={() => decide.run(false)}>
        Refuse
      </Button>
      <Button variant="primary" icon="check" disabled={decide.pending} onClick={() => decide.run(true)}>
        Approve
      </Button>
    </footer>
  )
}
