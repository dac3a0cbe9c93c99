import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { Hono } from 'hono'
import { z } from 'zod'
import { readOfferedAgents } from '../../catalog/offered-agents.js'
import { found, RunwireError } from '../../lib/errors.js'
import { reachAgent } from '../../sessions/sessions.js'
import { agentPath, callerOf, type Request, readBody } from '../chat-requests.js'
import type { ProtocolCore } from '../core.js'
import { cors } from '../cors.js'
import { answerJson, type NodeEnv, only, refuseInJson } from '../http.js'
import { cardOf, protocolVersion } from './card.js'
import { methods } from './methods.js'
import { A2aError, failure, isRpcError, type RpcId, success } from './rpc.js'

const base = `${agentPath}/a2a`
/** A client that is given the address with no slash at its end looks for the card one level up. */
const cardPaths = [base, agentPath].map((path) => `${path}/.well-known/agent-card.json`)

const envelope = z.object({
  jsonrpc: z.literal('2.0'),
  id: z.union([z.string(), z.number()]).nullable().default(null),
  method: z.string(),
  params: z.unknown().optional(),
})

function methodOf({ req }: Request, name: string) {
  const version = req.header('a2a-version') ?? req.query('A2A-Version')
  // With no header the client speaks 0.3, whose methods have a slash.
  if (version ? !/^1\.0(\.\d+)?$/.test(version) : name.includes('/'))
    throw new A2aError(
      'VERSION_NOT_SUPPORTED',
      `Only A2A ${protocolVersion} is served. Send the header "A2A-Version: ${protocolVersion}".`,
    )
  const method = Object.hasOwn(methods, name) && methods[name]
  if (!method) throw new A2aError('METHOD_NOT_FOUND', 'There is no such method.')
  return method
}

async function serve(core: ProtocolCore, c: Request): Promise<Response> {
  const caller = await callerOf(core, c)
  const [{ id: agentId }, standing] = await reachAgent(core.db, caller.actor, c.req.param('agentId') ?? '')
  const meter = caller.openMeter()
  let id: RpcId = null
  try {
    const { data: request } = envelope.safeParse(await readBody(core, c))
    if (!request) throw new A2aError('INVALID_REQUEST', 'The body must be one JSON-RPC 2.0 request.')
    id = request.id
    const result = await methodOf(
      c,
      request.method,
    )({ core, c, caller, standing, agentId, id, params: request.params, db: meter.db })
    return result === RESPONSE_ALREADY_SENT ? RESPONSE_ALREADY_SENT : answerJson(200, success(id, result))
  } catch (error) {
    if (error instanceof RunwireError && isRpcError(error)) return answerJson(200, failure(id, error))
    throw error
  } finally {
    meter.releaseOnceSent(c.env.incoming.socket)
  }
}

/** Serves A2A 1.0 over JSON-RPC. */
export const a2aRoutes = (core: ProtocolCore) =>
  new Hono<NodeEnv>()
    .on('ALL', cardPaths, cors(core.origins, 'GET'), only('GET'), async (c) => {
      const id = c.req.param('agentId')
      const agents = await readOfferedAgents(core.db, (await callerOf(core, c)).actor, id)
      return answerJson(
        200,
        cardOf(
          found(
            agents.find((agent) => agent.id === id),
            'Agent',
          ),
          core.publicUrl(),
        ),
      )
    })
    .on('ALL', [base, `${base}/`], cors(core.origins, 'POST'), only('POST'), (c) => serve(core, c))
    .onError(refuseInJson)
