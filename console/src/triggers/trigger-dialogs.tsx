import { useState } from 'react'
import { useMutate } from '../data/use-mutate.js'
import { FormDialog } from '../ui/dialog.js'
import { Field, optionsOf } from '../ui/field.js'
import { optionalIn, textIn } from '../ui/form-values.js'
import { SecretDialog } from '../ui/secret-dialog.js'
import {
  CreateTriggerDocument,
  type TriggerKind,
  type TriggerRowFragment,
  UpdateTriggerDocument,
} from './triggers.generated.js'

export const triggerAddress = { what: 'address', about: 'Whoever has it can start a task with a POST.' }

const settingsIn = (form: FormData) => ({
  name: textIn(form, 'name'),
  prompt: textIn(form, 'prompt'),
  cron: optionalIn(form, 'cron'),
  timezone: optionalIn(form, 'timezone'),
})

export function NewTrigger({ agents, onClose }: { agents?: { id: string; name: string }[]; onClose(): void }) {
  const mutate = useMutate('TRIGGER')
  const create = async (form: FormData) => {
    const input = { ...settingsIn(form), kind: textIn(form, 'kind') as TriggerKind, agentId: textIn(form, 'agentId') }
    return (await mutate(CreateTriggerDocument, { input })).createTrigger.url
  }
  return (
    <SecretDialog
      wide
      title="New trigger"
      submit="Create trigger"
      clashesOn="name"
      {...triggerAddress}
      onSubmit={create}
      onClose={onClose}
    >
      <TriggerFields agents={agents} />
    </SecretDialog>
  )
}

interface EditProps {
  editing: { thing: TriggerRowFragment; reload(): Promise<unknown> }
  onClose(): void
}

export function EditTrigger({ editing, onClose }: EditProps) {
  const mutate = useMutate('TRIGGER')
  return (
    <FormDialog
      wide
      title="Edit trigger"
      submit="Save changes"
      clashesOn="name"
      editing={editing}
      onSubmit={(_form, { changes, ifUpdatedAt }) =>
        mutate(UpdateTriggerDocument, { id: editing.thing.id, input: { ...changes(settingsIn), ifUpdatedAt } })
      }
      onClose={onClose}
    >
      {(trigger) => <TriggerFields trigger={trigger} />}
    </FormDialog>
  )
}

/** A trigger's agent and kind are chosen only when it is made. */
function TriggerFields({ trigger, agents }: { trigger?: TriggerRowFragment; agents?: { id: string; name: string }[] }) {
  const [kind, setKind] = useState(trigger?.kind ?? 'CRON')
  return (
    <>
      <div className="field-grid">
        <Field label="Name">
          <input name="name" required defaultValue={trigger?.name} />
        </Field>
        {!trigger && (
          <>
            <Field label="Agent">
              <select name="agentId">{optionsOf(agents)}</select>
            </Field>
            <Field label="Fires">
              <select name="kind" value={kind} onChange={({ target }) => setKind(target.value as TriggerKind)}>
                <option value="CRON">On a schedule</option>
                <option value="WEBHOOK">On a POST</option>
              </select>
            </Field>
          </>
        )}
      </div>
      {kind === 'CRON' && (
        <div className="field-grid">
          <Field label="Schedule" hint="Cron's five fields, or a name such as @daily.">
            <input name="cron" className="mono" required placeholder="0 9 * * 1-5" defaultValue={trigger?.cron ?? ''} />
          </Field>
          <Field label="Time zone">
            <input
              name="timezone"
              defaultValue={trigger?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone}
            />
          </Field>
        </div>
      )}
      <Field label="Prompt" hint={kind === 'WEBHOOK' && 'The body of the POST is added below it.'}>
        <textarea
          name="prompt"
          rows={4}
          required
          placeholder="What should the agent do?"
          defaultValue={trigger?.prompt}
        />
      </Field>
    </>
  )
}
