import { useAgents } from '../agents/agent-choice.js'
import { grants } from '../agents/tool-patterns.js'
import { useMutate } from '../data/use-mutate.js'
import { useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { DeleteButton, Losses } from '../ui/confirm.js'
import { CreateButton, DialogButton } from '../ui/dialog.js'
import { namesOf } from '../ui/format.js'
import { Page } from '../ui/page.js'
import { RotateButton } from '../ui/rotate-button.js'
import { Empty } from '../ui/states.js'
import { type Column, Named, Short, Table } from '../ui/table.js'
import { Connections } from './connections.js'
import { EditTool, NewTool, toolSecret } from './tool-dialogs.js'
import { DeleteHttpToolDocument, type HttpToolRowFragment, HttpToolsDocument } from './tools.generated.js'

function HttpTools() {
  const query = useQuery(HttpToolsDocument, { workspaceId: useConsole().workspace.id }, ['HTTP_TOOL'])
  const agents = useAgents().data
  const mutate = useMutate('HTTP_TOOL')
  const usersOf = (name: string) => agents?.filter(({ tools }) => tools?.some((pattern) => grants(pattern, name))) ?? []
  const columns: Column<HttpToolRowFragment>[] = [
    { header: 'Tool', cell: ({ name, url }) => <Named name={name}>{url}</Named> },
    {
      header: 'Kind',
      cell: ({ readOnly, idempotent }) => (readOnly ? 'Read-only' : idempotent ? 'Idempotent' : 'Sent once'),
    },
    { header: 'Agents', wideOnly: true, cell: ({ name }) => agents && <Short text={namesOf(usersOf(name))} /> },
  ]
  const actions = (tool: HttpToolRowFragment) => {
    const { id, name } = tool
    const editing = { thing: tool, reload: query.reload }
    return (
      <>
        <DialogButton
          name={`edit-${id}`}
          icon="edit"
          label={`Edit ${name}`}
          dialog={(close) => <EditTool editing={editing} onClose={close} />}
        />
        <RotateButton id={id} name={name} secret={toolSecret}>
          For a day, calls are signed with both the old secret and the new one. Give your backend the new one by then.
        </RotateButton>
        <DeleteButton id={id} what="tool" name={name} onConfirm={() => mutate(DeleteHttpToolDocument, { id })}>
          Its secret goes with it.
          <Losses lead="These agents lose it:" names={usersOf(name).map((agent) => agent.name)} />
        </DeleteButton>
      </>
    )
  }
  return (
    <Table
      label="HTTP tools"
      list={{ ...query, data: query.data?.httpTools }}
      columns={columns}
      actions={actions}
      empty={
        <Empty icon="plug" title="No HTTP tools yet">
          Add one, and tick it in an agent's settings.
        </Empty>
      }
    />
  )
}

export function ToolsPage() {
  const { isAdmin } = useConsole()
  return (
    <Page
      title="Tools"
      description={
        isAdmin ? 'Each call of an HTTP tool is a signed POST to your backend.' : 'What agents may use for you.'
      }
      actions={isAdmin && <CreateButton dialog={(close) => <NewTool onClose={close} />}>New HTTP tool</CreateButton>}
    >
      {isAdmin && <HttpTools />}
      <Connections />
    </Page>
  )
}
