import { randomUUID } from 'node:crypto'
import { hashOfPrefix, sealOf } from './anthropic-rules.ts'
import { argumentsText, Reply } from './reply.ts'

/** Writes one Messages API response. If a script does not end it, it ends as the real API would. */
export class AnthropicReply extends Reply {
  #index = -1
  #open: string | undefined
  #calls = 0

  /** One delta for each piece. Pieces of several calls in a row go into one block. */
  text(...pieces) {
    if (this.#open !== 'text') this.#startBlock({ type: 'text', text: '' })
    for (const text of pieces) this.#delta({ type: 'text_delta', text })
  }

  citedText(text, citation) {
    this.#startBlock({ type: 'text', text: '', citations: [] })
    this.#delta({ type: 'citations_delta', citation })
    this.text(text)
    this.#stopBlock()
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

  call(name, input = {}, id = `toolu_${randomUUID().slice(0, 18)}`) {
    const json = argumentsText(input)
    this.#calls++
    this.#startBlock({ type: 'tool_use', id, name, input: {} })
    for (const part of [json.slice(0, 5), json.slice(5)]) this.#delta({ type: 'input_json_delta', partial_json: part })
    this.#stopBlock()
  }

  /** One search of the provider's own. With `paused`, its result is left for the request that carries on. */
  search(query, { paused = false } = {}) {
    const id = `srvtoolu_${randomUUID().slice(0, 18)}`
    this.#startBlock({ type: 'server_tool_use', id, name: 'web_search', input: {} })
    this.#delta({ type: 'input_json_delta', partial_json: JSON.stringify({ query }) })
    if (paused) this.end('pause_turn')
    else this.searchResult(id)
  }

  searchResult(id = this.request.messages.at(-1).content.at(-1).id) {
    this.#startBlock({ type: 'web_search_tool_result', tool_use_id: id, content: [] })
    this.usage.server_tool_use = { web_search_requests: (this.usage.server_tool_use?.web_search_requests ?? 0) + 1 }
  }

  /** The output runs out in the middle of a call's arguments. */
  cutOffInCall(name, partialJson) {
    this.#startBlock({ type: 'tool_use', id: 'toolu_cut', name, input: {} })
    this.#delta({ type: 'input_json_delta', partial_json: partialJson })
    this.#open = undefined
    this.end('max_tokens')
  }

  end(stopReason = this.#calls > 0 ? 'tool_use' : 'end_turn', stop_details = null) {
    if (this.isOver) return
    this.#stopBlock()
    this.#send({ type: 'message_delta', delta: { stop_reason: stopReason, stop_details }, usage: this.usage })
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

  errorBody(status, message) {
    const type = {
      400: 'invalid_request_error',
      401: 'authentication_error',
      404: 'not_found_error',
      429: 'rate_limit_error',
    }
    return { type: 'error', error: { type: type[status] ?? 'api_error', message } }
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
    super.replay(recording)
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
