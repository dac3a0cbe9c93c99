import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { imagesFault } from './image-rules.ts'
import { lookUp } from './lookups.ts'
import { protocols } from './protocols.ts'

export const apiKey = 'sk-ant-stand-in-key'
export const providers = ['anthropic', 'openai', 'ollama']

export const asksForSummary = ({ system, instructions, systemInstruction, messages }) =>
  JSON.stringify(system ?? instructions ?? systemInstruction ?? messages?.[0] ?? '').includes(
    'You summarise a conversation',
  )

/** A request's body as it came, in which a large number has all its digits, and its headers. */
export const rawOf = new WeakMap()

/** One model's replies, in order. A reply is a text, or a function that is given the writer and the request. */
class Script {
  /** The bodies that it was sent. */
  requests = []
  /** The reply once the list has run out. */
  fallback = 'ok'
  /** Requests of more tokens than this are refused as too long. Ollama reports it as its context too. */
  window = Number.POSITIVE_INFINITY
  charsPerToken = 4
  /** The reply to a request for a summary, which takes nothing from the list. */
  summary = 'A summary.'
  /** For Ollama: whether the model is in memory, and the `num_ctx` of its Modelfile. */
  loaded = true
  numCtx = undefined
  /** What the provider's list, or Ollama's description, says of it beside its name. */
  listed = {}
  /** The reply to a request that is too long, if not the provider's usual. */
  tooLong = undefined

  constructor(
    readonly name,
    readonly replies,
  ) {}

  /** The value for an agent's or a session's `model`. */
  get id() {
    return this.idFor('anthropic')
  }

  idFor(provider) {
    return `${provider}/${this.name}`
  }

  add(...replies) {
    this.replies.push(...replies)
  }
}

/** A strict local stand-in for all the providers. Each script is a model of its own, so tests can share it. */
export async function startStandIn() {
  const scripts = new Map()
  const seals = new Map()
  /** Why it refused requests as invalid. A test that leaves any here fails. */
  const faults = []
  /** The requests that asked about models, as `provider route`. */
  const lookups = []

  async function respond(incoming, response) {
    const [, provider = 'anthropic', route] = /^(?:\/(openai|responses|ollama|google|bedrock))?([^?]*)/.exec(
      incoming.url,
    )
    // Ollama also serves OpenAI's API, which the first release called.
    const protocol = protocols[provider === 'ollama' && route.startsWith('/v1/') ? 'openai' : provider]
    const [body, { headers }] = [await text(incoming), incoming]
    const [isCall, named] = protocol.route.exec(route) ?? []
    const request = { ...JSON.parse(body || '{}'), ...(named && { model: decodeURIComponent(named) }) }
    rawOf.set(request, { body, headers })
    const reply = new protocol.Writer(request, response, seals, provider)
    const script = scripts.get(request.model)
    const key = headers['x-api-key'] ?? headers['x-goog-api-key'] ?? headers.authorization?.replace('Bearer ', '')
    if (key !== (provider === 'ollama' ? undefined : apiKey)) return reply.refuse(401, `invalid key ${key}`)
    const found = lookUp(provider, route, request, scripts)
    if (found) {
      lookups.push(`${provider} ${route}`)
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(found))
    }
    if (!isCall || !script) return reply.refuse(404, `model: ${request.model}`)
    script.requests.push(request)
    const fault = protocol.faultIn(request, seals) || imagesFault(request, provider)
    if (fault) {
      faults.push(fault)
      return reply.refuse(400, fault)
    }
    const { system, instructions, tools, messages = request.input ?? request.contents } = request
    const tokens = Math.ceil(JSON.stringify([system ?? instructions, tools, messages]).length / script.charsPerToken)
    if (tokens > script.window)
      return script.tooLong ? script.tooLong(reply) : reply.refuseAsTooLong(tokens, script.window)
    const next = asksForSummary(request) ? script.summary : (script.replies.shift() ?? script.fallback)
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
  const url = `http://127.0.0.1:${server.address().port}`
  const env = { ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: url }
  /** For a model whose name matters, as `gpt-…`, `deepseek-…` or `mistral-…` do. */
  function named(name, ...replies) {
    scripts.set(name, new Script(name, replies))
    return scripts.get(name)
  }
  return {
    url,
    env,
    allEnv: { ...env, OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: `${url}/openai/v1`, OLLAMA_HOST: `${url}/ollama` },
    faults,
    lookups,
    named,
    script: (...replies) => named(`model-${scripts.size + 1}`, ...replies),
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
