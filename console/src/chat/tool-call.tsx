import { memo } from 'react'
import type { Chat, ToolUse } from 'runwire/client'
import { Decision } from '../approvals/decision.js'
import { Badge, StatusBadge } from '../ui/badge.js'
import { Icon } from '../ui/icon.js'
import { CodeBlock } from './code-block.js'
import { focusComposer } from './composer.js'
import { Outline } from './outline.js'

const waits = {
  APPROVAL: 'Needs approval',
  CLIENT_RESULT: 'Waiting for a client',
  DELEGATED_TASK: 'Delegated',
  CALLBACK: 'Waiting for its callback',
}

function CallBadge({ call: { status, awaiting, approved, approver } }: { call: ToolUse }) {
  if (approver === 'STAFF') return <Badge tone="warning">Needs approval by staff</Badge>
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
      {call.viewerCanDecide && (
        <Decision id={call.id} onDecide={(...answer) => chat.decide(call.id, ...answer).then(focusComposer)} />
      )}
    </article>
  )
})
