import { useContext, useState } from 'react'
import type { AssistantMessage, Chat } from 'runwire/client'
import { useAction } from '../data/use-action.js'
import { useConsole } from '../shell/context.js'
import { navigate, useParam } from '../shell/route.js'
import { Button } from '../ui/button.js'
import { FormDialog } from '../ui/dialog.js'
import { Field } from '../ui/field.js'
import { textIn } from '../ui/form-values.js'
import { SessionContext } from './rights.js'

export function ForkButton({ chat, messageId }: { chat: Chat; messageId: string }) {
  const agent = useContext(SessionContext)?.agent
  const { mayWrite } = useConsole()
  const [version] = useParam('version')
  const fork = useAction(async () =>
    navigate(`#/chat/${await chat.fork(messageId)}${version && `?version=${encodeURIComponent(version)}`}`),
  )
  const mayFork = mayWrite && agent?.runtimeMode === 'CLOUD' && !agent.deletedAt
  return mayFork && <Button icon="fork" label="Fork from here" pending={fork.pending} onClick={fork.run} />
}

/** A thumbs-down counts at once, and then asks why. */
export function Thumbs({ chat, message: { id, viewerFeedback } }: { chat: Chat; message: AssistantMessage }) {
  const [asking, setAsking] = useState(false)
  const rate = useAction(async (rating: 'UP' | 'DOWN') => {
    const given = rating === viewerFeedback?.rating ? null : rating
    await chat.rate(id, given)
    setAsking(given === 'DOWN')
  })
  if (!useConsole().mayWrite) return null

  return (
    <>
      <Button
        icon="thumb-up"
        label="Good answer"
        aria-pressed={viewerFeedback?.rating === 'UP'}
        onClick={() => rate.run('UP')}
      />
      <Button
        icon="thumb-down"
        label="Bad answer"
        aria-pressed={viewerFeedback?.rating === 'DOWN'}
        onClick={() => rate.run('DOWN')}
      />
      {asking && (
        <FormDialog
          title="What was wrong?"
          name={`comment ${id}`}
          submit="Send comment"
          onSubmit={(form) => chat.rate(id, 'DOWN', textIn(form, 'comment'))}
          onClose={() => setAsking(false)}
        >
          <Field label="Comment" hint="The workspace's admins read it. Your rating is kept without one too.">
            <textarea name="comment" rows={3} />
          </Field>
        </FormDialog>
      )}
    </>
  )
}
