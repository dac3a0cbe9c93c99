import { withDeleted } from '../agents/agent-choice.js'
import { useMutate } from '../data/use-mutate.js'
import { useConsole } from '../shell/context.js'
import { FormDialog } from '../ui/dialog.js'
import { type Choices, Field, Ticks } from '../ui/field.js'
import type { Submission } from '../ui/form.js'
import { textIn, valuesIn } from '../ui/form-values.js'
import { inWords } from '../ui/format.js'
import { SecretDialog } from '../ui/secret-dialog.js'
import {
  CreateWebhookDocument,
  UpdateWebhookDocument,
  type WebhookRowFragment,
  type WebhookTopic,
} from './webhooks.generated.js'

export const webhookSecret = { what: 'secret', about: 'A Standard Webhooks library verifies each notice with it.' }

const topics: WebhookTopic[] = ['TASK_COMPLETED', 'TASK_FAILED', 'TASK_CANCELLED', 'TASK_WAITING']

const settingsIn = (form: FormData) => ({
  url: textIn(form, 'url'),
  topics: valuesIn(form, 'topics') as WebhookTopic[],
  agentIds: form.has('agentIds') ? valuesIn(form, 'agentIds') : null,
})

export function NewWebhook({ agents, onClose }: { agents?: Choices; onClose(): void }) {
  const { workspace } = useConsole()
  const mutate = useMutate('WEBHOOK')
  const create = async (form: FormData, { idempotencyKey }: Submission) => {
    const input = { ...settingsIn(form), workspaceId: workspace.id, idempotencyKey }
    return (await mutate(CreateWebhookDocument, { input })).createWebhook.secret
  }
  return (
    <SecretDialog title="New webhook" submit="Create webhook" {...webhookSecret} onSubmit={create} onClose={onClose}>
      <WebhookFields agents={agents} />
    </SecretDialog>
  )
}

interface EditProps {
  agents?: Choices
  editing: { thing: WebhookRowFragment; reload(): Promise<unknown> }
  onClose(): void
}

export function EditWebhook({ agents, editing, onClose }: EditProps) {
  const mutate = useMutate('WEBHOOK')
  return (
    <FormDialog
      title="Edit webhook"
      submit="Save changes"
      editing={editing}
      onSubmit={(_form, { changes, ifUpdatedAt }) =>
        mutate(UpdateWebhookDocument, { id: editing.thing.id, input: { ...changes(settingsIn), ifUpdatedAt } })
      }
      onClose={onClose}
    >
      {(webhook) => <WebhookFields agents={agents} webhook={webhook} />}
    </FormDialog>
  )
}

function WebhookFields({ agents = [], webhook }: { agents?: Choices; webhook?: WebhookRowFragment }) {
  const agentIds = webhook?.agentIds ?? []
  return (
    <>
      <Field label="URL">
        <input name="url" type="url" required placeholder="https://example.com/runwire" defaultValue={webhook?.url} />
      </Field>
      <Ticks
        legend="Tell it of"
        name="topics"
        choices={topics.map((id) => ({ id, name: inWords(id) }))}
        ticked={webhook?.topics ?? topics}
      />
      <Ticks
        legend="For these agents, or all if none is ticked"
        name="agentIds"
        choices={withDeleted(agents, agentIds)}
        ticked={agentIds}
      />
    </>
  )
}
