import { randomUUID } from 'node:crypto'

const finishes = { end_turn: 'stop', tool_use: 'tool_calls', max_tokens: 'length', refusal: 'content_filter' }

/** Writes one chat completion. It takes the calls, stop reasons and usage of AnthropicReply, so scripts suit both. */
export class OpenAiReply {
  /** Settles when the connection has closed, from either side. */
  closed: Promise<void>
  usage = { input_tokens: 10, output_tokens: 5, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 }
  #calls = 0

  constructor(
    readonly request,
    readonly response,
    readonly provider,
  ) {
    this.closed = new Promise((resolve) => response.once('close', resolve))
  }

  text(...pieces) {
    for (const content of pieces) this.delta({ content })
  }

  thinking(pieces) {
    const field = this.provider === 'ollama' ? 'reasoning' : 'reasoning_content'
    for (const piece of pieces) this.delta({ [field]: piece })
  }

  redactedThinking() {
    this.delta({ reasoning_details: [{ type: 'reasoning.encrypted', data: randomUUID() }] })
  }

  /** A string for `input` is sent as the raw text of the arguments. Ollama sends a call in one piece. */
  call(name, input = {}, id = `call_${randomUUID().slice(0, 18)}`) {
    const json = typeof input === 'string' ? input : JSON.stringify(input)
    const [first, ...rest] = this.provider === 'ollama' ? [json] : ['', json.slice(0, 5), json.slice(5)]
    const index = this.#calls++
    this.delta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: first } }] })
    for (const part of rest) this.delta({ tool_calls: [{ index, function: { arguments: part } }] })
  }

  /** The output runs out in the middle of a call's arguments. */
  cutOffInCall(name, partialJson) {
    this.call(name, partialJson)
    this.end('max_tokens')
  }

  /** One chunk with exactly this delta. */
  delta(delta) {
    this.#send({ choices: [{ index: 0, delta, finish_reason: null }] })
  }

  end(stopReason = this.#calls > 0 ? 'tool_use' : 'end_turn') {
    if (this.response.writableEnded || this.response.destroyed) return
    this.#send({ choices: [{ index: 0, delta: {}, finish_reason: finishes[stopReason] ?? stopReason }] })
    const { input_tokens, output_tokens, cache_read_input_tokens, cache_creation_input_tokens } = this.usage
    const usage = {
      prompt_tokens: input_tokens + cache_read_input_tokens + cache_creation_input_tokens,
      completion_tokens: output_tokens,
      prompt_tokens_details: {
        cached_tokens: cache_read_input_tokens,
        cache_write_tokens: cache_creation_input_tokens,
      },
    }
    if (this.request.stream_options?.include_usage) this.#send({ choices: [], usage })
    this.response.end('data: [DONE]\n\n')
  }

  /** An error inside the 200 stream. */
  failMidStream(type = 'server_error', message = 'Overloaded') {
    this.#send({ error: { type, message } })
    this.response.end()
  }

  /** The body ends cleanly, with no finish reason. */
  endEarly() {
    this.delta({})
    this.response.end()
  }

  dropConnection() {
    this.response.socket.end()
    this.response.destroyed = true
  }

  /** An object for `message` is sent as the whole body. */
  refuse(status, message, headers = {}) {
    const type = status < 500 ? 'invalid_request_error' : 'server_error'
    this.response.writeHead(status, { 'content-type': 'application/json', ...headers })
    this.response.end(JSON.stringify(typeof message === 'string' ? { error: { type, message } } : message))
  }

  refuseAsTooLong(tokens, window) {
    const message = `This model's maximum context length is ${window} tokens. However, your messages resulted in ${tokens} tokens.`
    this.refuse(400, { error: { type: 'invalid_request_error', code: 'context_length_exceeded', message } })
  }

  /** Plays a recorded stream in small pieces. */
  replay(recording: Buffer) {
    this.response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (let start = 0; start < recording.length; start += 97)
      this.response.write(recording.subarray(start, start + 97))
    this.response.end()
  }

  #send(chunk) {
    if (!this.response.headersSent) this.response.writeHead(200, { 'content-type': 'text/event-stream' })
    const head = { id: 'chatcmpl-1', object: 'chat.completion.chunk', model: this.request.model }
    this.response.write(`data: ${JSON.stringify({ ...head, ...chunk })}\n\n`)
  }
}
