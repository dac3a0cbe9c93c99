import { useMutate } from '../data/use-mutate.js'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { serverUrl } from '../shell/sign-in-state.js'
import { StatusBadge } from '../ui/badge.js'
import { DeleteButton } from '../ui/confirm.js'
import { CreateButton } from '../ui/dialog.js'
import { Field } from '../ui/field.js'
import type { Submission } from '../ui/form.js'
import { textIn } from '../ui/form-values.js'
import { toldApart } from '../ui/format.js'
import { Page } from '../ui/page.js'
import { RelativeTime } from '../ui/relative-time.js'
import { RotateButton } from '../ui/rotate-button.js'
import { SecretDialog } from '../ui/secret-dialog.js'
import { type Column, Named, Table } from '../ui/table.js'
import {
  CreateRuntimeDocument,
  DeleteRuntimeDocument,
  RuntimesDocument,
  type RuntimesQuery,
} from './runtimes.generated.js'

const runtimeToken = {
  what: 'token',
  about: (
    <>
      On that machine, set <code>RUNWIRE_TOKEN</code> to it and <code>RUNWIRE_URL</code> to <code>{serverUrl}</code>,
      then run <code>runwire daemon</code>.
    </>
  ),
}

const columns: Column<RuntimesQuery['runtimes'][number]>[] = [
  {
    header: 'Runtime',
    cell: ({ name, mode }) => <Named name={name}>{mode === 'CLOUD' ? "This server's workers" : 'A daemon'}</Named>,
  },
  { header: 'Status', cell: ({ online }) => <StatusBadge status={online ? 'ONLINE' : 'OFFLINE'} /> },
  {
    header: 'Last seen',
    cell: ({ mode, lastSeenAt }) => mode === 'LOCAL' && <RelativeTime time={lastSeenAt} />,
  },
]

export function RuntimesPage() {
  const { workspace } = useConsole()
  const query = useQuery(RuntimesDocument, { workspaceId: workspace.id }, ['RUNTIME', 'TIME'])
  const mutate = useMutate('RUNTIME')
  return (
    <Page
      title="Runtimes"
      description="Where tasks run: on this server, or on a machine where a daemon drives Claude Code."
      actions={<CreateButton dialog={(close) => <NewRuntime onClose={close} />}>New runtime</CreateButton>}
    >
      <Table
        label="Runtimes"
        list={{ ...query, data: query.data && toldApart(query.data.runtimes) }}
        columns={columns}
        actions={({ id, name, mode }) =>
          mode === 'LOCAL' && (
            <>
              <RotateButton id={id} name={name} secret={runtimeToken}>
                The old token stops working at once, so its daemon must be started again with the new one.
              </RotateButton>
              <DeleteButton id={id} what="runtime" name={name} onConfirm={() => mutate(DeleteRuntimeDocument, { id })}>
                Its token stops working.
              </DeleteButton>
            </>
          )
        }
      />
    </Page>
  )
}

function NewRuntime({ onClose }: { onClose(): void }) {
  const { workspace } = useConsole()
  const mutate = useMutate('RUNTIME')
  const create = async (form: FormData, { idempotencyKey }: Submission) => {
    const input = { workspaceId: workspace.id, name: textIn(form, 'name'), idempotencyKey }
    return (await mutate(CreateRuntimeDocument, { input })).createRuntime.secret
  }
  return (
    <SecretDialog title="New runtime" submit="Create runtime" {...runtimeToken} onSubmit={create} onClose={onClose}>
      <Field label="Name" hint="An agent's settings offer it by this name.">
        <input name="name" required placeholder="Build machine" />
      </Field>
    </SecretDialog>
  )
}
