import { type Ref, useImperativeHandle } from 'react'
import type { Chat } from 'runwire/client'
import { useAction } from '../data/use-action.js'
import { Button } from '../ui/button.js'
import { Answer, DraftAnswer } from './answer.js'
import { Question } from './question.js'
import { useRights } from './rights.js'
import { ToolCall } from './tool-call.js'
import { Outcome, Progress } from './turn-status.js'
import { useChatState } from './use-chat.js'
import { useStickToBottom } from './use-stick-to-bottom.js'

export function Transcript({ chat, ref }: { chat: Chat; ref: Ref<{ toBottom(): void }> }) {
  const messages = useChatState(chat, 'messages')
  const hasEarlier = useChatState(chat, 'hasEarlier')
  const ended = useChatState(chat, 'ended')
  const busy = useChatState(chat, 'tasks').length > 0
  const { maySend } = useRights()
  const scroll = useStickToBottom()
  useImperativeHandle(ref, () => scroll)
  const earlier = useAction(() => scroll.keepingPlace(() => chat.loadEarlier()))
  const regenerable = maySend && ended?.status === 'COMPLETED' && !busy ? messages.at(-1) : undefined

  return (
    <div className="transcript">
      <div ref={scroll.ref} className="scroller">
        <div className="messages" role="log" aria-label="Conversation">
          {hasEarlier && (
            <Button className="load-more" pending={earlier.pending} onClick={earlier.run}>
              Show earlier messages
            </Button>
          )}
          {messages.map((message, index) => {
            if (message.__typename === 'UserMessage') return <Question key={message.id} chat={chat} message={message} />
            if (message.__typename === 'ToolUse') return <ToolCall key={message.id} chat={chat} call={message} />
            return (
              <Answer
                key={message.id}
                chat={chat}
                message={message}
                endsTurn={messages[index + 1]?.__typename !== 'ToolUse' && message.stopReason !== 'TOOL_USE'}
                regenerable={message === regenerable}
              />
            )
          })}
          <DraftAnswer chat={chat} />
          {busy ? <Progress chat={chat} /> : ended && <Outcome chat={chat} task={ended} />}
        </div>
      </div>
      {scroll.away && (
        <Button variant="plain" icon="down" label="Go to the latest" className="to-bottom" onClick={scroll.toBottom} />
      )}
    </div>
  )
}
