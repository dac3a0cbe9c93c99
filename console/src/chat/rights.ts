import { createContext, useContext } from 'react'
import { useConsole } from '../shell/context.js'
import type { SessionQuery } from './chat.generated.js'

type Someone = { id: string } | null | undefined

/** Undefined until it is read. */
export const SessionContext = createContext<SessionQuery['session'] | undefined>(undefined)

/** Gives whether the viewer may cancel a task, while it is unfinished. */
export function useMayCancel() {
  const { viewer, mayWrite, isAdmin } = useConsole()
  return ({ requester, session }: { requester: Someone; session: { owner: Someone } }) =>
    mayWrite && (isAdmin || [requester?.id, session.owner?.id].includes(viewer.id))
}

/** What the server lets the viewer do in the session that is shown, so that nothing else is offered. */
export function useRights() {
  const { viewer, mayWrite, mayAdminister } = useConsole()
  const session = useContext(SessionContext)
  const mayCancel = useMayCancel()
  const owner = session?.owner
  const requesterOf = (taskId?: string) => session?.unfinished.nodes.find(({ id }) => id === taskId)?.requester
  const isViewer = (someone: Someone) => mayWrite && someone?.id === viewer.id
  const isOfEval = session?.first.nodes[0]?.source === 'EVAL'
  return {
    isOfEval,
    maySend: mayWrite && !session?.agent.deletedAt && !isOfEval,
    maySteer: (taskId: string) => session?.agent.runtimeMode === 'CLOUD' && isViewer(requesterOf(taskId)),
    mayChange: mayAdminister || isViewer(owner),
    mayCancel: (taskId: string) => mayCancel({ requester: requesterOf(taskId), session: { owner } }),
  }
}
