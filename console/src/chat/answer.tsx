import { memo, useDeferredValue } from 'react'
import type { AssistantMessage, Chat } from 'runwire/client'
import { useAction } from '../data/use-action.js'
import { Badge } from '../ui/badge.js'
import { Button } from '../ui/button.js'
import { CopyButton } from '../ui/copy-button.js'
import { Icon } from '../ui/icon.js'
import { ForkButton, Thumbs } from './answer-actions.js'
import { Citations } from './citations.js'
import { focusComposer } from './composer.js'
import { Markdown } from './markdown.js'
import { useChatState } from './use-chat.js'

const cutShort: Record<string, string> = {
  CANCELLED: 'Cut short',
  ERROR: 'Cut short',
  MAX_TOKENS: 'Reached the output limit',
  MAX_ITERATIONS: 'Reached the limit of steps',
  REFUSAL: 'Declined by the model',
}

const Thinking = ({ text }: { text: string }) =>
  text && (
    <details className="thinking">
      <summary>
        <Icon name="chevron" />
        Thinking
      </summary>
      <p>{text}</p>
    </details>
  )

interface AnswerProps {
  chat: Chat
  message: AssistantMessage
  endsTurn: boolean
  regenerable: boolean
}

export const Answer = memo(({ chat, message, endsTurn, regenerable }: AnswerProps) => {
  const { text, content, model, stopReason, stopDetails } = message
  const thinking = content.flatMap((block) => (block.__typename === 'ThinkingBlock' ? block.text : [])).join('\n\n')
  const regenerate = useAction(() => chat.retry().then(focusComposer))
  const note = stopReason && cutShort[stopReason]
  if (!text && !thinking && !endsTurn) return null
  return (
    <article className="answer" aria-label="Answer">
      {message.imported && (
        <div>
          <Badge>Imported</Badge>
        </div>
      )}
      <Thinking text={thinking} />
      {text.trim() ? (
        <Markdown text={text} />
      ) : (
        endsTurn && !note && <p className="muted">The model's reply was empty.</p>
      )}
      <Citations message={message} />
      {stopDetails && <p className="muted small">The provider says: {stopDetails}</p>}
      {endsTurn && (
        <footer className="message-actions">
          {text && <CopyButton text={text} label="Copy answer" />}
          <Thumbs chat={chat} message={message} />
          <ForkButton chat={chat} messageId={message.id} />
          {regenerable && (
            <Button icon="retry" label="Regenerate" pending={regenerate.pending} onClick={regenerate.run} />
          )}
          {model !== 'unknown' && <span className="muted small truncate">{model}</span>}
          {note && <Badge>{note}</Badge>}
        </footer>
      )}
    </article>
  )
})

export function DraftAnswer({ chat }: { chat: Chat }) {
  const draft = useChatState(chat, 'draft')
  // Parsing a long draft gives way to typing, and skips deltas that it cannot keep up with.
  const shown = useDeferredValue(draft)
  if (!draft) return null
  const { text, thinking } = shown?.id === draft.id ? shown : draft
  return (
    <article className="answer" aria-label="Answer" aria-busy="true">
      <Thinking text={thinking} />
      {text && <Markdown text={text} />}
    </article>
  )
}
