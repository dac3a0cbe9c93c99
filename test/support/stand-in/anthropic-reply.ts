import { randomUUID } from 'node:crypto'
import { hashOfPrefix, sealOf } from './anthropic-rules.ts'

/** Writes one Messages API response. If a script does not end it, it ends as the real API would. */
export class AnthropicReply {
  /** Settles when the connection has closed, from either side. */
  closed: Promise<void>
  usage = { input_tokens: 10, output_tokens: 5, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 }
  provider = 'anthropic'
  #index = -1
  #open: string | undefined
  #calls = 0

  constructor(
    readonly request,
    readonly response,
    readonly seals,
  ) {
    this.closed = new Promise((resolve) => response.once('close', resolve))
  }

  /** One delta for each piece. Pieces of several calls in a row go into one block. */
  text(...pieces) {
    if (this.#open !== 'text') this.#startBlock({ type: 'text', text: '' })
    for (const text of pieces) this.#delta({ type: 'text_delta', text })
  }

  thinking(pieces, { signed = true } = {}) {
    this.#startBlock({ type: 'thinking', thinking: '', signature: '' })
    for (const thinking of pieces) this.#delta({ type: 'thinking_delta', thinking })
    if (!signed) return
    const signature = randomUUID()
    this.#issue({ thinking: pieces.join(''), signature })
    this.#delta({ type: 'signature_delta', signature })
    this.#stopBlock()
  }

  redactedThinking() {
    const block = { type: 'redacted_thinking', data: randomUUID() }
    this.#issue(block)
    this.#startBlock(block)
  }

  /** A string for `input` is sent as the raw text of the arguments. */
  call(name, input = {}, id = `toolu_${randomUUID().slice(0, 18)}`) {
    const json = typeof input === 'string' ? input : JSON.stringify(input)
    this.#calls++
    this.#startBlock({ type: 'tool_use', id, name, input: {} })
    for (const part of [json.slice(0, 5), json.slice(5)]) this.#delta({ type: 'input_json_delta', partial_json: part })
    this.#stopBlock()
  }

  /** The output runs out in the middle of a call's arguments. */
  cutOffInCall(name, partialJson) {
    this.#startBlock({ type: 'tool_use', id: 'toolu_cut', name, input: {} })
    this.#delta({ type: 'input_json_delta', partial_json: partialJson })
    this.#open = undefined
    this.end('max_tokens')
  }

  end(stopReason = this.#calls > 0 ? 'tool_use' : 'end_turn') {
    if (this.response.writableEnded || this.response.destroyed) return
    this.#stopBlock()
    this.#send({ type: 'message_delta', delta: { stop_reason: stopReason }, usage: this.usage })
    this.#send({ type: 'message_stop' })
    this.response.end()
  }

  /** An error inside the 200 stream. */
  failMidStream(type = 'overloaded_error', message = 'Overloaded') {
    this.#send({ type: 'error', error: { type, message } })
    this.response.end()
  }

  /** The body ends cleanly, with no stop event. */
  endEarly() {
    this.#send({ type: 'ping' })
    this.response.end()
  }

  dropConnection() {
    this.response.socket.end()
    this.response.destroyed = true
  }

  refuse(status, message, headers = {}) {
    const type = {
      400: 'invalid_request_error',
      401: 'authentication_error',
      404: 'not_found_error',
      429: 'rate_limit_error',
    }
    this.response.writeHead(status, { 'content-type': 'application/json', ...headers })
    this.response.end(JSON.stringify({ type: 'error', error: { type: type[status] ?? 'api_error', message } }))
  }

  refuseAsTooLong(tokens, window) {
    this.refuse(400, `prompt is too long: ${tokens} tokens > ${window} maximum`)
  }

  /** Plays a recorded stream in small pieces, and takes its signatures as issued. */
  replay(recording: Buffer) {
    const blocks = []
    for (const [, json] of recording.toString().matchAll(/^data: (.*)$/gm)) {
      const { content_block: block, delta, index } = JSON.parse(json)
      if (block) blocks[index] = block
      if (delta?.type === 'thinking_delta') blocks[index].thinking += delta.thinking
      if (delta?.type === 'signature_delta') blocks[index].signature = delta.signature
    }
    for (const block of blocks.filter(sealOf)) this.#issue(block)
    this.response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (let start = 0; start < recording.length; start += 97)
      this.response.write(recording.subarray(start, start + 97))
    this.response.end()
  }

  #issue(block) {
    const prefixes = this.seals.get(sealOf(block))?.prefixes ?? new Set()
    this.seals.set(sealOf(block), { thinking: block.thinking, prefixes: prefixes.add(hashOfPrefix(this.request)) })
  }

  #send(event) {
    if (!this.response.headersSent) {
      this.response.writeHead(200, { 'content-type': 'text/event-stream' })
      const usage = { ...this.usage, output_tokens: 1 }
      this.#send({
        type: 'message_start',
        message: { id: 'msg_1', role: 'assistant', model: this.request.model, content: [], usage },
      })
    }
    this.response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
  }

  #startBlock(block) {
    this.#stopBlock()
    this.#open = block.type
    this.#send({ type: 'content_block_start', index: ++this.#index, content_block: block })
  }

  #delta(delta) {
    this.#send({ type: 'content_block_delta', index: this.#index, delta })
  }

  #stopBlock() {
    if (this.#open) this.#send({ type: 'content_block_stop', index: this.#index })
    this.#open = undefined
  }
}
