import { Form, FormField, textIn } from '../parts/form.js'
import { useConsole } from '../shell/context.js'
import { inWords } from '../ui/badge.js'
import { Dialog } from '../ui/dialog.js'
import { toast } from '../ui/toast.js'
import { AddMemberDocument, type Role } from './members.generated.js'
import { useManagedRoles } from './roles.js'

export function AddMember({ onAdd, onClose }: { onAdd(): void; onClose(): void }) {
  const { client, workspace } = useConsole()
  const roles = useManagedRoles()
  const add = async (form: FormData) => {
    const input = {
      workspaceId: workspace.id,
      email: textIn(form, 'email'),
      name: textIn(form, 'name').trim() || null,
      role: textIn(form, 'role') as Role,
    }
    await client.request(AddMemberDocument, { input })
    toast('Added. Make them a token to sign in with.')
    onAdd()
    onClose()
  }
  return (
    <Dialog title="Add member" onClose={onClose}>
      <Form submit="Add" clashesOn="email" onSubmit={add} onCancel={onClose}>
        <FormField label="Email" hint="No mail is sent.">
          <input name="email" type="email" required autoComplete="off" />
        </FormField>
        <FormField label="Name">
          <input name="name" autoComplete="off" placeholder="Optional" />
        </FormField>
        <FormField
          label="Role"
          hint="Members talk to agents. Admins see and change everything. Owners also manage owners and the budget."
        >
          <select name="role">
            {roles.map((role) => (
              <option key={role} value={role}>
                {inWords(role)}
              </option>
            ))}
          </select>
        </FormField>
      </Form>
    </Dialog>
  )
}
