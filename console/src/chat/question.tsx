import { memo, useRef } from 'react'
import { flushSync } from 'react-dom'
import type { Chat, UserMessage } from 'runwire/client'
import { useAction } from '../data/use-action.js'
import { useConsole } from '../shell/context.js'
import { useParam } from '../shell/route.js'
import { fileHref, serverUrl } from '../shell/sign-in-state.js'
import { Badge } from '../ui/badge.js'
import { Button } from '../ui/button.js'
import { CopyButton } from '../ui/copy-button.js'
import { ForkButton } from './answer-actions.js'
import { focusComposer } from './composer.js'
import { useRights } from './rights.js'
import { TextBox } from './text-box.js'
import { useKept } from './use-kept.js'

function Attachment({ block }: { block: UserMessage['content'][number] }) {
  if (block.__typename === 'TranscriptBlock') return <blockquote className="muted">{block.text}</blockquote>
  if (block.__typename === 'FileBlock')
    return block.file ? <a href={fileHref(block.file)}>{block.name}</a> : <Badge>{block.name}</Badge>
  if (block.__typename !== 'ImageBlock') return null
  if (!block.frame) return <Badge>{block.label}</Badge>
  // The server may know itself by another name than this page does, and the policy allows only the page's.
  const url = `${serverUrl}frames/${block.frame.id}${new URL(block.frame.url).search}`
  return (
    <a href={url} target="_blank" rel="noreferrer">
      <img src={url} alt={`Attachment ${block.label}`} loading="lazy" />
    </a>
  )
}

export const Question = memo(({ chat, message }: { chat: Chat; message: UserMessage }) => {
  const { id, text, author, content } = message
  const { viewer } = useConsole()
  const { maySend, mayChange } = useRights()
  const [edit, setEdit] = useKept<{ text: string; open: boolean }>(`edit ${id}`)
  const agentVersionId = useParam('version')[0] || undefined
  const editButton = useRef<HTMLButtonElement>(null)
  const save = useAction(async (newText: string) => {
    await chat.edit(id, newText, { agentVersionId })
    setEdit(undefined)
    focusComposer()
  })
  /** Escape only puts the new text aside, since it is easily pressed for something else. */
  const close = (keep: boolean) => {
    flushSync(() => setEdit(keep && edit ? { ...edit, open: false } : undefined))
    editButton.current?.focus()
  }
  const attached = content.filter((block) => 'label' in block || 'name' in block)
  const isBlank = !edit?.text.trim() && attached.length === 0

  return (
    <article className="question" aria-label="Question">
      {author && author.id !== viewer.id && <span className="muted small">{author.name}</span>}
      {message.imported && <Badge>Imported</Badge>}
      {attached.length > 0 && (
        <div className="row wrap end sent-attachments">
          {attached.map((block, index) => (
            <Attachment key={index} block={block} />
          ))}
        </div>
      )}
      {!edit?.open ? (
        <div className="question-line">
          <div className="message-actions">
            {text && <CopyButton text={text} label="Copy message" />}
            <ForkButton chat={chat} messageId={id} />
            {maySend && mayChange && (
              <Button
                ref={editButton}
                icon="edit"
                label="Edit message"
                onClick={() => setEdit({ text, ...edit, open: true })}
              />
            )}
          </div>
          {text && <p className="bubble">{text}</p>}
        </div>
      ) : (
        <form
          className="composer"
          onSubmit={(event) => {
            event.preventDefault()
            if (!isBlank) void save.run(edit.text)
          }}
        >
          <TextBox
            aria-label="New text"
            value={edit.text}
            onChange={({ target }) => setEdit({ text: target.value, open: true })}
            onEscape={() => close(true)}
          />
          <div className="row wrap end">
            <span className="grow muted small edit-note">Everything after this message is replaced.</span>
            <Button onClick={() => close(false)}>Cancel</Button>
            <Button type="submit" variant="primary" disabled={isBlank} pending={save.pending}>
              Save and send
            </Button>
          </div>
        </form>
      )}
    </article>
  )
})
