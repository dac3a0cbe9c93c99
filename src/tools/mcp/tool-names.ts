import { sha256 } from '../../lib/secrets.js'
import { legalToolName, mcpPrefix } from '../../lib/tool-spec.js'

const [mostChars, hashChars] = [64, 8]

export const prefixOf = (server: string) => `${mcpPrefix}${server}__`

/** Depends on nothing but the two names. One that is not legal as it stands ends in a hash of the original. */
export function toolName(server: string, ownName: string): string {
  const plain = prefixOf(server) + ownName
  if (legalToolName.test(plain)) return plain
  return `${plain.replace(/[^\w-]/g, '_').slice(0, mostChars - hashChars - 1)}_${sha256(ownName).slice(0, hashChars)}`
}

/** Whether any of an agent's patterns could match a name with this prefix. */
export const mayGrant = (patterns: readonly string[], prefix: string) =>
  patterns.some((pattern) => {
    const [head = ''] = pattern.split('*')
    return head.startsWith(prefix) || (head !== pattern && prefix.startsWith(head))
  })
