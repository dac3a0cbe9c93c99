import { useMutate } from '../data/use-mutate.js'
import { useConsole } from '../shell/context.js'
import { Field } from '../ui/field.js'
import type { Submission } from '../ui/form.js'
import { numberIn, optionalIn, textIn } from '../ui/form-values.js'
import { SecretDialog } from '../ui/secret-dialog.js'
import { CreateTokenDocument, type MemberRowFragment } from './members.generated.js'

interface Props {
  /** Whom it may act as, besides the viewer. */
  members: MemberRowFragment[]
  onClose(): void
}

export function NewToken({ members, onClose }: Props) {
  const { workspace } = useConsole()
  const mutate = useMutate('TOKEN')
  const create = async (form: FormData, { idempotencyKey }: Submission) => {
    const days = numberIn(form, 'expiresAt')
    const input = {
      workspaceId: workspace.id,
      name: textIn(form, 'name'),
      memberId: optionalIn(form, 'memberId'),
      readOnly: form.has('readOnly'),
      expiresAt: days ? new Date(Date.now() + days * 86_400_000).toISOString() : null,
      idempotencyKey,
    }
    return (await mutate(CreateTokenDocument, { input })).createToken.secret
  }
  return (
    <SecretDialog
      title="New token"
      submit="Create token"
      what="token"
      about="It signs in here, and calls the API."
      onSubmit={create}
      onClose={onClose}
    >
      <Field label="Name" hint="What it is for. It works in this workspace only.">
        <input name="name" required />
      </Field>
      {members.length > 0 && (
        <Field label="Acts as">
          <select name="memberId">
            <option value="">You</option>
            {members.map(({ id, user }) => (
              <option key={id} value={id}>
                {user.email ? `${user.name} (${user.email})` : user.name}
              </option>
            ))}
          </select>
        </Field>
      )}
      <Field label="Expires" hint="No later than the token that you are signed in with.">
        <select name="expiresAt">
          <option value="">Never</option>
          {[7, 30, 90, 365].map((days) => (
            <option key={days} value={days}>
              In {days} days
            </option>
          ))}
        </select>
      </Field>
      <label className="row">
        <input type="checkbox" name="readOnly" />
        Read-only
      </label>
    </SecretDialog>
  )
}
