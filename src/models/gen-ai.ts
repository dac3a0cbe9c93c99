// The names that OpenTelemetry's GenAI conventions have for things.

import type { AssistantPart, ResponseBlock, UserPart } from './provider.js'
import { splitModelId } from './registry.js'

const providerNames: Record<string, string> = {
  bedrock: 'aws.bedrock',
  google: 'gcp.gemini',
  vertex: 'gcp.vertex_ai',
  azure: 'azure.ai.openai',
  mistral: 'mistral_ai',
  xai: 'x_ai',
}

/** From the prefix of a model's id, which is the operator's own name for the provider. */
export function providerNameOf(modelId: string): string {
  const { provider } = splitModelId(modelId)
  return Object.hasOwn(providerNames, provider) ? (providerNames[provider] as string) : provider
}

const finishReasons: Record<string, string> = { TOOL_USE: 'tool_call', MAX_TOKENS: 'length', REFUSAL: 'content_filter' }
export const finishReasonOf = (stop: string) => finishReasons[stop] ?? 'stop'

/** Images and sealed blocks are left out. */
export const partsOf = (parts: readonly (UserPart | AssistantPart | ResponseBlock)[]) =>
  parts.flatMap((part): object[] => {
    if (part.type === 'text') return [{ type: 'text', content: part.text }]
    if (part.type === 'thinking') return [{ type: 'reasoning', content: part.text }]
    if (part.type === 'call') return [{ type: 'tool_call', id: part.id, name: part.name, arguments: part.input }]
    return part.type === 'result' ? [{ type: 'tool_call_response', id: part.callId, response: part.text }] : []
  })
