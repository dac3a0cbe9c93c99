import { type Ref, useImperativeHandle } from 'react'
import { type Chat, type Message, timelineOf, type Unanswered } from 'runwire/client'
import { useAction } from '../data/use-action.js'
import { MissingServers } from '../tasks/missing-servers.js'
import { Button } from '../ui/button.js'
import { Answer, DraftAnswer } from './answer.js'
import type { Outbox } from './outbox.js'
import { Question } from './question.js'
import { useRights } from './rights.js'
import { ToolCall } from './tool-call.js'
import { Outcome, Progress } from './turn-status.js'
import { useChatState } from './use-chat.js'
import { useStickToBottom } from './use-stick-to-bottom.js'

export function Transcript({ chat, outbox, ref }: { chat: Chat; outbox: Outbox; ref: Ref<{ toBottom(): void }> }) {
  const messages = useChatState(chat, 'messages')
  const hasEarlier = useChatState(chat, 'hasEarlier')
  const ended = useChatState(chat, 'ended')
  const unanswered = useChatState(chat, 'unanswered')
  const delegatedApprovals = useChatState(chat, 'delegatedApprovals')
  const { maySend } = useRights()
  const scroll = useStickToBottom()
  useImperativeHandle(ref, () => scroll)
  const earlier = useAction(() => scroll.keepingPlace(() => chat.loadEarlier()))
  const timeline = timelineOf({ messages, unanswered, hasEarlier })
  // What was cancelled while it waited stays below the answer that it waited for.
  const draftAt = timeline.findLastIndex((entry) => entry.__typename !== 'Unanswered' || entry.messageId) + 1
  // A delegated task is retried through its parent.
  const retryable = maySend && ended?.source !== 'DELEGATION' ? ended : null

  function show(entry: Message | Unanswered, index: number) {
    const { id } = entry
    if (entry.__typename === 'UserMessage') return <Question key={id} chat={chat} message={entry} />
    if (entry.__typename === 'ToolUse') return <ToolCall key={id} chat={chat} call={entry} />
    if (entry.__typename === 'Unanswered')
      return <Outcome key={id} chat={chat} outbox={outbox} entry={entry} retryable={id === retryable?.id} />
    return (
      <Answer
        key={id}
        chat={chat}
        message={entry}
        endsTurn={timeline[index + 1]?.__typename !== 'ToolUse' && entry.stopReason !== 'TOOL_USE'}
        regenerable={retryable?.status === 'COMPLETED' && entry === messages.at(-1)}
      />
    )
  }

  return (
    <div className="transcript">
      <div ref={scroll.ref} className="scroller">
        <div className="messages" role="log" aria-label="Conversation">
          {hasEarlier && (
            <Button className="load-more" pending={earlier.pending} onClick={earlier.run}>
              Show earlier messages
            </Button>
          )}
          {timeline.slice(0, draftAt).map(show)}
          <DraftAnswer chat={chat} />
          {delegatedApprovals.length > 0 && <p className="muted small">A delegated task asks:</p>}
          {delegatedApprovals.map(show)}
          {timeline.slice(draftAt).map(show)}
          <MissingServers of={ended?.missingServers.filter(({ reason }) => reason !== 'NEEDS_VALUE') ?? []} />
          <Progress chat={chat} />
        </div>
      </div>
      {scroll.away && (
        <Button variant="plain" icon="down" label="Go to the latest" className="to-bottom" onClick={scroll.toBottom} />
      )}
    </div>
  )
}
