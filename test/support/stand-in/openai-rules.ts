import { legalName, objectsIn, stringsIn } from './request-parts.ts'

const requestFields = `model stream stream_options max_tokens max_completion_tokens temperature reasoning_effort
  tools tool_choice response_format messages`.split(/\s+/)
const messageFields = {
  system: ['content'],
  user: ['content'],
  assistant: ['content', 'tool_calls', 'reasoning_content', 'reasoning', 'reasoning_details'],
  tool: ['content', 'tool_call_id'],
}

function toolsFault({ tools, tool_choice }) {
  if (tools === undefined) return tool_choice && 'tool_choice is only allowed when tools are specified'
  if (tools.length === 0) return 'tools: empty array'
  if (new Set(tools.map((tool) => tool.function.name)).size < tools.length) return 'tools: names must be unique'
  for (const { name, parameters } of tools.map((tool) => tool.function)) {
    if (!legalName.test(name)) return `tools: the name ${name} should match ${legalName}`
    if (parameters?.type !== 'object' || !parameters.properties) return `tools: bad parameters of ${name}`
  }
}

function callFault({ id, type, function: { name, arguments: json } }, request, callIds) {
  const legalId = request.model.includes('mistral') ? /^[a-zA-Z0-9]{9}$/ : /^.{1,40}$/
  if (type !== 'function' || !legalId.test(id ?? '')) return `the call id ${id} should match ${legalId}`
  if (callIds.has(id)) return 'call ids must be unique'
  callIds.add(id)
  if (!legalName.test(name)) return `the name ${name} is not legal`
  if (typeof json !== 'string' || !json.startsWith('{')) return 'arguments must be the JSON text of an object'
}

function contentFault(role, { content, tool_calls }) {
  if (content === null && tool_calls) return
  if (!Array.isArray(content)) return content?.trim() ? undefined : 'blank content'
  if (role !== 'user' && content.some(({ type }) => type !== 'text')) return 'only user messages may hold images'
  const isPart = ({ type, text, image_url }) => (type === 'text' ? text.trim() : type === 'image_url' && image_url.url)
  if (content.length === 0 || !content.every(isPart)) return 'bad content parts'
}

function signatureFault({ model, messages }) {
  if (!model.includes('gemini-3')) return
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'))
  const isUnsigned = ({ tool_calls: calls, reasoning_details }) =>
    calls && !reasoning_details && !calls[0].extra_content?.google?.thought_signature
  if (turn.some(isUnsigned)) return 'Function call is missing a thought_signature'
}

function messagesFault(request) {
  const callIds = new Set()
  const unanswered = new Set()
  for (const [index, { role, ...message }] of request.messages.entries()) {
    const before = request.messages[index - 1]?.role
    const unknown = Object.keys(message).find((field) => !messageFields[role]?.includes(field))
    if (unknown) return `${role} messages have no ${unknown}`
    if (role === 'system' && index > 0) return 'the system message must be first'
    if (role === before && role !== 'tool') return 'roles must alternate'
    if (role === 'user' && before === 'tool' && request.model.includes('mistral')) return 'user may not follow tool'
    const badContent = contentFault(role, message)
    if (badContent) return badContent
    if (role === 'tool' && !unanswered.delete(message.tool_call_id)) return 'a tool message must answer an open call'
    if (role !== 'tool' && unanswered.size > 0) return 'each call needs a tool message right after it'
    if (message.tool_calls?.length === 0) return 'tool_calls: empty array'
    if (message.tool_calls && request.model.startsWith('deepseek') && message.reasoning_content === undefined)
      return 'reasoning_content must be passed back'
    for (const call of message.tool_calls ?? []) {
      const fault = callFault(call, request, callIds)
      if (fault) return fault
      unanswered.add(call.id)
    }
  }
  if (unanswered.size > 0) return 'each call needs a tool message right after it'
  if (!['user', 'tool'].includes(request.messages.at(-1)?.role)) return 'the last message must be of a user or a tool'
}

export const isStrict = (schema) =>
  objectsIn(schema).every(
    ({ properties = {}, required = [], additionalProperties }) =>
      additionalProperties === false && Object.keys(properties).every((name) => required.includes(name)),
  )

/** Why a server would refuse this request, or silently do something else than it asks. A model's name picks its maker. */
export function chatFaultIn(request) {
  const { model, tools, tool_choice, response_format: format } = request
  const isOpenAi = model.startsWith('gpt-')
  const ignored = isOpenAi ? 'max_tokens' : !model.startsWith('picky') && 'max_completion_tokens'
  const unknown = Object.keys(request).find((field) => !requestFields.includes(field) || field === ignored)
  if (unknown) return `Unsupported parameter: ${unknown}`
  if (![...stringsIn(request)].every((text) => text.isWellFormed())) return 'The body is not valid: lone surrogate'
  if (format && !isStrict(format.json_schema.schema)) return 'response_format is not strict'
  if (format && tools && tool_choice !== 'none' && !isOpenAi) return 'response_format keeps tools from being called'
  return toolsFault(request) ?? messagesFault(request) ?? signatureFault(request)
}
