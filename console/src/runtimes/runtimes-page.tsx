import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { serverUrl } from '../shell/sign-in-state.js'
import { StatusBadge } from '../ui/badge.js'
import { DeleteButton } from '../ui/confirm.js'
import { CreateButton } from '../ui/dialog.js'
import { Field } from '../ui/field.js'
import { textIn } from '../ui/form-values.js'
import { Page } from '../ui/page.js'
import { RelativeTime } from '../ui/relative-time.js'
import { SecretDialog } from '../ui/secret-dialog.js'
import { type Column, Named, Table } from '../ui/table.js'
import {
  CreateRuntimeDocument,
  DeleteRuntimeDocument,
  RuntimesDocument,
  type RuntimesQuery,
} from './runtimes.generated.js'

const columns: Column<RuntimesQuery['runtimes'][number]>[] = [
  {
    header: 'Runtime',
    cell: ({ name, mode }) => <Named name={name}>{mode === 'CLOUD' ? "This server's workers" : 'A daemon'}</Named>,
  },
  { header: 'Status', cell: ({ online }) => <StatusBadge status={online ? 'ONLINE' : 'OFFLINE'} /> },
  {
    header: 'Last seen',
    wideOnly: true,
    cell: ({ mode, lastSeenAt }) => mode === 'LOCAL' && <RelativeTime time={lastSeenAt} />,
  },
]

export function RuntimesPage() {
  const { client, workspace } = useConsole()
  const query = useQuery(RuntimesDocument, { workspaceId: workspace.id }, ['RUNTIME'])
  const remove = (id: string) => client.request(DeleteRuntimeDocument, { id }).then(query.reload)
  return (
    <Page
      title="Runtimes"
      description="Where tasks run: on this server, or on a machine where a daemon drives Claude Code."
      actions={
        <CreateButton dialog={(close) => <NewRuntime onCreate={query.reload} onClose={close} />}>
          New runtime
        </CreateButton>
      }
    >
      <Table
        label="Runtimes"
        list={{ ...query, data: query.data?.runtimes }}
        columns={columns}
        actions={({ id, name, mode }) =>
          mode === 'LOCAL' && (
            <DeleteButton id={id} what="runtime" name={name} onConfirm={() => remove(id)}>
              Its token stops working.
            </DeleteButton>
          )
        }
      />
    </Page>
  )
}

function NewRuntime({ onCreate, onClose }: { onCreate(): void; onClose(): void }) {
  const { client, workspace } = useConsole()
  const create = async (form: FormData) => {
    const input = { workspaceId: workspace.id, name: textIn(form, 'name') }
    const { createRuntime } = await client.request(CreateRuntimeDocument, { input })
    onCreate()
    return createRuntime.secret
  }
  const about = (
    <>
      On that machine, set <code>RUNWIRE_TOKEN</code> to it and <code>RUNWIRE_URL</code> to <code>{serverUrl}</code>,
      then run <code>runwire daemon</code>.
    </>
  )
  return (
    <SecretDialog
      title="New runtime"
      submit="Create runtime"
      what="token"
      about={about}
      onSubmit={create}
      onClose={onClose}
    >
      <Field label="Name" hint="An agent's settings offer it by this name.">
        <input name="name" required placeholder="Build machine" />
      </Field>
    </SecretDialog>
  )
}
