import { useAgents, withDeleted } from '../agents/agent-choice.js'
import { useMutate } from '../data/use-mutate.js'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { DeleteButton } from '../ui/confirm.js'
import { CreateButton, DialogButton } from '../ui/dialog.js'
import { namesOf } from '../ui/format.js'
import { SectionHeader } from '../ui/page.js'
import { Failure } from '../ui/states.js'
import { type Column, Named, Short, Table } from '../ui/table.js'
import {
  DeleteIdentityProviderDocument,
  IdentityProvidersDocument,
  type ProviderRowFragment,
} from './end-users.generated.js'
import { EditProvider, NewProvider } from './provider-dialogs.js'

export function Providers() {
  const query = useQuery(IdentityProvidersDocument, { workspaceId: useConsole().workspace.id }, ['IDENTITY_PROVIDER'])
  const agents = useAgents()
  const mutate = useMutate('IDENTITY_PROVIDER')
  const columns: Column<ProviderRowFragment>[] = [
    {
      header: 'Issuer',
      cell: ({ issuer, audience, keysError }) => (
        <Named name={issuer} note={keysError && <span className="fault">Its keys cannot be read. {keysError}</span>}>
          For {audience}
        </Named>
      ),
    },
    {
      header: 'Agents',
      cell: ({ agentIds }) =>
        agents.data && (
          <Short text={namesOf(withDeleted(agents.data, agentIds).filter(({ id }) => agentIds.includes(id)))} />
        ),
    },
  ]
  const actions = (provider: ProviderRowFragment) => {
    const { id, issuer } = provider
    const editing = { thing: provider, reload: query.reload }
    return (
      <>
        <DialogButton
          name={`edit-${id}`}
          icon="edit"
          label={`Edit ${issuer}`}
          disabled={!agents.data}
          dialog={(close) => <EditProvider agents={agents.data} editing={editing} onClose={close} />}
        />
        <DeleteButton
          id={id}
          what="provider"
          name={issuer}
          onConfirm={() => mutate(DeleteIdentityProviderDocument, { id })}
        >
          Its JWTs stop working at once, and their tasks fail at the next tool call. Its users and their sessions stay.
        </DeleteButton>
      </>
    )
  }
  return (
    <>
      <SectionHeader
        title="Sign-in"
        description="The JWTs of these identity providers serve as end users' tokens."
        actions={
          <CreateButton
            disabled={!agents.data}
            dialog={(close) => <NewProvider agents={agents.data} onClose={close} />}
          >
            New provider
          </CreateButton>
        }
      />
      {agents.error && !query.error && <Failure error={agents.error} retry={agents.reload} />}
      <Table
        label="Identity providers"
        list={{ ...query, data: query.data?.identityProviders }}
        columns={columns}
        actions={actions}
        empty={<p className="muted">There is none, so your backend makes a token for each end user.</p>}
      />
    </>
  )
}
