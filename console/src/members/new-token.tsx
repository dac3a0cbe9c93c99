import { useState } from 'react'
import { Form, FormField, numberIn, textIn } from '../parts/form.js'
import { useConsole } from '../shell/context.js'
import { Button, CopyButton } from '../ui/button.js'
import { Dialog } from '../ui/dialog.js'
import { CreateTokenDocument, type MemberRowFragment } from './members.generated.js'

interface Props {
  /** Whom it may act as, besides the viewer. */
  members: MemberRowFragment[]
  onCreate(): void
  onClose(): void
}

export function NewToken({ members, onCreate, onClose }: Props) {
  const { client, workspace } = useConsole()
  const [secret, setSecret] = useState<string>()
  const create = async (form: FormData) => {
    const days = numberIn(form, 'expiresAt')
    const input = {
      workspaceId: workspace.id,
      name: textIn(form, 'name'),
      memberId: textIn(form, 'memberId') || null,
      readOnly: form.has('readOnly'),
      expiresAt: days ? new Date(Date.now() + days * 86_400_000).toISOString() : null,
    }
    setSecret((await client.request(CreateTokenDocument, { input })).createToken.secret)
    onCreate()
  }
  if (secret)
    return (
      <Dialog key="secret" title="Copy the token now" onClose={onClose}>
        <div className="stack">
          <p className="muted">It is shown only this once.</p>
          <div className="row">
            <textarea
              className="mono grow token-secret"
              rows={2}
              aria-label="Secret"
              readOnly
              value={secret}
              onFocus={({ target }) => target.select()}
            />
            <CopyButton text={secret} label="Copy the token" />
          </div>
          <div className="row end">
            <Button variant="primary" onClick={onClose}>
              Done
            </Button>
          </div>
        </div>
      </Dialog>
    )
  return (
    <Dialog title="New token" onClose={onClose}>
      <Form submit="Create token" onSubmit={create} onCancel={onClose}>
        <FormField label="Name" hint="What it is for. It works in this workspace only.">
          <input name="name" required autoComplete="off" />
        </FormField>
        {members.length > 0 && (
          <FormField label="Acts as">
            <select name="memberId">
              <option value="">You</option>
              {members.map(({ id, user }) => (
                <option key={id} value={id}>
                  {user.email ? `${user.name} (${user.email})` : user.name}
                </option>
              ))}
            </select>
          </FormField>
        )}
        <FormField label="Expires" hint="No later than the token that you are signed in with.">
          <select name="expiresAt">
            <option value="">Never</option>
            {[7, 30, 90, 365].map((days) => (
              <option key={days} value={days}>
                In {days} days
              </option>
            ))}
          </select>
        </FormField>
        <label className="row">
          <input type="checkbox" name="readOnly" />
          Read-only
        </label>
      </Form>
    </Dialog>
  )
}
