import { permissionModes } from '../lib/claude-permissions.js'
import type { Gate } from './gates.js'
import type { AgentSettings, RuntimeConfig } from './tables.js'

/** The settings that a task runs under. */
export interface TaskSettings extends Omit<AgentSettings, 'tools' | 'knowledgePrefixes' | keyof Gate> {
  /** Lists of patterns. A tool is granted if each list has one that matches it. */
  grants: string[][]
  gates: Gate[]
  /** A document's key must start with a prefix of each list. */
  knowledgePrefixes: string[][]
}

function narrowSearch(own: RuntimeConfig['webSearch'], later: RuntimeConfig['webSearch']): RuntimeConfig['webSearch'] {
  if (!own || !later) return undefined
  if (own === true || later === true) return own === true ? later : own
  const allowedDomains = (own.allowedDomains ?? later.allowedDomains)?.filter(
    (one) => later.allowedDomains?.includes(one) ?? true,
  )
  return allowedDomains?.length === 0 ? undefined : { ...own, ...later, ...(allowedDomains && { allowedDomains }) }
}

/** A permission that is not set is left to the daemon, so whatever the other version sets is narrower. */
function narrowPermissions(own: RuntimeConfig, later: RuntimeConfig): RuntimeConfig {
  const permissionMode = permissionModes.find((mode) => mode === own.permissionMode || mode === later.permissionMode)
  const allowedTools = (own.allowedTools ?? later.allowedTools)?.filter(
    (rule) => later.allowedTools?.includes(rule) ?? true,
  )
  return {
    ...own,
    webSearch: narrowSearch(own.webSearch, later.webSearch),
    ...(permissionMode && { permissionMode }),
    ...(allowedTools && { allowedTools }),
  }
}

/** A task keeps its own version, but for what the published one withholds, gates or narrows. It never gains. */
export function narrow(own: AgentSettings, published: Omit<AgentSettings, 'instructions' | 'model'>): TaskSettings {
  const caps = [own.maxCostUsd, published.maxCostUsd].filter((cap) => cap !== null)
  return {
    instructions: own.instructions,
    model: own.model,
    fallbackModels: own.fallbackModels,
    runtimeConfig: narrowPermissions(own.runtimeConfig, published.runtimeConfig),
    grants: [own.tools, published.tools],
    gates: [own, published].map(({ writePolicy, toolPolicies }) => ({ writePolicy, toolPolicies })),
    knowledgePrefixes: [own, published].flatMap(({ knowledgePrefixes }) =>
      knowledgePrefixes ? [knowledgePrefixes] : [],
    ),
    maxIterations: Math.min(own.maxIterations, published.maxIterations),
    maxCostUsd: caps.length > 0 ? Math.min(...caps) : null,
    timeoutSeconds: Math.min(own.timeoutSeconds, published.timeoutSeconds),
    inputTimeoutSeconds: Math.min(own.inputTimeoutSeconds, published.inputTimeoutSeconds),
  }
}
