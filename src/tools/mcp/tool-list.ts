import { setImmediate } from 'node:timers/promises'
import { z } from 'zod'
import { messageOf } from '../../lib/errors.js'
import { lenient } from '../../lib/input.js'
import type { Log } from '../../lib/log.js'
import { firstChars, isBlank } from '../../lib/text.js'
import type { Tool } from '../tool.js'
import { adaptSchema } from './input-schema.js'
import type { Redactor } from './redactor.js'
import type { ListedTool } from './tables.js'
import { toolName } from './tool-names.js'

export interface McpTool extends ListedTool, Pick<Tool, 'faultIn'> {
  /** What its server calls it. */
  ownName: string
  /** As its server gave it, if it marks arguments to be repeated in headers. */
  headerSchema?: unknown
}

const [mostPages, mostTools, mostDescriptionChars] = [50, 200, 4000]

const toolEntry = z.object({
  name: z.string().min(1),
  title: lenient(z.string()),
  description: lenient(z.string()),
  inputSchema: z.unknown().optional(),
  annotations: lenient(z.object({ readOnlyHint: lenient(z.boolean()) })),
  execution: lenient(z.object({ taskSupport: z.string() })),
})

type ReadPage = (params: { cursor?: string }) => Promise<Record<string, unknown>>

/** Of a list without end, it gives the start. */
export async function readToolPages(log: Log, readPage: ReadPage): Promise<unknown[]> {
  let entries: unknown[] = []
  const cursors: string[] = []
  for (;;) {
    const { tools, nextCursor } = await readPage({ cursor: cursors.at(-1) })
    if (!Array.isArray(tools)) throw new Error('Its list of tools was not valid MCP.')
    entries = entries.concat(tools)
    const hasMore = typeof nextCursor === 'string' && nextCursor !== ''
    if (entries.length > mostTools || (hasMore && (cursors.includes(nextCursor) || cursors.length + 1 >= mostPages))) {
      log.warn("An MCP server's list of tools is too long or has no end, and was cut")
      return entries.slice(0, mostTools)
    }
    if (!hasMore) return entries
    cursors.push(nextCursor)
  }
}

async function prepareTool(server: string, entry: z.output<typeof toolEntry>, redactor: Redactor): Promise<McpTool> {
  if (entry.execution?.taskSupport === 'required') throw new Error('It runs only as an MCP task')
  const schema = await adaptSchema(entry.inputSchema ?? {}, redactor).catch((error: unknown) => {
    throw new Error(`Its inputSchema ${messageOf(error)}`)
  })
  const description = [entry.description, entry.title].find((text) => text && !isBlank(text)) ?? entry.name
  return {
    name: toolName(server, redactor.identifier(entry.name)),
    ownName: entry.name,
    headerSchema: JSON.stringify(entry.inputSchema)?.includes('"x-mcp-header"') ? entry.inputSchema : undefined,
    description: firstChars(redactor.text(description), mostDescriptionChars),
    readOnly: entry.annotations?.readOnlyHint === true,
    ...schema,
  }
}

/** The server's tools. One that no provider would take has a `fault`. */
export async function prepareTools(server: string, entries: unknown[], redactor: Redactor, log: Log) {
  const tools = new Map<string, McpTool>()
  const unusable: McpTool[] = []
  for (const entry of entries) {
    const { data } = toolEntry.safeParse(entry)
    try {
      if (!data) throw new Error('It has no name')
      const tool = await prepareTool(server, data, redactor)
      if (tools.has(tool.name)) throw new Error('An earlier tool has its name')
      tools.set(tool.name, tool)
    } catch (error) {
      const shown = (text: string) => firstChars(redactor.text(text), 500)
      const [tool, reason] = [shown(data?.name ?? ''), shown(messageOf(error))]
      log.warn({ tool, reason }, 'An MCP tool was left out')
      const blank = { ownName: tool, description: '', inputSchema: {}, readOnly: false, faultIn: () => reason }
      unusable.push({ ...blank, name: toolName(server, tool), fault: reason })
    }
    // Each schema may hold the event loop for a while.
    await setImmediate()
  }
  return [...tools.values(), ...unusable]
}
