import './members.css'
import { useState } from 'react'
import { useAll } from '../parts/use-all.js'
import { useConsole } from '../shell/context.js'
import { Button } from '../ui/button.js'
import { Page } from '../ui/page.js'
import { Loaded } from '../ui/states.js'
import { useLive } from '../ui/use-live.js'
import { AddMember } from './add-member.js'
import { MemberTable } from './member-table.js'
import { MembersDocument } from './members.generated.js'
import { Tokens } from './tokens.js'

export function MembersPage() {
  const { isAdmin, reloadViewer } = useConsole()
  const members = useAll(MembersDocument, (data) => data.workspace?.members)
  const [adding, setAdding] = useState(false)
  // The viewer's own role may be what changed.
  const reload = () => {
    members.reload()
    reloadViewer()
  }
  useLive(['MEMBER'], reload)
  return (
    <Page
      title="Members"
      description="Who is in this workspace, and the tokens that they act through."
      actions={
        isAdmin && (
          <Button variant="primary" icon="plus" onClick={() => setAdding(true)}>
            Add member
          </Button>
        )
      }
    >
      <Loaded query={members}>
        {(rows) => (
          <>
            <MemberTable members={rows} onChange={reload} />
            <Tokens members={rows} onChange={members.reload} />
          </>
        )}
      </Loaded>
      {adding && <AddMember onAdd={members.reload} onClose={() => setAdding(false)} />}
    </Page>
  )
}
