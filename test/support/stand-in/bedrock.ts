import { randomUUID } from 'node:crypto'
import { crc32 } from 'node:zlib'
import { argumentsText, Reply } from './reply.ts'
import { hasLegalParameters, legalName, pairingFault } from './request-parts.ts'

const stops = { refusal: 'content_filtered', error: 'malformed_model_output' }
const stringHeader = 7

function u32(value) {
  const bytes = Buffer.alloc(4)
  bytes.writeUInt32BE(value)
  return bytes
}

/** One message of AWS's event stream: lengths, headers and payload, with a checksum after the lengths and at the end. */
function frame(headers, body) {
  const head = Buffer.concat(
    Object.entries(headers).flatMap(([name, value]) =>
      [[name.length], name, [stringHeader, 0, value.length], value].map((part) => Buffer.from(part)),
    ),
  )
  const payload = Buffer.from(JSON.stringify(body))
  const lengths = Buffer.concat([u32(16 + head.length + payload.length), u32(head.length)])
  const whole = Buffer.concat([lengths, u32(crc32(lengths)), head, payload])
  return Buffer.concat([whole, u32(crc32(whole))])
}

/** Writes one answer of Bedrock's ConverseStream. */
export class BedrockReply extends Reply {
  #index = -1
  #open
  #calls = 0

  text(...pieces) {
    if (this.#open !== 'text') this.#start('text')
    for (const text of pieces) this.#delta({ text })
  }

  thinking(pieces, { signed = true } = {}) {
    this.#start('reasoning')
    for (const text of pieces) this.#delta({ reasoningContent: { text } })
    const signature = randomUUID()
    this.seals.set(signature, { thinking: pieces.join('') })
    if (signed) this.#delta({ reasoningContent: { signature } })
  }

  redactedThinking() {
    this.#start('reasoning')
    const redactedContent = btoa(randomUUID())
    this.seals.set(redactedContent, {})
    this.#delta({ reasoningContent: { redactedContent } })
  }

  call(name, input = {}, toolUseId = `tooluse_${randomUUID().slice(0, 18)}`) {
    this.#calls++
    this.#start('call')
    this.#send('contentBlockStart', { contentBlockIndex: this.#index, start: { toolUse: { toolUseId, name } } })
    this.#delta({ toolUse: { input: argumentsText(input) } })
  }

  cutOffInCall(name, partialJson) {
    this.call(name, partialJson)
    this.end('max_tokens')
  }

  end(stopReason = this.#calls > 0 ? 'tool_use' : 'end_turn') {
    if (this.isOver) return
    this.#start(undefined)
    this.#send('messageStop', { stopReason: stops[stopReason] ?? stopReason })
    const { input_tokens, output_tokens, cache_read_input_tokens, cache_creation_input_tokens } = this.usage
    const usage = {
      inputTokens: input_tokens,
      outputTokens: output_tokens,
      totalTokens: this.inputTokens + output_tokens,
      cacheReadInputTokens: cache_read_input_tokens,
      cacheWriteInputTokens: cache_creation_input_tokens,
    }
    this.#send('metadata', { usage })
    this.response.end()
  }

  failMidStream(type = '', message = 'Overloaded') {
    const exception = type.endsWith('Exception') ? type : 'serviceUnavailableException'
    this.#frame({ ':message-type': 'exception', ':exception-type': exception }, { message })
    this.response.end()
  }

  endEarly() {
    this.text()
    this.#send('messageStart', { role: 'assistant' })
    this.response.end()
  }

  errorBody(_status, message) {
    return { message }
  }

  refuseAsTooLong() {
    this.refuse(400, 'Input is too long for requested model.')
  }

  #start(kind) {
    if (this.#open) this.#send('contentBlockStop', { contentBlockIndex: this.#index })
    this.#open = kind
    this.#index++
  }

  #delta(delta) {
    this.#send('contentBlockDelta', { contentBlockIndex: this.#index, delta })
  }

  #send(type, body) {
    this.#frame({ ':message-type': 'event', ':event-type': type }, body)
  }

  #frame(headers, body) {
    this.write(frame(headers, body), 'application/vnd.amazon.eventstream')
  }
}

function blockFault({ text, toolUse, toolResult, reasoningContent }, { toolConfig }, seals) {
  if (text !== undefined && !text.trim()) return 'The text field in a ContentBlock is blank.'
  if ((toolUse || toolResult) && !toolConfig) return 'The toolConfig field must be defined when using toolUse.'
  if (toolUse && !(legalName.test(toolUse.toolUseId) && legalName.test(toolUse.name))) return 'a bad toolUse'
  if (!reasoningContent) return
  const { reasoningText, redactedContent } = reasoningContent
  const issued = seals.get(reasoningText?.signature ?? redactedContent)
  if (!issued || issued.thinking !== reasoningText?.text) return 'Invalid `signature` in `thinking` block'
}

/** Why Bedrock would refuse this request. */
export function bedrockFault(request, seals) {
  const { messages, system = [], toolConfig } = request
  if (messages.some(({ role }, index) => role !== (index % 2 ? 'assistant' : 'user')) || messages.length % 2 === 0)
    return 'A conversation must alternate between user and assistant roles, from a user message to a user message.'
  if (!(toolConfig?.tools ?? []).every(({ toolSpec }) => hasLegalParameters(toolSpec.inputSchema.json)))
    return 'a bad parameter'
  const blocks = messages.flatMap(({ content }) => content)
  if ([...system, ...blocks].filter(({ cachePoint }) => cachePoint).length > 4) return 'At most 4 cache points'
  const entries = messages.flatMap(({ role, content }) =>
    content.map(({ toolUse, toolResult, text }) => ({
      call: toolUse?.toolUseId,
      result: toolResult?.toolUseId,
      said: role === 'user' && text,
    })),
  )
  return pairingFault(entries) ?? blocks.map((block) => blockFault(block, request, seals)).find(Boolean)
}
