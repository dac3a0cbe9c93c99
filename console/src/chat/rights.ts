import { createContext, useContext } from 'react'
import { useConsole } from '../shell/context.js'
import type { SessionQuery } from './chat.generated.js'

/** Undefined until it is read. */
export const SessionContext = createContext<SessionQuery['session'] | undefined>(undefined)

/** What the server lets the viewer do in the session that is shown, so that nothing else is offered. */
export function useRights() {
  const { viewer, isAdmin } = useConsole()
  const session = useContext(SessionContext)
  const asked = (taskId?: string) =>
    session?.unfinished.nodes.find(({ id }) => id === taskId)?.requester?.id === viewer.id
  const mayChange = isAdmin || session?.owner?.id === viewer.id
  return {
    maySend: !session?.agent.deletedAt,
    mayChange,
    mayCancel: (taskId: string) => mayChange || asked(taskId),
    mayDecide: isAdmin || asked(session?.currentTask?.id),
  }
}
