import type Anthropic from '@anthropic-ai/sdk'
import { efforts, type ModelFacts, type ThinkingType } from '../facts.js'

const thinkingTypes: ThinkingType[] = ['adaptive', 'enabled', 'disabled', 'between_tools']

/** What the Models API says. A gateway may give only the id, or fewer capabilities. */
export function factsOf({ max_input_tokens, max_tokens, capabilities }: Anthropic.ModelInfo): ModelFacts {
  const {
    citations,
    image_input,
    structured_outputs,
    server_tools,
    thinking,
    effort,
  }: Partial<Anthropic.ModelCapabilities> = capabilities ?? {}
  return {
    contextTokens: max_input_tokens || undefined,
    maxOutputTokens: max_tokens || undefined,
    supportsTools: capabilities ? true : undefined,
    supportsImages: image_input?.supported,
    supportsCitations: citations?.supported,
    supportsSchemas: structured_outputs?.supported,
    supportsWebSearch: server_tools?.web_search.supported,
    thinkingTypes: thinking && thinkingTypes.filter((type) => thinking.types[type]?.supported ?? type === 'disabled'),
    efforts: effort && efforts.filter((level) => effort[level]?.supported),
  }
}
