import { rememberedChoice } from '../data/store.js'
import { useAll } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { AgentChoicesDocument } from './agents.generated.js'

/** The one that a new chat opens with. */
export const chosenAgent = rememberedChoice('agent')

/** Every agent that the viewer may choose. */
export const useAgents = () =>
  useAll(AgentChoicesDocument, { workspaceId: useConsole().workspace.id }, (data) => data.agents, ['AGENT'])
