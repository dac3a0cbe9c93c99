import { createContext, useContext, useEffect } from 'react'
import type { Client } from 'runwire/client'
import { rememberedChoice } from '../data/store.js'
import type { ViewerQuery } from './shell.generated.js'

interface ConsoleContext extends ViewerQuery {
  client: Client
  /** The chosen one. Pages are mounted afresh when it changes. */
  workspace: ViewerQuery['workspaces'][number]
  isAdmin: boolean
  /** False with a read-only token. */
  mayWrite: boolean
  mayAdminister: boolean
}

export const Context = createContext<ConsoleContext | null>(null)

export const useConsole = () => useContext(Context) as ConsoleContext

export const chosenWorkspace = rememberedChoice('workspace')

/** For a page about one thing: a link to that of another workspace takes the console there. */
export function useWorkspaceOf(owning: { id: string } | null | undefined): void {
  const { workspace, workspaces } = useConsole()
  const other = workspaces.find(({ id }) => id === owning?.id && id !== workspace.id)?.id
  useEffect(() => {
    if (other) chosenWorkspace.set(other)
  }, [other])
}
