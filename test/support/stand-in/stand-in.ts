import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { AnthropicReply } from './anthropic-reply.ts'
import { faultIn } from './anthropic-rules.ts'

export const apiKey = 'sk-ant-stand-in-key'

/** One model's replies, in order. A reply is a text, or a function that is given the writer and the request. */
class Script {
  /** The bodies that it was sent. */
  requests = []
  /** The reply once the list has run out. */
  fallback = 'ok'
  /** Requests of more tokens than this are refused as too long. */
  window = Number.POSITIVE_INFINITY

  constructor(
    readonly name,
    readonly replies,
  ) {}

  /** The value for an agent's or a session's `model`. */
  get id() {
    return `anthropic/${this.name}`
  }

  add(...replies) {
    this.replies.push(...replies)
  }
}

/** A strict local stand-in for the Anthropic API. Each script is a model of its own, so tests can share it. */
export async function startStandIn() {
  const scripts = new Map()
  const seals = new Map()
  /** Why it refused requests as invalid. A test that leaves any here fails. */
  const faults = []

  async function respond(incoming, response) {
    const request = await json(incoming)
    const reply = new AnthropicReply(request, response, seals)
    const script = scripts.get(request.model)
    const key = incoming.headers['x-api-key'] ?? incoming.headers.authorization?.replace('Bearer ', '')
    if (key !== apiKey) return reply.refuse(401, `invalid key ${key}`)
    if (incoming.url !== '/v1/messages' || !script) return reply.refuse(404, `model: ${request.model}`)
    script.requests.push(request)
    const fault = faultIn(request, seals)
    if (fault) {
      faults.push(fault)
      return reply.refuse(400, fault)
    }
    const tokens = Math.ceil(JSON.stringify([request.system, request.tools, request.messages]).length / 4)
    if (tokens > script.window)
      return reply.refuse(400, `prompt is too long: ${tokens} tokens > ${script.window} maximum`)
    const next = script.replies.shift() ?? script.fallback
    await (typeof next === 'string' ? reply.text(next) : next(reply, request))
    reply.end()
  }

  const server = createServer((incoming, response) =>
    respond(incoming, response).catch((error) => {
      if (incoming.complete) faults.push(`The script threw: ${error.stack}`)
      response.destroy()
    }),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    env: { ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}` },
    faults,
    script(...replies) {
      const script = new Script(`model-${scripts.size + 1}`, replies)
      scripts.set(script.name, script)
      return script
    },
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}

/** A reply that streams these pieces and then stays silent until the caller hangs up. */
export const stalling =
  (...pieces) =>
  async (reply) => {
    if (pieces.length > 0) reply.text(...pieces)
    await reply.closed
  }

/** A promise that a test opens when it is ready. */
export function gate() {
  let open: (value?) => void
  const opened = new Promise((resolve) => {
    open = resolve
  })
  return { open, opened }
}
