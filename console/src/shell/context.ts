import { createContext, useContext } from 'react'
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
