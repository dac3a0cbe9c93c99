import { actorOfToken } from '../access/authenticate.js'
import { install, lockInstallation, replaceOperatorToken } from '../access/installation.js'
import { insertAgent } from '../catalog/agents.js'
import type { CatalogCore } from '../catalog/core.js'
import { sha256 } from '../lib/secrets.js'

const starterAgent = {
  name: 'Assistant',
  description: 'A general assistant to start with.',
  instructions: 'You are a helpful assistant. Answer clearly and briefly, and use your tools where they help.',
  tools: ['*'],
}

export interface OperatorToken {
  /** The token that this node was given or has kept, if any. */
  known: string | undefined
  /** Whether this node's token replaces another that the database holds. */
  prevails: boolean
  /** Makes a token and keeps it where the operator can find it. */
  generate(): string
}

/**
 * On the first start, creates the operator, a workspace and a starter agent. Gives the operator's token, unless
 * another node made it and this one does not know it.
 */
export function setUp(core: CatalogCore, secret: string, token: OperatorToken): Promise<string | undefined> {
  return core.db.transaction(async (tx) => {
    const installation = await lockInstallation(tx, secret)
    if (token.known && installation?.operatorTokenHash === sha256(token.known)) return token.known
    if (installation && !token.prevails) return undefined
    const operatorToken = token.known ?? token.generate()
    if (installation) {
      replaceOperatorToken(tx, installation, operatorToken)
    } else {
      const operator = await actorOfToken(tx, install(tx, secret, operatorToken))
      await insertAgent(tx, core, operator, starterAgent)
    }
    return operatorToken
  }, 'upkeep')
}
