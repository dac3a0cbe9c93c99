import { useMutate } from '../data/use-mutate.js'
import { FormDialog } from '../ui/dialog.js'
import { Field, optionsOf } from '../ui/field.js'
import type { Submission } from '../ui/form.js'
import { numberIn, optionalIn, textIn } from '../ui/form-values.js'
import { toast } from '../ui/toast.js'
import { CreateTaskDocument } from './tasks.generated.js'

interface Props {
  agents?: { id: string; name: string }[]
  /** The one to offer first. */
  agentId: string
  onClose(): void
}

export function NewTask({ agents, agentId, onClose }: Props) {
  const mutate = useMutate('TASK')
  const create = async (form: FormData, { idempotencyKey }: Submission) => {
    const input = {
      agentId: textIn(form, 'agentId'),
      prompt: textIn(form, 'prompt'),
      priority: numberIn(form, 'priority'),
      issueKey: optionalIn(form, 'issueKey'),
      idempotencyKey,
    }
    await mutate(CreateTaskDocument, { input })
    toast('The task is queued.')
  }
  return (
    <FormDialog wide title="New task" submit="Create task" onSubmit={create} onClose={onClose}>
      <Field label="Prompt">
        <textarea name="prompt" rows={5} required placeholder="What should the agent do?" />
      </Field>
      <div className="field-grid">
        <Field label="Agent">
          <select name="agentId" defaultValue={agentId}>
            {optionsOf(agents)}
          </select>
        </Field>
        <Field label="Priority" hint="Higher starts first.">
          <input name="priority" type="number" defaultValue={0} />
        </Field>
        <Field label="Issue key" hint="Tasks with one key share a session.">
          <input name="issueKey" placeholder="Optional" />
        </Field>
      </div>
    </FormDialog>
  )
}
