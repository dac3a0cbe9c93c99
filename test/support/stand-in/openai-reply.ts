import { randomUUID } from 'node:crypto'
import { argumentsText, Reply } from './reply.ts'

const finishes = { end_turn: 'stop', tool_use: 'tool_calls', max_tokens: 'length', refusal: 'content_filter' }

/** Writes one chat completion. */
export class OpenAiReply extends Reply {
  #calls = 0

  text(...pieces) {
    for (const content of pieces) this.delta({ content })
  }

  thinking(pieces) {
    for (const piece of pieces) this.delta({ reasoning_content: piece })
  }

  redactedThinking() {
    this.delta({ reasoning_details: [{ type: 'reasoning.encrypted', data: randomUUID() }] })
  }

  call(name, input = {}, id = `call_${randomUUID().slice(0, 18)}`) {
    const json = argumentsText(input)
    const [first, ...rest] = ['', json.slice(0, 5), json.slice(5)]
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
    this.send({ choices: [{ index: 0, delta, finish_reason: null }] })
  }

  end(stopReason = this.#calls > 0 ? 'tool_use' : 'end_turn') {
    if (this.isOver) return
    this.send({ choices: [{ index: 0, delta: {}, finish_reason: finishes[stopReason] ?? stopReason }] })
    const { output_tokens, cache_read_input_tokens, cache_creation_input_tokens } = this.usage
    const usage = {
      prompt_tokens: this.inputTokens,
      completion_tokens: output_tokens,
      prompt_tokens_details: {
        cached_tokens: cache_read_input_tokens,
        cache_write_tokens: cache_creation_input_tokens,
      },
    }
    if (this.request.stream_options?.include_usage) this.send({ choices: [], usage })
    this.response.end('data: [DONE]\n\n')
  }

  /** An error inside the 200 stream. */
  failMidStream(type = 'server_error', message = 'Overloaded') {
    this.send({ error: { type, message } })
    this.response.end()
  }

  /** The body ends cleanly, with no finish reason. */
  endEarly() {
    this.delta({})
    this.response.end()
  }

  refuseAsTooLong(tokens, window) {
    const message = `This model's maximum context length is ${window} tokens. However, your messages resulted in ${tokens} tokens.`
    this.refuse(400, { error: { type: 'invalid_request_error', code: 'context_length_exceeded', message } })
  }

  send(chunk) {
    const head = { id: 'chatcmpl-1', object: 'chat.completion.chunk', model: this.request.model }
    this.write(`data: ${JSON.stringify({ ...head, ...chunk })}\n\n`)
  }
}
