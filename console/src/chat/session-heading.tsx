import type { ReactNode } from 'react'
import { useConsole } from '../shell/context.js'
import { navigate } from '../shell/route.js'
import { StatusBadge } from '../ui/badge.js'
import { DeleteButton } from '../ui/confirm.js'
import { DialogButton, FormDialog } from '../ui/dialog.js'
import { Field } from '../ui/field.js'
import { textIn } from '../ui/form-values.js'
import { dollars } from '../ui/format.js'
import { DeleteSessionDocument, RenameSessionDocument, type SessionQuery } from './chat.generated.js'
import { useRights } from './rights.js'

interface Props {
  session: NonNullable<SessionQuery['session']>
  onChange(): void
  /** A harmless button, which keeps Delete away from Rename. */
  children: ReactNode
}

export function SessionHeading({ session: { id, title, agent, usage }, onChange, children }: Props) {
  const { client } = useConsole()
  const { mayChange } = useRights()
  const rename = (form: FormData) =>
    client.request(RenameSessionDocument, { id, title: textIn(form, 'title') }).then(onChange)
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
      {mayChange && (
        <DialogButton
          name="rename"
          icon="edit"
          label="Rename this session"
          dialog={(close) => (
            <FormDialog title="Rename this session" submit="Save" onSubmit={rename} onClose={close}>
              <Field label="Title">
                <input name="title" defaultValue={title ?? ''} required maxLength={200} />
              </Field>
            </FormDialog>
          )}
        />
      )}
      {children}
      {mayChange && (
        <DeleteButton id={id} what="session" name="this session" onConfirm={remove}>
          The messages and images of “{title || 'Untitled'}” are deleted for good.
        </DeleteButton>
      )}
    </>
  )
}
