import { rememberedChoice } from '../data/store.js'
import { useAll } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import type { Choices } from '../ui/field.js'
import { AgentChoicesDocument } from './agents.generated.js'

/** The one that a new chat opens with. */
export const chosenAgent = rememberedChoice('agent')

/** Every agent that the viewer may choose. */
export const useAgents = () =>
  useAll(AgentChoicesDocument, { workspaceId: useConsole().workspace.id }, (data) => data.agents, ['AGENT'])

/** An agent that a thing still names keeps its box, or the form would say something else than is stored. */
export const withDeleted = (agents: Choices, named: string[]): Choices => [
  ...agents,
  ...named.filter((id) => !agents.some((agent) => agent.id === id)).map((id) => ({ id, name: 'A deleted agent' })),
]
