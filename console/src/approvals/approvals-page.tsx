import { useMutate } from '../data/use-mutate.js'
import { usePaged, useQuery } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { Badge } from '../ui/badge.js'
import { Facts, Source } from '../ui/details.js'
import { Page } from '../ui/page.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty, Loaded, LoadMore } from '../ui/states.js'
import { useSteadyRows } from '../ui/use-steady-rows.js'
import {
  ApprovalCountDocument,
  type ApprovalFragment,
  ApprovalsDocument,
  DecideDocument,
} from './approvals.generated.js'
import { Decision } from './decision.js'

export function WaitingCount() {
  const { data } = useQuery(ApprovalCountDocument, { workspaceId: useConsole().workspace.id }, ['APPROVAL_REQUEST'])
  const count = data?.approvalRequests.totalCount
  return count ? <Badge tone="warning">{count}</Badge> : null
}

function Request({ call, isOpen }: { call: ApprovalFragment; isOpen: boolean }) {
  const { id, toolName, requester, task } = call
  const { mayWrite } = useConsole()
  const mutate = useMutate('APPROVAL_REQUEST')
  const isNamedById = !requester?.endUserId || requester.endUserId === requester.name
  return (
    <article className="card stack" aria-label={`Call of ${toolName}`}>
      <Facts
        of={{
          Tool: <code>{toolName}</code>,
          For: isNamedById ? requester?.name : `${requester.name} (${requester.endUserId})`,
          Agent: call.agent.name,
          Asked: <RelativeTime time={call.createdAt} />,
          Session: task && <a href={`#/chat/${task.session.id}`}>Open it</a>,
        }}
      />
      <Source text={JSON.stringify(call.input, null, 2)} />
      {mayWrite && (
        <div inert={!isOpen}>
          <Decision id={id} onDecide={(approved, reason) => mutate(DecideDocument, { id, approved, reason })} />
        </div>
      )}
      {!isOpen && <p role="status">This call waits no longer.</p>}
    </article>
  )
}

export function ApprovalsPage() {
  const workspaceId = useConsole().workspace.id
  // A change to an agent's policies moves its calls to other approvers.
  const list = usePaged(ApprovalsDocument, { workspaceId }, (data) => data.approvalRequests, [
    'APPROVAL_REQUEST',
    'AGENT',
  ])
  // So that another call does not slide under a pointer that is about to approve.
  const steady = useSteadyRows(list.data)
  return (
    <Page title="Approvals" description="Tool calls that wait for your decision, oldest first.">
      <div className="stack" {...steady.handlers}>
        <Loaded query={{ ...list, data: steady.rows }}>
          {(calls) =>
            calls.length > 0 ? (
              calls.map((call) => (
                <Request key={call.id} call={call} isOpen={Boolean(list.data?.some(({ id }) => id === call.id))} />
              ))
            ) : (
              <Empty icon="inbox" title="Nothing waits for you">
                A call comes here when its agent must ask first.
              </Empty>
            )
          }
        </Loaded>
      </div>
      <LoadMore list={list} />
    </Page>
  )
}
