import { createContext, useContext } from 'react'
import { useConsole } from '../shell/context.js'
import type { SessionQuery } from './chat.generated.js'

/** Undefined until it is read. */
export const SessionContext = createContext<SessionQuery['session'] | undefined>(undefined)

/** What the server lets the viewer do in the session that is shown, so that nothing else is offered. */
export function useRights() {
  const { viewer, mayWrite, mayAdminister } = useConsole()
  const session = useContext(SessionContext)
  const asked = (taskId?: string) =>
    mayWrite && session?.unfinished.nodes.find(({ id }) => id === taskId)?.requester?.id === viewer.id
  const mayChange = mayAdminister || (mayWrite && session?.owner?.id === viewer.id)
  return {
    maySend: mayWrite && !session?.agent.deletedAt,
    mayChange,
    mayCancel: (taskId: string) => mayChange || asked(taskId),
    mayDecide: mayAdminister || asked(session?.currentTask?.id),
  }
}
