import { useAgents } from '../agents/agent-choice.js'
import { useConsole } from '../shell/context.js'
import { Field, optionsOf } from '../ui/field.js'
import { optionalIn, textIn } from '../ui/form-values.js'
import { inWords } from '../ui/format.js'
import { SecretDialog } from '../ui/secret-dialog.js'
import { CreateWebhookDocument, type WebhookTopic } from './webhooks.generated.js'

const topics: WebhookTopic[] = ['TASK_COMPLETED', 'TASK_FAILED', 'TASK_CANCELLED', 'TASK_WAITING']

export function NewWebhook({ onCreate, onClose }: { onCreate(): void; onClose(): void }) {
  const { client, workspace } = useConsole()
  const agents = useAgents()
  const create = async (form: FormData) => {
    const agentId = optionalIn(form, 'agentIds')
    const input = {
      workspaceId: workspace.id,
      url: textIn(form, 'url'),
      topics: form.getAll('topics') as WebhookTopic[],
      agentIds: agentId ? [agentId] : null,
    }
    const { createWebhook } = await client.request(CreateWebhookDocument, { input })
    onCreate()
    return createWebhook.secret
  }
  return (
    <SecretDialog
      title="New webhook"
      submit="Create webhook"
      what="secret"
      about="A Standard Webhooks library verifies each notice with it."
      onSubmit={create}
      onClose={onClose}
    >
      <Field label="URL">
        <input name="url" type="url" required placeholder="https://example.com/runwire" />
      </Field>
      <Field label="Agent">
        <select name="agentIds">
          <option value="">Every agent</option>
          {optionsOf(agents.data)}
        </select>
      </Field>
      <fieldset className="field" aria-label="Topics">
        {topics.map((topic) => (
          <label key={topic} className="row">
            <input type="checkbox" name="topics" value={topic} defaultChecked />
            {inWords(topic)}
          </label>
        ))}
      </fieldset>
    </SecretDialog>
  )
}
