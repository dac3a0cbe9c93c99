import { Hono } from 'hono'
import type { Caller } from '../../access/caller.js'
import { type ChatAddress, reachChat, stopChat } from '../../chats/chats.js'
import { converse } from '../../chats/converse.js'
import { readTranscript } from '../../chats/transcript.js'
import { Turn } from '../../chats/turn.js'
import { addressOf, agentPath, callerOf, type Request, readBody, streamTurn } from '../chat-requests.js'
import type { ProtocolCore } from '../core.js'
import { cors } from '../cors.js'
import { eventStreamHeaders } from '../event-streams.js'
import { answerJson, type NodeEnv, only, refuseInJson } from '../http.js'
import { RunEvents } from './events.js'
import { readRequest } from './request.js'

const base = `${agentPath}/ag-ui`

/** Serves AG-UI, which CopilotKit and `HttpAgent` speak. */
export function agUiRoutes(core: ProtocolCore) {
  /** A run with no message of the user's gets the thread's own, and joins the answer that is under way. */
  async function catchUp(c: Request, caller: Caller, address: ChatAddress, events: RunEvents) {
    const chat = await reachChat(core.db, caller.actor, address)
    const meter = caller.openMeter()
    try {
      const turns = chat ? await readTranscript(core, meter.db, caller.actor, chat.sessionId) : []
      const taskId = turns.find((turn) => turn.taskId)?.taskId
      events.fromTranscript(turns.map((turn) => (turn.taskId ? { ...turn, happenings: [] } : turn)))
      if (!taskId) return new Response(events.idle(), { headers: eventStreamHeaders })
      return streamTurn(core, c, await Turn.open(core, caller, taskId), events)
    } finally {
      meter.releaseOnceSent(c.env.incoming.socket)
    }
  }

  return new Hono<NodeEnv>()
    .use(`${base}/*`, cors(core.origins, 'POST'))
    .all(base, only('POST'), async (c) => {
      const caller = await callerOf(core, c)
      const { request, run, shown, knownCallIds } = readRequest(c.req.param('agentId'), await readBody(core, c))
      const events = new RunEvents(run)
      if (!request.history.some(({ role }) => role === 'user')) return catchUp(c, caller, request, events)
      const turn = await Turn.open(core, caller, await converse(core, caller.actor, request), { knownCallIds })
      return streamTurn(core, c, turn, events.from(shown))
    })
    .all(`${base}/:chatId/stop`, only('POST'), async (c) =>
      answerJson(200, { stopped: await stopChat(core, (await callerOf(core, c)).actor, addressOf(c)) }),
    )
    .onError(refuseInJson)
}
