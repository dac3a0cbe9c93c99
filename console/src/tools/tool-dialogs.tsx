import { useMutate } from '../data/use-mutate.js'
import { useConsole } from '../shell/context.js'
import { FormDialog } from '../ui/dialog.js'
import { Field, Tick } from '../ui/field.js'
import { jsonIn, numberIn, textIn } from '../ui/form-values.js'
import { SecretDialog } from '../ui/secret-dialog.js'
import { CreateHttpToolDocument, type HttpToolRowFragment, UpdateHttpToolDocument } from './tools.generated.js'

export const toolSecret = { what: 'secret', about: 'A Standard Webhooks library verifies each call with it.' }

const exampleSchema = { type: 'object', properties: { orderId: { type: 'string' } }, required: ['orderId'] }

const settingsIn = (form: FormData) => ({
  description: textIn(form, 'description'),
  url: textIn(form, 'url'),
  inputSchema: jsonIn(form, 'inputSchema'),
  readOnly: form.has('readOnly'),
  idempotent: form.has('idempotent'),
  timeoutSeconds: numberIn(form, 'timeoutSeconds'),
})

export function NewTool({ onClose }: { onClose(): void }) {
  const workspaceId = useConsole().workspace.id
  const mutate = useMutate('HTTP_TOOL')
  const create = async (form: FormData) => {
    const input = { ...settingsIn(form), name: textIn(form, 'name'), workspaceId }
    return (await mutate(CreateHttpToolDocument, { input })).createHttpTool.secret
  }
  return (
    <SecretDialog
      title="New HTTP tool"
      submit="Create tool"
      clashesOn="name"
      {...toolSecret}
      onSubmit={create}
      onClose={onClose}
    >
      <Field label="Name" hint="As the model calls it. It cannot be changed later.">
        <input name="name" className="mono" required placeholder="refund_order" />
      </Field>
      <ToolFields />
    </SecretDialog>
  )
}

interface EditProps {
  editing: { thing: HttpToolRowFragment; reload(): Promise<unknown> }
  onClose(): void
}

export function EditTool({ editing, onClose }: EditProps) {
  const mutate = useMutate('HTTP_TOOL')
  const { id, name } = editing.thing
  return (
    <FormDialog
      title={`Edit ${name}`}
      submit="Save changes"
      editing={editing}
      onSubmit={(_form, { changes, ifUpdatedAt }) =>
        mutate(UpdateHttpToolDocument, { id, input: { ...changes(settingsIn), ifUpdatedAt } })
      }
      onClose={onClose}
    >
      {(tool) => <ToolFields tool={tool} />}
    </FormDialog>
  )
}

const ToolFields = ({ tool }: { tool?: HttpToolRowFragment }) => (
  <>
    <Field label="Description" hint="Tells the model what it does, and when to use it.">
      <textarea name="description" rows={2} required defaultValue={tool?.description} />
    </Field>
    <Field label="URL">
      <input name="url" type="url" required placeholder="https://example.com/tools/refund" defaultValue={tool?.url} />
    </Field>
    <Field label="Arguments" hint="A JSON Schema of type object.">
      <textarea
        name="inputSchema"
        className="mono"
        rows={6}
        required
        defaultValue={JSON.stringify(tool?.inputSchema ?? exampleSchema, null, 2)}
      />
    </Field>
    <Field label="Time-out, in seconds">
      <input name="timeoutSeconds" type="number" min={1} max={600} required defaultValue={tool?.timeoutSeconds ?? 60} />
    </Field>
    <Tick name="readOnly" ticked={tool?.readOnly}>
      Read-only: it changes nothing, and needs no approval
    </Tick>
    <Tick name="idempotent" ticked={tool?.idempotent}>
      Idempotent: it acts once for each Idempotency-Key, so a failed call is sent again
    </Tick>
  </>
)
