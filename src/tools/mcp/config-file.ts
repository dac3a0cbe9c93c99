import { readFile } from 'node:fs/promises'
import { messageOf, SetupError } from '../../lib/errors.js'
import { isPlainObject } from '../../lib/json.js'
import { type Definition, type Definitions, serverEntry } from './definition.js'
import { launchOf, type Variables } from './launch.js'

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
  const parsed = serverEntry.safeParse(entry)
  if (!parsed.success) {
    throw new Error(
      parsed.error.issues.map(({ path, message }) => `${[place, ...path].join('.')} ${message}.`).join(' '),
    )
  }
  try {
    // Throws what it would throw for every session.
    launchOf(parsed.data, variables, () => '')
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
