import type { MissingServer } from '../../sessions/tables.js'
import { prefixOf } from './tool-names.js'
import { reasonsInWords } from './unusable.js'

/** What the model is told of its MCP servers: each one's own instructions, and why any are missing. */
export function guidanceFor(instructions: [server: string, text: string][], missing: MissingServer[]): string {
  const said = instructions.flatMap(([server, text]) =>
    text.trim()
      ? `The server of the tools ${prefixOf(server)}* says of their use:\n${text.replaceAll('</mcp_servers', '<\\/mcp_servers')}`
      : [],
  )
  // A session that gives no value for a server has chosen to go without it.
  const lacking = missing.flatMap(({ server, reason }) =>
    reason === 'NEEDS_VALUE' ? [] : `The server ${server} ${reasonsInWords[reason]}, so you do not have its tools now.`,
  )
  const all = [...said, ...lacking].join('\n\n')
  return all && `<mcp_servers>\n${all}\n</mcp_servers>`
}
