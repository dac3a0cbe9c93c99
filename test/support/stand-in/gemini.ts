import { randomUUID } from 'node:crypto'
import { objectText, Reply } from './reply.ts'
import { hasLegalParameters } from './request-parts.ts'

const finishes = {
  end_turn: 'STOP',
  tool_use: 'STOP',
  max_tokens: 'MAX_TOKENS',
  refusal: 'SAFETY',
  error: 'MALFORMED_FUNCTION_CALL',
}

/** Writes one answer of the Gemini API, which signs the first call of a response and counts no writes to its cache. */
export class GeminiReply extends Reply {
  #calls = 0
  #queries = []

  text(...pieces) {
    for (const text of pieces) this.#part({ text })
  }

  thinking(pieces) {
    for (const text of pieces) this.#part({ text, thought: true })
  }

  redactedThinking() {}

  call(name, input = {}) {
    const thoughtSignature = this.#calls++ === 0 ? randomUUID() : undefined
    this.seals.set(thoughtSignature, { model: this.request.model })
    this.#part({ functionCall: { name, args: JSON.parse(objectText(input)) }, thoughtSignature })
  }

  search(query) {
    this.#queries.push(query)
    if (!this.request.toolConfig?.includeServerSideToolInvocations) return
    const [own, thoughtSignature] = [{ toolType: 'GOOGLE_SEARCH_WEB', id: randomUUID() }, randomUUID()]
    this.seals.set(thoughtSignature, { model: this.request.model })
    this.#part({ toolCall: { ...own, args: { queries: [query] } }, thoughtSignature })
    this.#part({ toolResponse: { ...own, response: { found: query } }, thoughtSignature })
  }

  cutOffInCall() {
    this.end('max_tokens')
  }

  end(stopReason = 'end_turn') {
    if (this.isOver) return
    const { output_tokens, cache_read_input_tokens } = this.usage
    const usageMetadata = {
      promptTokenCount: this.inputTokens,
      cachedContentTokenCount: cache_read_input_tokens,
      candidatesTokenCount: 1,
      thoughtsTokenCount: output_tokens - 1,
      totalTokenCount: this.inputTokens + output_tokens,
    }
    const groundingMetadata = this.#queries.length > 0 ? { webSearchQueries: this.#queries } : undefined
    this.#send({ candidates: [{ finishReason: finishes[stopReason] ?? stopReason, groundingMetadata }], usageMetadata })
    this.response.end()
  }

  failMidStream(_type, message = 'Overloaded') {
    this.#send(this.errorBody(500, message))
    this.response.end()
  }

  endEarly() {
    this.text('')
    this.response.end()
  }

  errorBody(code, message) {
    return { error: { code, message, status: code < 500 ? 'INVALID_ARGUMENT' : 'INTERNAL' } }
  }

  refuseAsTooLong(tokens, window) {
    this.refuse(400, `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${window}).`)
  }

  #part(part) {
    this.#send({ candidates: [{ content: { role: 'model', parts: [part] } }] })
  }

  #send(chunk) {
    this.write(`data: ${JSON.stringify(chunk)}\r\n\r\n`)
  }
}

const namesOf = (content, kind) => (content?.parts ?? []).flatMap((part) => part[kind]?.name ?? []).join()

/** Why the Gemini API would refuse this request. */
export function geminiFault({ model, contents, tools = [], generationConfig }, seals) {
  const functions = tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations)
  if (!functions.every((one) => hasLegalParameters(one.parameters ?? one.parametersJsonSchema ?? {})))
    return 'a bad parameter'
  if (functions.length > 0 && generationConfig.responseMimeType)
    return 'Function calling with a JSON response is unsupported'
  if (contents[0].role !== 'user' || contents.at(-1).role !== 'user')
    return 'Requests must start and end with a user turn'
  for (const [index, content] of contents.entries()) {
    if (content.parts.length === 0) return 'contents.parts must not be empty'
    if (namesOf(content, 'functionResponse') !== namesOf(contents[index - 1], 'functionCall'))
      return 'The function responses must match the function calls of the turn before'
    const signatures = content.parts.flatMap(({ thoughtSignature = [] }) => thoughtSignature)
    const isValid = (one) => one === 'skip_thought_signature_validator' || seals.get(one)?.model === model
    if (!signatures.every(isValid)) return 'Corrupted thought signature.'
    if (model.startsWith('gemini-3') && namesOf(content, 'functionCall') && signatures.length === 0)
      return 'Function call is missing a thought_signature'
  }
}
