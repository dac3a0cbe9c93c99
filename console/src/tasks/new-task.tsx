import { Form, FormField, numberIn, textIn } from '../parts/form.js'
import { useConsole } from '../shell/context.js'
import { Dialog } from '../ui/dialog.js'
import { toast } from '../ui/toast.js'
import { CreateTaskDocument } from './tasks.generated.js'

interface Props {
  agents: { id: string; name: string }[]
  /** The one to offer first. */
  agentId: string
  onCreate(): void
  onClose(): void
}

export function NewTask({ agents, agentId, onCreate, onClose }: Props) {
  const { client } = useConsole()
  const create = async (form: FormData) => {
    const input = {
      agentId: textIn(form, 'agentId'),
      prompt: textIn(form, 'prompt'),
      priority: numberIn(form, 'priority'),
      issueKey: textIn(form, 'issueKey').trim() || null,
    }
    await client.request(CreateTaskDocument, { input })
    toast('The task is queued.')
    onCreate()
    onClose()
  }
  return (
    <Dialog title="New task" wide onClose={onClose}>
      <Form submit="Create task" onSubmit={create} onCancel={onClose}>
        <FormField label="Prompt">
          <textarea name="prompt" rows={5} required placeholder="What should the agent do?" />
        </FormField>
        <div className="field-grid">
          <FormField label="Agent">
            <select name="agentId" defaultValue={agentId}>
              {agents.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </FormField>
          <FormField label="Priority" hint="Higher starts first.">
            <input name="priority" type="number" defaultValue={0} />
          </FormField>
          <FormField label="Issue key" hint="Tasks with one key share a session.">
            <input name="issueKey" placeholder="Optional" />
          </FormField>
        </div>
      </Form>
    </Dialog>
  )
}
