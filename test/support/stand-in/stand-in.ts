import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { AnthropicReply } from './anthropic-reply.ts'
import { faultIn } from './anthropic-rules.ts'
import { imagesFault } from './image-rules.ts'
import { lookUp } from './lookups.ts'
import { OpenAiReply } from './openai-reply.ts'
import { chatFaultIn } from './openai-rules.ts'

export const apiKey = 'sk-ant-stand-in-key'
export const providers = ['anthropic', 'openai', 'ollama']

export const asksForSummary = ({ system, messages }) =>
  JSON.stringify(system ?? messages[0]).includes('You summarise a conversation')

/** One model's replies, in order. A reply is a text, or a function that is given the writer and the request. */
class Script {
  /** The bodies that it was sent. */
  requests = []
  /** The reply once the list has run out. */
  fallback = 'ok'
  /** Requests of more tokens than this are refused as too long. Ollama reports it as its context instead. */
  window = Number.POSITIVE_INFINITY
  charsPerToken = 4
  /** The reply to a request for a summary, which takes nothing from the list. */
  summary = 'A summary.'
  /** For Ollama: whether the model is in memory, and the `num_ctx` of its Modelfile. */
  loaded = true
  numCtx = undefined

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
    const [, provider = 'anthropic', route] = /^(?:\/(openai|ollama))?([^?]*)/.exec(incoming.url)
    const isAnthropic = provider === 'anthropic'
    const request = incoming.method === 'POST' ? await json(incoming) : {}
    const reply = isAnthropic
      ? new AnthropicReply(request, response, seals)
      : new OpenAiReply(request, response, provider)
    const script = scripts.get(request.model)
    const key = incoming.headers['x-api-key'] ?? incoming.headers.authorization?.replace('Bearer ', '')
    if (key !== (provider === 'ollama' ? undefined : apiKey)) return reply.refuse(401, `invalid key ${key}`)
    const found = lookUp(provider, route, request, scripts)
    if (found) {
      lookups.push(`${provider} ${route}`)
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(found))
    }
    if (route !== (isAnthropic ? '/v1/messages' : '/v1/chat/completions') || !script)
      return reply.refuse(404, `model: ${request.model}`)
    script.requests.push(request)
    const fault =
      (isAnthropic ? faultIn(request, seals) : chatFaultIn(request, provider)) || imagesFault(request, provider)
    if (fault) {
      faults.push(fault)
      return reply.refuse(400, fault)
    }
    const tokens = Math.ceil(
      JSON.stringify([request.system, request.tools, request.messages]).length / script.charsPerToken,
    )
    if (tokens > script.window) {
      if (provider !== 'ollama') return reply.refuseAsTooLong(tokens, script.window)
      faults.push(`Ollama would silently cut ${tokens} tokens to ${script.window}`)
    }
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
