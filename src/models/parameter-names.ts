import { createHash } from 'node:crypto'
import { isPlainObject, type JsonObject } from '../lib/json.js'
import { markedArgumentsOf, type Prompt, type ResponseBlock, type ToolCall, type Turn } from './provider.js'
import { argumentsOf } from './response-builder.js'

// Anthropic and Gemini refuse a parameter such as `$top` or `filter[name]`. Only the model sees it under another name.

const legalName = /^[\w.-]{1,64}$/

type Renaming = Map<string, string>

function renamingOf({ properties }: JsonObject): Renaming {
  const names = isPlainObject(properties) ? Object.keys(properties) : []
  const taken = new Set(names)
  const renaming: Renaming = new Map()
  for (const name of names.filter((one) => !legalName.test(one))) {
    const plain = name.replace(/[^\w.-]+/g, '_').slice(0, 55)
    const isFree = /[a-z]/i.test(plain) && !taken.has(plain)
    const alias = isFree ? plain : `${plain}_${createHash('sha256').update(name).digest('hex').slice(0, 8)}`
    taken.add(alias)
    renaming.set(name, alias)
  }
  return renaming
}

const renameKeys = (object: JsonObject, renaming: Renaming) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [renaming.get(key) ?? key, value]))

const renameCall = (call: ToolCall, renaming: Renaming | undefined): ToolCall =>
  renaming?.size ? { ...call, ...argumentsOf(renameKeys(markedArgumentsOf(call), renaming)) } : call

export function withLegalParameters(prompt: Prompt): Prompt {
  const renamings = new Map(prompt.tools.map(({ name, inputSchema }) => [name, renamingOf(inputSchema)]))
  if ([...renamings.values()].every(({ size }) => size === 0)) return prompt
  const tools = prompt.tools.map((tool) => {
    const renaming = renamings.get(tool.name)
    if (!renaming?.size) return tool
    const { properties, required } = tool.inputSchema as { properties: JsonObject; required?: string[] }
    const renamed = {
      properties: renameKeys(properties, renaming),
      ...(Array.isArray(required) && { required: required.map((name) => renaming.get(name) ?? name) }),
    }
    return { ...tool, inputSchema: { ...tool.inputSchema, ...renamed } }
  })
  const turns = prompt.turns.map((turn): Turn => {
    if (turn.role === 'user') return turn
    const parts = turn.parts.map((part) => (part.type === 'call' ? renameCall(part, renamings.get(part.name)) : part))
    return { ...turn, parts }
  })
  return { ...prompt, tools, turns }
}

/** The response to `withLegalParameters(prompt)`, with the names that the tools know. */
export const withOwnParameters = ({ tools }: Prompt, blocks: ResponseBlock[]) =>
  blocks.map((block) => {
    const tool = block.type === 'call' && tools.find(({ name }) => name === block.name)
    if (!tool) return block
    return renameCall(block, new Map([...renamingOf(tool.inputSchema)].map(([name, alias]) => [alias, name])))
  })
