import { memo } from 'react'
import type { Chat, ToolUse } from 'runwire/client'
import { useAction } from '../data/use-action.js'
import { Badge, StatusBadge } from '../ui/badge.js'
import { Button } from '../ui/button.js'
import { Icon } from '../ui/icon.js'
import { CodeBlock } from './code-block.js'
import { focusComposer } from './composer.js'
import { Outline } from './outline.js'
import { useRights } from './rights.js'
import { useKept } from './use-kept.js'

const waits = {
  APPROVAL: 'Needs approval',
  CLIENT_RESULT: 'Waiting for a client',
  DELEGATED_TASK: 'Delegated',
}

function CallBadge({ call: { status, awaiting, approved } }: { call: ToolUse }) {
  if (awaiting) return <Badge tone="warning">{waits[awaiting]}</Badge>
  if (approved === false) return <Badge>Refused</Badge>
  if (approved && status === 'PENDING') return <Badge tone="accent">Approved</Badge>
  return <StatusBadge status={status} />
}

export const ToolCall = memo(({ chat, call }: { chat: Chat; call: ToolUse }) => {
  const { toolName, input, awaiting, approved, result, childTask } = call
  const outcome = result?.error ?? result?.output ?? ''
  const brief = JSON.stringify(input)
  return (
    <article className="tool-call" aria-label={`Call of ${toolName}`} data-awaiting={awaiting}>
      <details open={awaiting === 'APPROVAL'}>
        <summary>
          <Icon name="chevron" />
          <code className="truncate">{toolName}</code>
          <span className="grow muted mono truncate">{brief === '{}' ? '' : brief.slice(0, 200)}</span>
          <CallBadge call={call} />
        </summary>
        <CodeBlock label="Arguments" text={JSON.stringify(input, null, 2)} />
        {result && (
          <CodeBlock label={result.error === null || approved === false ? 'Result' : 'Error'} text={outcome}>
            <Outline text={outcome} />
          </CodeBlock>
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
  const [reason = '', setReason] = useKept<string>(`reason ${id}`)
  const decide = useAction(async (approved: boolean) => {
    await chat.decide(id, approved, (!approved && reason.trim()) || undefined)
    setReason(undefined)
    focusComposer()
  })
  if (!mayDecide) return null
  return (
    <form
      className="row wrap end"
      onSubmit={(event) => {
        event.preventDefault()
        void decide.run(false)
      }}
    >
      <input
        className="grow"
        aria-label="Reason for refusing"
        placeholder="If you refuse, say why (optional)"
        maxLength={10_000}
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      <Button type="submit" disabled={decide.pending}>
        Refuse
      </Button>
      <Button variant="primary" icon="check" disabled={decide.pending} onClick={() => decide.run(true)}>
        Approve
      </Button>
    </form>
  )
}
