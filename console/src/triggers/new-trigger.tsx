import { useState } from 'react'
import { useConsole } from '../shell/context.js'
import { Field, optionsOf } from '../ui/field.js'
import { optionalIn, textIn } from '../ui/form-values.js'
import { SecretDialog } from '../ui/secret-dialog.js'
import { CreateTriggerDocument, type TriggerKind } from './triggers.generated.js'

interface Props {
  agents?: { id: string; name: string }[]
  onCreate(): void
  onClose(): void
}

export function NewTrigger({ agents, onCreate, onClose }: Props) {
  const { client } = useConsole()
  const [kind, setKind] = useState<TriggerKind>('CRON')
  const create = async (form: FormData) => {
    const input = {
      kind,
      name: textIn(form, 'name'),
      agentId: textIn(form, 'agentId'),
      prompt: textIn(form, 'prompt'),
      cron: optionalIn(form, 'cron'),
      timezone: optionalIn(form, 'timezone'),
    }
    const { createTrigger } = await client.request(CreateTriggerDocument, { input })
    onCreate()
    return createTrigger.url
  }
  return (
    <SecretDialog
      wide
      title="New trigger"
      submit="Create trigger"
      clashesOn="name"
      what="address"
      about="Whoever has it can start a task with a POST."
      onSubmit={create}
      onClose={onClose}
    >
      <div className="field-grid">
        <Field label="Name">
          <input name="name" required />
        </Field>
        <Field label="Agent">
          <select name="agentId">{optionsOf(agents)}</select>
        </Field>
        <Field label="Fires">
          <select value={kind} onChange={({ target }) => setKind(target.value as TriggerKind)}>
            <option value="CRON">On a schedule</option>
            <option value="WEBHOOK">On a POST</option>
          </select>
        </Field>
      </div>
      {kind === 'CRON' && (
        <div className="field-grid">
          <Field label="Schedule" hint="Cron's five fields, or a name such as @daily.">
            <input name="cron" className="mono" required placeholder="0 9 * * 1-5" />
          </Field>
          <Field label="Time zone">
            <input name="timezone" defaultValue={Intl.DateTimeFormat().resolvedOptions().timeZone} />
          </Field>
        </div>
      )}
      <Field label="Prompt" hint={kind === 'WEBHOOK' && 'The body of the POST is added below it.'}>
        <textarea name="prompt" rows={4} required placeholder="What should the agent do?" />
      </Field>
    </SecretDialog>
  )
}
