import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { messageOf, SetupError } from '../../lib/errors.js'
import { isPlainObject } from '../../lib/json.js'
import { checkPlaces, type Variables } from './launch.js'

const text = z.string('must be a string')
const scalar = z.union([z.string(), z.number(), z.boolean()], 'must be a string').transform(String)
const valuesBy = (name: RegExp) =>
  z
    .record(z.string().regex(name), scalar, {
      error: ({ code }) => (code === 'invalid_key' ? 'is not a legal name' : 'must be an object'),
    })
    .default({})

const milliseconds = 'must be a number of milliseconds from 1000 to 86400000'
const common = {
  workspaces: z
    .union([z.literal('*').transform((all) => [all]), z.array(z.string())], 'must be a list of ids, or "*"')
    .optional(),
  timeout: z.number(milliseconds).min(1000, milliseconds).max(86_400_000, milliseconds).optional(),
}

const stdioServer = z.object({
  type: z.literal('stdio'),
  command: text.min(1, 'must not be empty'),
  args: z.array(scalar, 'must be a list').default([]),
  cwd: text.optional(),
  env: valuesBy(/^[^=\0]+$/),
  ...common,
})
const httpServer = z.object({
  type: z.literal(['http', 'sse']),
  url: text,
  headers: valuesBy(/^[\w!#$%&'*+.^`|~-]+$/),
  ...common,
})

function withType(entry: unknown): unknown {
  if (!isPlainObject(entry)) return entry
  const type = entry.type ?? ('url' in entry ? 'http' : 'stdio')
  return { ...entry, type: type === 'streamable-http' ? 'http' : type }
}

const server = z.preprocess(
  withType,
  z.discriminatedUnion('type', [stdioServer, httpServer], {
    error: ({ input }) => (isPlainObject(input) ? 'must be stdio, http or sse' : 'must be an object'),
  }),
)

/** One server as the file has it, with its `${…}` places unfilled. */
export type Definition = z.output<typeof server>
export type Definitions = Record<string, Definition>

/** With no doubled or final underscore, `mcp__SERVER__*` can match the tools of no other server. */
const serverName = /^(?!.*__)[\w-]{0,39}[a-z\d-]$/i

function parseJson(source: string): unknown {
  try {
    return JSON.parse(source)
  } catch (error) {
    // The parser's own message may quote a secret.
    const position = /at position (\d+)/.exec(messageOf(error))?.[1]
    const line = position ? ` (line ${source.slice(0, Number(position)).split('\n').length})` : ''
    throw new Error(`It is not JSON in UTF-8, without comments or trailing commas${line}.`)
  }
}

function parseServer(name: string, entry: unknown, variables: Variables): Definition {
  const place = `mcpServers.${name}`
  if (!serverName.test(name)) {
    throw new Error(`The name of ${place} must be 1 to 40 letters, digits, - or single _, and not end in _.`)
  }
  const parsed = server.safeParse(entry)
  if (!parsed.success) {
    throw new Error(
      parsed.error.issues.map(({ path, message }) => `${[place, ...path].join('.')} ${message}.`).join(' '),
    )
  }
  try {
    checkPlaces(parsed.data, variables)
  } catch (error) {
    throw new Error(`${place}.${messageOf(error)}`)
  }
  return parsed.data
}

/** Reads a file in the `.mcp.json` format. Its SetupError names the place of the fault, and quotes no value. */
export async function readConfigFile(path: string, variables: Variables): Promise<Definitions> {
  try {
    const file = parseJson(new TextDecoder().decode(await readFile(path)))
    if (!isPlainObject(file) || !isPlainObject(file.mcpServers)) throw new Error('It must hold an object "mcpServers".')
    return Object.fromEntries(
      Object.entries(file.mcpServers)
        .filter(([, entry]) => !(isPlainObject(entry) && entry.disabled === true))
        .map(([name, entry]) => [name, parseServer(name, entry, variables)]),
    )
  } catch (error) {
    throw new SetupError(`RUNWIRE_MCP_CONFIG (${path}): ${messageOf(error)}`)
  }
}
