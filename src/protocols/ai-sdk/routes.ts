import { Hono } from 'hono'
import type { Caller } from '../../access/caller.js'
import { reachChat, stopChat } from '../../chats/chats.js'
import { converse } from '../../chats/converse.js'
import { readTranscript } from '../../chats/transcript.js'
import { Turn } from '../../chats/turn.js'
import { addressOf, agentPath, callerOf, type Request, readBody, streamTurn } from '../chat-requests.js'
import type { ProtocolCore } from '../core.js'
import { cors } from '../cors.js'
import { answerJson, type NodeEnv, only, refuseInJson } from '../http.js'
import { type StreamOptions, UiMessageStream } from './chunks.js'
import { uiMessagesOf } from './history.js'
import { readRequest } from './request.js'

const base = `${agentPath}/ai-sdk`

const isVersion6 = ({ req }: Request) => req.header('runwire-ai-sdk') === '6'

/** Serves the AI SDK's UI message stream, which `useChat` reads. */
export function aiSdkRoutes(core: ProtocolCore) {
  async function stream(c: Request, caller: Caller, taskId: string, known: Omit<StreamOptions, 'canReset'> = {}) {
    const turn = await Turn.open(core, caller, taskId, known)
    c.env.outgoing.setHeader('x-vercel-ai-ui-message-stream', 'v1')
    return streamTurn(core, c, turn, new UiMessageStream(turn.task, { ...known, canReset: !isVersion6(c) }))
  }

  return new Hono<NodeEnv>()
    .use(`${base}/*`, cors(core.origins, 'GET, POST'))
    .all(base, only('POST'), async (c) => {
      const caller = await callerOf(core, c)
      const { request, ...known } = readRequest(c.req.param('agentId'), await readBody(core, c))
      return stream(c, caller, await converse(core, caller.actor, request), known)
    })
    .all(`${base}/:chatId/stream`, only('GET'), async (c) => {
      const caller = await callerOf(core, c)
      const [taskId] = (await reachChat(core.db, caller.actor, addressOf(c)))?.unfinishedIds ?? []
      return taskId
        ? stream(c, caller, taskId)
        : new Response(null, { status: 204, headers: { 'cache-control': 'no-store' } })
    })
    .all(`${base}/:chatId/messages`, only('GET'), async (c) => {
      const caller = await callerOf(core, c)
      const chat = await reachChat(core.db, caller.actor, addressOf(c))
      const meter = caller.openMeter()
      try {
        const turns = chat ? await readTranscript(core, meter.db, caller.actor, chat.sessionId) : []
        // Version 6 adds a resumed answer to what it shows, where later ones replace that.
        const shown = turns.map((turn) => (turn.taskId && isVersion6(c) ? { ...turn, happenings: [] } : turn))
        return answerJson(200, shown.flatMap(uiMessagesOf))
      } finally {
        meter.releaseOnceSent(c.env.incoming.socket)
      }
    })
    .all(`${base}/:chatId/stop`, only('POST'), async (c) =>
      answerJson(200, { stopped: await stopChat(core, (await callerOf(core, c)).actor, addressOf(c)) }),
    )
    .onError(refuseInJson)
}
