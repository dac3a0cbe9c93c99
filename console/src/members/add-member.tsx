import { useMutate } from '../data/use-mutate.js'
import { useConsole } from '../shell/context.js'
import { FormDialog } from '../ui/dialog.js'
import { Field, optionsOf } from '../ui/field.js'
import { optionalIn, textIn } from '../ui/form-values.js'
import { toast } from '../ui/toast.js'
import { AddMemberDocument, type Role } from './members.generated.js'
import { useManagedRoles } from './roles.js'

export function AddMember({ onClose }: { onClose(): void }) {
  const { workspace } = useConsole()
  const mutate = useMutate('MEMBER')
  const roles = useManagedRoles()
  const add = async (form: FormData) => {
    const input = {
      workspaceId: workspace.id,
      email: textIn(form, 'email'),
      name: optionalIn(form, 'name'),
      role: textIn(form, 'role') as Role,
    }
    await mutate(AddMemberDocument, { input })
    toast('Added. Make them a token to sign in with.')
  }
  return (
    <FormDialog title="Add member" submit="Add" clashesOn="email" onSubmit={add} onClose={onClose}>
      <Field label="Email" hint="No mail is sent.">
        <input name="email" type="email" required />
      </Field>
      <Field label="Name">
        <input name="name" placeholder="Optional" />
      </Field>
      <Field
        label="Role"
        hint="Members talk to agents. Admins see and change everything. Owners also manage owners and the budget."
      >
        <select name="role">{optionsOf(roles)}</select>
      </Field>
    </FormDialog>
  )
}
