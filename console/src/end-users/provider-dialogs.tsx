import { RunwireError } from 'runwire/client'
import { withDeleted } from '../agents/agent-choice.js'
import { useMutate } from '../data/use-mutate.js'
import { useConsole } from '../shell/context.js'
import { FormDialog } from '../ui/dialog.js'
import { type Choices, Field, Tick, Ticks } from '../ui/field.js'
import { optionalIn, textIn, valuesIn } from '../ui/form-values.js'
import {
  CreateIdentityProviderDocument,
  type ProviderRowFragment,
  UpdateIdentityProviderDocument,
} from './end-users.generated.js'

function settingsIn(form: FormData) {
  if (!form.has('agentIds')) throw new RunwireError('BAD_USER_INPUT', 'Tick at least one agent.')
  return {
    jwksUrl: optionalIn(form, 'jwksUrl'),
    agentIds: valuesIn(form, 'agentIds'),
    canApprove: form.has('canApprove'),
    nameClaim: textIn(form, 'nameClaim'),
    groupsClaim: optionalIn(form, 'groupsClaim'),
  }
}

export function NewProvider({ agents = [], onClose }: { agents?: Choices; onClose(): void }) {
  const workspaceId = useConsole().workspace.id
  const mutate = useMutate('IDENTITY_PROVIDER')
  const create = async (form: FormData) => {
    const [issuer, audience] = [textIn(form, 'issuer'), textIn(form, 'audience')]
    const fixed = { issuer, audience, idClaim: textIn(form, 'idClaim'), idPrefix: textIn(form, 'idPrefix') }
    await mutate(CreateIdentityProviderDocument, { input: { ...settingsIn(form), ...fixed, workspaceId } })
  }
  return (
    <FormDialog
      title="New identity provider"
      submit="Create provider"
      clashesOn="audience"
      onSubmit={create}
      onClose={onClose}
    >
      <div className="field-grid">
        <Field label="Issuer" hint="The iss of its JWTs, to the letter.">
          <input name="issuer" required placeholder="https://login.example.com/" />
        </Field>
        <Field label="Audience" hint="Their aud.">
          <input name="audience" required />
        </Field>
        <Field label="Id claim">
          <input name="idClaim" className="mono" required defaultValue="sub" />
        </Field>
        <Field label="Id prefix" hint="A second issuer needs one.">
          <input name="idPrefix" className="mono" />
        </Field>
      </div>
      <ProviderFields agents={agents} />
    </FormDialog>
  )
}

interface EditProps {
  agents?: Choices
  editing: { thing: ProviderRowFragment; reload(): Promise<unknown> }
  onClose(): void
}

export function EditProvider({ agents = [], editing, onClose }: EditProps) {
  const mutate = useMutate('IDENTITY_PROVIDER')
  const { id, issuer } = editing.thing
  return (
    <FormDialog
      title={`Edit ${issuer}`}
      submit="Save changes"
      editing={editing}
      onSubmit={(_form, { changes, ifUpdatedAt }) =>
        mutate(UpdateIdentityProviderDocument, { id, input: { ...changes(settingsIn), ifUpdatedAt } })
      }
      onClose={onClose}
    >
      {(provider) => <ProviderFields agents={agents} provider={provider} />}
    </FormDialog>
  )
}

function ProviderFields({ agents, provider }: { agents: Choices; provider?: ProviderRowFragment }) {
  const agentIds = provider?.agentIds ?? []
  return (
    <>
      <Field label="Address of its keys" hint="Leave it empty to take it from the issuer's OpenID configuration.">
        <input name="jwksUrl" type="url" defaultValue={provider?.jwksUrl} />
      </Field>
      <div className="field-grid">
        <Field label="Name claim">
          <input name="nameClaim" className="mono" required defaultValue={provider?.nameClaim ?? 'name'} />
        </Field>
        <Field label="Groups claim" hint="Optional. Tools are told the groups.">
          <input name="groupsClaim" className="mono" defaultValue={provider?.groupsClaim ?? ''} />
        </Field>
      </div>
      <Ticks legend="Its users may talk to" name="agentIds" choices={withDeleted(agents, agentIds)} ticked={agentIds} />
      <Tick name="canApprove" ticked={provider?.canApprove}>
        They may approve their own calls, unless a policy asks for staff
      </Tick>
    </>
  )
}
