import { useState } from 'react'
import { dollars } from '../parts/format.js'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { StatusBadge } from '../ui/badge.js'
import { IconButton } from '../ui/button.js'
import { Confirm, FormDialog } from '../ui/dialog.js'
import { Field } from '../ui/field.js'
import { useLive } from '../ui/use-live.js'
import { useQuery } from '../ui/use-query.js'
import { DeleteSessionDocument, RenameSessionDocument, SessionDocument } from './chat.generated.js'

export function SessionHeading({ id }: { id: string }) {
  const { client } = useConsole()
  const { data, reload } = useQuery(SessionDocument, { id })
  useLive(['SESSION', 'TASK', 'AGENT'], reload)
  const [dialog, setDialog] = useState<'rename' | 'delete'>()
  const close = () => setDialog(undefined)
  if (!data?.session) return <span className="grow" />

  const { title, agent, usage } = data.session
  const rename = (form: FormData) =>
    client.request(RenameSessionDocument, { id, title: String(form.get('title')) }).then(reload)
  const remove = () => client.request(DeleteSessionDocument, { id }).then(() => navigate('#/chat', { replace: true }))
  return (
    <>
      <div className="row grow">
        <h1 className="truncate">{title || 'Untitled'}</h1>
        <span className="muted small truncate wide-only session-facts">
          {agent.name}
          {usage?.costUsd ? ` · ${dollars(usage.costUsd)}` : ''}
        </span>
        {(agent.status === 'PAUSED' || agent.status === 'OFFLINE') && <StatusBadge status={agent.status} />}
      </div>
      <IconButton icon="edit" label="Rename session" onClick={() => setDialog('rename')} />
      <IconButton icon="trash" label="Delete session" onClick={() => setDialog('delete')} />
      {dialog === 'rename' && (
        <FormDialog title="Rename session" submit="Save" onSubmit={rename} onClose={close}>
          <Field label="Title">
            <input name="title" defaultValue={title ?? ''} required maxLength={200} autoComplete="off" />
          </Field>
        </FormDialog>
      )}
      {dialog === 'delete' && (
        <Confirm title="Delete this session?" submit="Delete" onSubmit={remove} onClose={close}>
          Its messages and images are deleted for good.
        </Confirm>
      )}
    </>
  )
}
