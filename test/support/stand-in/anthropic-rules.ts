import { createHash } from 'node:crypto'
import { hasLegalParameters, legalName, objectsIn, stringsIn } from './request-parts.ts'

const requestFields =
  'model max_tokens stream system tools tool_choice thinking output_config temperature messages'.split(' ')

const blocksOf = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content)
const withoutCacheMarks = (key, value) => (key === 'cache_control' ? undefined : value)

/** All that stands before message `count`, block by block. Thinking is bound to it, and the cache matches on it. */
export function prefixOf({ model, system, tools, messages }, count = messages.length) {
  const blocks = messages
    .slice(0, count)
    .flatMap(({ role, content }) => blocksOf(content).map((block) => [role, block]))
  return [model, tools ?? [], system ?? [], ...blocks].map((part) => JSON.stringify(part, withoutCacheMarks))
}

export const hashOfPrefix = (request, count?) =>
  createHash('sha256').update(prefixOf(request, count).join('\n')).digest('hex')

export const sealOf = (block) => block.signature ?? block.data

function toolsFault({ tools, tool_choice }) {
  if (tools === undefined) return tool_choice && 'tool_choice may only be specified while providing tools'
  if (tools.length === 0) return 'tools: List should have at least 1 item'
  if (new Set(tools.map(({ name }) => name)).size < tools.length) return 'tools: Tool names must be unique'
  for (const { name, input_schema: schema } of tools.filter(({ type }) => type !== 'web_search_20250305')) {
    if (!hasLegalParameters(schema)) return `tools: the property keys of ${name} should match the pattern`
    if (!legalName.test(name)) return `tools: the name ${name} should match ${legalName}`
    if (schema?.type !== 'object' || schema.oneOf || schema.anyOf || schema.allOf)
      return `tools: bad input_schema of ${name}`
  }
}

function blockFault(block, { request, index, seals, callIds }) {
  if (block.type === 'text' && !block.text.trim()) return 'text content blocks must contain non-whitespace text'
  if (
    block.type === 'tool_result' &&
    !blocksOf(block.content ?? []).every((part) => part.type !== 'text' || part.text.trim())
  ) {
    return 'the content of a tool_result must contain non-whitespace text'
  }
  if (block.type === 'search_result') {
    if (!block.source || !block.title || !block.content.every(({ text }) => text.trim()))
      return 'a search_result needs a source, a title and text'
    if (request.output_config?.format) return 'citations cannot be used with a format'
  }
  if (block.is_error && blocksOf(block.content).some(({ type }) => type !== 'text'))
    return 'a tool_result with is_error may hold only text'
  if (block.type === 'tool_use') {
    if (!/^[a-zA-Z0-9_-]+$/.test(block.id)) return `tool_use.id ${block.id} is not legal`
    if (callIds.has(block.id)) return 'tool_use ids must be unique'
    callIds.add(block.id)
    if (!legalName.test(block.name)) return `tool_use.name ${block.name} is not legal`
    if (typeof block.input !== 'object' || !block.input || Array.isArray(block.input))
      return 'tool_use.input should be an object'
    if (!request.tools) return 'Requests which include tool_use blocks must define tools'
  }
  if (block.name === 'web_search' && !request.tools?.some(({ name }) => name === block.name))
    return 'server_tool_use needs its tool'
  if (block.type === 'thinking' || block.type === 'redacted_thinking') {
    const issued = seals.get(sealOf(block))
    if (!issued || issued.thinking !== block.thinking) return 'Invalid `signature` in `thinking` block'
    if (!issued.prefixes.has(hashOfPrefix(request, index)))
      return '`thinking` block is bound to a different conversation'
  }
}

function messageFault(message, context) {
  const { request, index } = context
  const blocks = blocksOf(message.content)
  if (blocks.length === 0) return 'all messages must have non-empty content'
  if (message.role !== (index % 2 ? 'assistant' : 'user')) return 'roles must alternate, starting with "user"'
  if (blocks.at(-1).type === 'thinking') return 'The final block in an assistant message cannot be `thinking`'
  const asked = blocksOf(request.messages[index - 1]?.content ?? []).filter(({ type }) => type === 'tool_use')
  const answered = blocks.filter(({ type }) => type === 'tool_result')
  const ids = (list) =>
    list
      .map((block) => block.tool_use_id ?? block.id)
      .sort()
      .join()
  if (ids(asked) !== ids(answered)) return 'each `tool_use` needs exactly one `tool_result` in the next message'
  if (answered.some((block, position) => blocks[position] !== block)) return '`tool_result` blocks must come first'
  return blocks.map((block) => blockFault(block, context)).find(Boolean)
}

/** Why the Messages API would answer this request with a 400, if it would. `seals` holds the signatures issued. */
export function faultIn(request, seals) {
  const unknown = Object.keys(request).find((field) => !requestFields.includes(field))
  if (unknown) return `${unknown}: Extra inputs are not permitted`
  if (!(request.max_tokens >= 1)) return 'max_tokens: Field required'
  if (objectsIn(request.output_config?.format).some(({ additionalProperties }) => additionalProperties !== false))
    return 'output_config.format.schema: additionalProperties must be false'
  const budget = request.thinking?.budget_tokens
  if (budget < 1024 || budget >= request.max_tokens) return 'budget_tokens must be from 1024 to below max_tokens'
  if (![...stringsIn(request)].every((text) => text.isWellFormed()))
    return 'The request body is not valid JSON: lone surrogate'
  if (request.system !== undefined && blocksOf(request.system).some(({ text }) => !text.trim()))
    return 'system: blank text'
  const isPaused = request.messages.at(-1)?.content.at(-1).type === 'server_tool_use'
  if (request.messages.at(-1)?.role !== 'user' && !isPaused) return 'The conversation must end with a user message'
  const marked = [request.system ?? [], ...request.messages.map(({ content }) => content)].flatMap(blocksOf)
  if (marked.filter((block) => block.cache_control).length > 4)
    return 'A maximum of 4 blocks with cache_control may be provided'
  const callIds = new Set()
  const faults = request.messages.map((message, index) => {
    const fault = messageFault(message, { request, index, seals, callIds })
    return fault && `messages.${index}: ${fault}`
  })
  return toolsFault(request) ?? faults.find(Boolean)
}
