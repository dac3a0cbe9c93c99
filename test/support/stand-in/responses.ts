import { randomUUID } from 'node:crypto'
import { isStrict } from './openai-rules.ts'
import { argumentsText, Reply } from './reply.ts'
import { legalName, pairingFault } from './request-parts.ts'

const incomplete = { max_tokens: 'max_output_tokens', refusal: 'content_filter' }

/** Writes one response of OpenAI's Responses API. */
export class ResponsesReply extends Reply {
  #message

  text(...pieces) {
    this.#message ??= this.#add({ type: 'message', id: `msg_${randomUUID()}`, role: 'assistant', phase: this.phase })
    for (const delta of pieces) this.send({ type: 'response.output_text.delta', delta })
  }

  thinking(pieces, { signed = true } = {}) {
    const item = this.#add({ type: 'reasoning', id: `rs_${randomUUID()}`, summary: [] })
    for (const delta of pieces) this.send({ type: 'response.reasoning_summary_text.delta', summary_index: 0, delta })
    const isEncrypted = signed && this.request.include?.includes('reasoning.encrypted_content')
    const encrypted_content = isEncrypted ? randomUUID() : null
    this.seals.set(encrypted_content, { model: this.request.model })
    const summary = pieces.length > 0 ? [{ type: 'summary_text', text: pieces.join('') }] : []
    this.#done({ ...item, summary, encrypted_content })
  }

  redactedThinking() {
    this.thinking([])
  }

  call(name, input = {}, call_id = `call_${randomUUID().slice(0, 18)}`, status = 'completed') {
    const item = this.#add({ type: 'function_call', id: `fc_${randomUUID()}`, call_id, name, arguments: '' })
    this.send({ type: 'response.function_call_arguments.delta', item_id: item.id, delta: argumentsText(input) })
    this.#done({ ...item, arguments: argumentsText(input), status })
  }

  search(query, type = 'search') {
    this.#done({ ...this.#add({ type: 'web_search_call', id: `ws_${randomUUID()}` }), action: { type, query } })
  }

  cutOffInCall(name, partialJson) {
    this.call(name, partialJson, 'call_cut', 'incomplete')
    this.end('max_tokens')
  }

  end(stopReason = 'end_turn') {
    if (this.isOver) return
    if (stopReason === 'error') return this.failMidStream()
    const { output_tokens, cache_read_input_tokens: cached_tokens, cache_creation_input_tokens } = this.usage
    const input_tokens_details = { cached_tokens, cache_write_tokens: cache_creation_input_tokens }
    const usage = { input_tokens: this.inputTokens, input_tokens_details, output_tokens }
    const reason = incomplete[stopReason]
    const status = reason ? 'incomplete' : 'completed'
    this.send({ type: `response.${status}`, response: { status, incomplete_details: reason && { reason }, usage } })
    this.response.end()
  }

  failMidStream(code = 'server_error', message = 'Overloaded') {
    this.send({ type: 'response.failed', response: { status: 'failed', error: { code, message }, usage: null } })
    this.response.end()
  }

  endEarly() {
    this.send({ type: 'response.in_progress' })
    this.response.end()
  }

  /** This API reports it inside the stream. */
  refuseAsTooLong() {
    const message = 'Your input exceeds the context window of this model.'
    this.send({ type: 'error', error: { type: 'invalid_request_error', code: 'context_length_exceeded', message } })
    this.response.end()
  }

  send(event) {
    this.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
  }

  #add(item) {
    this.#message = undefined
    this.send({ type: 'response.output_item.added', item })
    return item
  }

  #done(item) {
    this.send({ type: 'response.output_item.done', item })
  }
}

const requestFields = `model stream store instructions reasoning include max_output_tokens max_tool_calls temperature
  tools tool_choice text input`.split(/\s+/)

function itemFault(item, next, { model }, seals) {
  if (item.id) return `Item with id '${item.id}' not found. Items are not persisted when store is set to false.`
  if (item.type === 'reasoning') {
    if (seals.get(item.encrypted_content)?.model !== model) return 'The encrypted content could not be verified.'
    if (!item.summary) return 'Missing required parameter: summary'
    if (!next || next.role === 'user') return 'A reasoning item was provided without its required following item.'
  }
  if (item.type === 'function_call' && !(legalName.test(item.name) && item.call_id.length <= 64)) return 'a bad call'
  if (
    item.role === 'user' &&
    !item.content.every(
      ({ type, filename, file_data }) =>
        /^input_(text|image)$/.test(type) ||
        (filename?.endsWith('.pdf') && file_data.startsWith('data:application/pdf;base64,')),
    )
  )
    return 'a bad part'
}

/** Why OpenAI would refuse this request, or keep it. */
export function responsesFault(request, seals) {
  const { input, tools = [], text, store, max_output_tokens } = request
  const unknown = Object.keys(request).find((field) => !requestFields.includes(field))
  if (unknown) return `Unknown parameter: ${unknown}`
  if (store !== false) return 'The conversation would be stored.'
  if (max_output_tokens < 16) return 'max_output_tokens is below the minimum of 16'
  if (text && !isStrict(text.format.schema)) return 'text.format is not strict'
  const functions = tools.filter(({ type }) => type === 'function')
  if (
    functions.some(
      ({ name, parameters, strict }) => !legalName.test(name) || !parameters.properties || strict !== false,
    )
  )
    return 'a bad function'
  const entries = input.map(({ type, call_id, role }) => ({
    call: type === 'function_call' && call_id,
    result: type === 'function_call_output' && call_id,
    said: role === 'user',
  }))
  return (
    pairingFault(entries) ?? input.map((item, index) => itemFault(item, input[index + 1], request, seals)).find(Boolean)
  )
}
