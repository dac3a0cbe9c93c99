import { randomUUID } from 'node:crypto'
import { objectText, Reply } from './reply.ts'
import { pairingFault } from './request-parts.ts'

const doneReasons = { end_turn: 'stop', tool_use: 'stop', max_tokens: 'length' }

/** Writes one answer of Ollama's `/api/chat`. Ollama counts no cache, and has no stop for a refusal. */
export class OllamaReply extends Reply {
  text(...pieces) {
    for (const content of pieces) this.#send({ message: { role: 'assistant', content }, done: false })
  }

  thinking(pieces) {
    for (const thinking of pieces) this.#send({ message: { role: 'assistant', content: '', thinking }, done: false })
  }

  redactedThinking() {}

  call(name, input = {}, id = `call_${randomUUID().slice(0, 8)}`) {
    const call = `{"id":${JSON.stringify(id)},"function":{"name":${JSON.stringify(name)},"arguments":${objectText(input)}}}`
    this.write(`{"message":{"role":"assistant","content":"","tool_calls":[${call}]},"done":false}\n`)
  }

  cutOffInCall() {
    this.end('max_tokens')
  }

  end(stopReason = 'end_turn') {
    if (this.isOver) return
    const counts = { prompt_eval_count: this.inputTokens, eval_count: this.usage.output_tokens }
    this.#send({ message: { content: '' }, done: true, done_reason: doneReasons[stopReason] ?? stopReason, ...counts })
    this.response.end()
  }

  failMidStream(_type, message = 'Overloaded') {
    this.#send({ error: message })
    this.response.end()
  }

  endEarly() {
    this.text('')
    this.response.end()
  }

  errorBody(_status, error) {
    return { error }
  }

  refuseAsTooLong() {
    this.refuse(400, 'the input length exceeds the context length')
  }

  #send(line) {
    this.write(`${JSON.stringify(line)}\n`, 'application/x-ndjson')
  }
}

/** Why Ollama would refuse this request, or silently do something else than it asks. */
export function ollamaFault(request) {
  const { messages, truncate, format, tools } = request
  const unknown = Object.keys(request).find(
    (field) => !/^(model|messages|truncate|think|options|tools|format)$/.test(field),
  )
  if (unknown) return `${unknown} is ignored`
  if (truncate !== false) return 'a long prompt would be cut in silence'
  if (format && tools) return 'format keeps tools from being called'
  if (messages.some(({ content }) => typeof content !== 'string')) return 'cannot unmarshal content into a string'
  if (messages.some(({ role, tool_name }) => role === 'tool' && !tool_name)) return 'a result does not name its tool'
  const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls)
  if (calls.some((call) => typeof call.function.arguments !== 'object')) return 'cannot unmarshal arguments into a map'
  return pairingFault(
    messages.flatMap(({ role, tool_calls = [], tool_call_id }) => [
      { result: tool_call_id, said: role !== 'tool' },
      ...tool_calls.map(({ id }) => ({ call: id })),
    ]),
  )
}
