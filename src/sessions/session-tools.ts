import { setImmediate } from 'node:timers/promises'
import { sql } from 'kysely'
import { z } from 'zod'
import { badInput, messageOf } from '../lib/errors.js'
import { filledText, jsonObject } from '../lib/input.js'
import { compileInputSchema, legalToolName, mcpPrefix } from '../lib/tool-spec.js'
import type { Vault } from '../lib/vault.js'
import type { SessionCore } from './core.js'
import type { Session } from './tables.js'

// What a session brings to its tools: its client's own tools, and the values for the operator's MCP config.

const namedOnce = (list: { name: string }[]) => new Set(list.map(({ name }) => name)).size === list.length

const clientTool = z.object({
  name: z.string().regex(legalToolName, 'must be 1 to 64 letters, digits, _ or -'),
  description: filledText,
  inputSchema: jsonObject,
})

const variable = z.object({
  name: z.string().regex(/^[a-z_]\w{0,127}$/i, 'must be up to 128 letters, digits or _, and not start with a digit'),
  value: z.string(),
})

export const clientTools = z.array(clientTool).refine(namedOnce, 'holds a name twice')
export const mcpEnv = z.array(variable).refine(namedOnce, 'holds a name twice')

export interface ToolFields {
  clientTools?: z.output<typeof clientTools> | null
  mcpEnv?: z.output<typeof mcpEnv> | null
}

/** Compiling is slow, and cannot be done in a transaction, so `checkAccess` is called before there is any to do. */
export async function checkToolFields(
  { db, limits, ownToolNames }: SessionCore,
  fields: ToolFields,
  checkAccess: () => Promise<{ workspaceId: string }>,
): Promise<void> {
  const tools = fields.clientTools ?? []
  limits.clientTools.check(tools.length, 'The number of clientTools')
  limits.jsonBytes.checkBytes(JSON.stringify(tools), 'clientTools')
  limits.jsonBytes.checkBytes(JSON.stringify(fields.mcpEnv), 'mcpEnv')
  if (tools.length === 0) return
  const { workspaceId } = await checkAccess()
  const httpTools = await db.all(sql<{ name: string }>`select name from http_tools where workspace_id = ${workspaceId}`)
  for (const [index, { name, inputSchema }] of tools.entries()) {
    if (name.startsWith(mcpPrefix) || ownToolNames.has(name) || httpTools.some((tool) => tool.name === name)) {
      throw badInput(`clientTools[${index}].name`, "is taken by one of the server's tools")
    }
    await compileInputSchema(inputSchema).catch((error: unknown) => {
      throw badInput(`clientTools[${index}].inputSchema`, messageOf(error))
    })
    // Each schema may hold the event loop for a while.
    await setImmediate()
  }
}

/** The columns for the fields that were given. */
export function toolColumns(vault: Vault, sessionId: string, { clientTools, mcpEnv }: ToolFields): Partial<Session> {
  const values = Object.fromEntries((mcpEnv ?? []).map(({ name, value }) => [name, value]))
  return {
    ...(clientTools !== undefined && { clientTools: clientTools?.length ? clientTools : null }),
    ...(mcpEnv !== undefined && {
      mcpEnvNames: Object.keys(values),
      sealedMcpEnv: mcpEnv?.length ? vault.seal(JSON.stringify(values), sessionId) : null,
    }),
  }
}

export const openMcpEnv = (vault: Vault, sessionId: string, sealed: string | null): ReadonlyMap<string, string> =>
  new Map(sealed ? Object.entries(JSON.parse(vault.open(sealed, sessionId))) : [])
