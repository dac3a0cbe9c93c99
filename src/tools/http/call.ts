import { sql } from 'kysely'
import { LRUCache } from 'lru-cache'
import { sealedSigningSecrets } from '../../access/signing-secrets.js'
import { stringifyMarked } from '../../lib/exact-json.js'
import type { JsonObject } from '../../lib/json.js'
import type { Log } from '../../lib/log.js'
import { askedWaitSeconds } from '../../lib/outbound/outbound.js'
import { signedHeaders } from '../../lib/outbound/signature.js'
import { Room } from '../../lib/room.js'
import { checkOfStoredSchema } from '../../lib/tool-spec.js'
import { backoffMs, pause } from '../../lib/wait.js'
import { markedArgumentsOf } from '../../models/provider.js'
import type { SessionCore } from '../../sessions/core.js'
import type { Assignment } from '../../sessions/runs/open-run.js'
import { callbackUrlOf } from '../../sessions/tasks/callbacks.js'
import { type ServerTool, type ToolContext, type ToolOutput, userOf } from '../tool.js'
import { unwrap } from '../wrapped-content.js'
import { httpToolsOf } from './http-tools.js'
import { failureOf, isRedirect, outputOf, reasonOf } from './outcome.js'
import type { HttpTool } from './tables.js'

type Endpoint = HttpTool & { sealedSecrets: string[] }

/** The waits between them come to about 7 s, which outlasts a backend's restart. */
const mostTries = 5
const mostTimeouts = 2
const longestAskedWaitMs = 30_000
const roomWaitMs = 5000

const asLikePattern = (pattern: string) => pattern.replaceAll('_', '\\_').replaceAll('*', '%')

/** A node's calls of HTTP tools. */
export class HttpCalls {
  /** For each workspace and origin. A call holds a worker, so a backend that hangs may hold only so many. */
  private readonly rooms = new LRUCache<string, Room>({ max: 10_000 })

  constructor(private readonly core: SessionCore & { log: Log }) {}

  async toolsFor({ task, agent, hasHttpTools }: Assignment): Promise<ServerTool[]> {
    if (!hasHttpTools) return []
    const granted = httpToolsOf(task.workspaceId)
      .select(sealedSigningSecrets.as('sealedSecrets'))
      .where(sql<boolean>`name like any(${(agent.grants[0] ?? []).map(asLikePattern)}::text[])`)
    const tools: ServerTool[] = []
    for (const endpoint of await this.core.db.all(granted)) {
      const { name, description, inputSchema, readOnly, idempotent } = endpoint
      const faultIn = await checkOfStoredSchema(inputSchema)
      const run: ServerTool['run'] = (input, context) => this.inTurn(endpoint, input, context)
      tools.push({ name, description, inputSchema, readOnly, idempotent, callsBack: true, faultIn, run })
    }
    return tools
  }

  private async inTurn(tool: Endpoint, input: JsonObject, context: ToolContext): Promise<ToolOutput> {
    const limit = this.core.limits.httpToolCalls
    const key = `${tool.workspaceId} ${new URL(tool.url).origin}`
    const room = this.rooms.get(key) ?? new Room(limit.value)
    this.rooms.set(key, room)
    const leave = await room.enter(AbortSignal.any([context.signal, AbortSignal.timeout(roomWaitMs)])).catch(() => {
      const { message } = limit.refusal('The number of calls that it has yet to answer')
      throw failureOf(message, { readOnly: tool.readOnly, mayHaveRun: context.startedBefore })
    })
    return this.call(tool, input, context).finally(leave)
  }

  private async call(tool: Endpoint, input: JsonObject, context: ToolContext): Promise<ToolOutput> {
    const { outbound, vault, limits, log } = this.core
    const { toolUseId, signal } = context
    const { readOnly, timeoutSeconds } = tool
    const mayRepeat = readOnly || tool.idempotent
    const secrets = tool.sealedSecrets.map((sealed) => vault.open(sealed, tool.id))
    const body = this.bodyOf(tool, input, context)
    const request = { method: 'POST', body, timeoutSeconds, mostBytes: limits.toolOutputBytes.value, signal }
    let mayHaveRun = context.startedBefore
    for (let tries = 1, timeouts = 0; ; tries++) {
      const headers = { ...signedHeaders(secrets, toolUseId, body), 'idempotency-key': toolUseId, ...context.trace }
      const answer = await outbound.send(new URL(tool.url), { ...request, headers, newConnection: !mayRepeat })
      signal.throwIfAborted()
      const output = outputOf(answer, limits.toolOutputBytes, mayHaveRun && !readOnly)
      if (output !== undefined)
        return typeof output === 'object' && 'bytes' in output ? unwrap(context, output) : output

      const reason = reasonOf(answer)
      log.warn({ tool: tool.name, toolUseId, reason }, "An HTTP tool's endpoint failed")
      mayHaveRun ||= answer.status !== null || answer.connected
      if (answer.cause === 'timedOut') timeouts++
      const askedMs = askedWaitSeconds(answer) * 1000
      const mayPass = answer.cause !== 'guard' && !isRedirect(answer) && askedMs <= longestAskedWaitMs
      if (!mayRepeat || !mayPass || tries === mostTries || timeouts === mostTimeouts)
        throw failureOf(reason, { readOnly, mayHaveRun })
      await pause(Math.max(askedMs, backoffMs(tries - 1, 500, 4000)), signal)
    }
  }

  private bodyOf({ name: tool }: Endpoint, input: JsonObject, context: ToolContext): string {
    const { toolUseId, inputJson } = context
    const { workspaceId, agentId, sessionId, id: taskId } = context.assignment.task
    const where = { workspaceId, agentId, sessionId, taskId }
    const exact = markedArgumentsOf({ input, inputJson })
    const callbackUrl = callbackUrlOf(this.core, toolUseId)
    return stringifyMarked({ toolUseId, tool, input: exact, ...where, user: userOf(context), callbackUrl })
  }
}
