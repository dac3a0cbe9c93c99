import { useAll } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { CreateButton } from '../ui/dialog.js'
import { Page } from '../ui/page.js'
import { AddMember } from './add-member.js'
import { MemberTable } from './member-table.js'
import { MembersDocument } from './members.generated.js'
import { Tokens } from './tokens.js'

export function MembersPage() {
  const { workspace, isAdmin } = useConsole()
  const members = useAll(MembersDocument, { workspaceId: workspace.id }, (data) => data.workspace?.members, [
    'MEMBER',
    'TOKEN',
    'TIME',
  ])
  return (
    <Page
      title="Members"
      description="Who is in this workspace, and the tokens that they act through."
      actions={isAdmin && <CreateButton dialog={(close) => <AddMember onClose={close} />}>Add member</CreateButton>}
    >
      <MemberTable members={members} />
      {members.data && <Tokens members={members.data} />}
    </Page>
  )
}
