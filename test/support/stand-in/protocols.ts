import { AnthropicReply } from './anthropic-reply.ts'
import { faultIn } from './anthropic-rules.ts'
import { BedrockReply, bedrockFault } from './bedrock.ts'
import { GeminiReply, geminiFault } from './gemini.ts'
import { OllamaReply, ollamaFault } from './ollama.ts'
import { OpenAiReply } from './openai-reply.ts'
import { chatFaultIn } from './openai-rules.ts'
import { ResponsesReply, responsesFault } from './responses.ts'

/** By the first part of the path. A route may hold the model's name. */
export const protocols = {
  anthropic: { route: /^\/v1\/messages$/, Writer: AnthropicReply, faultIn },
  openai: { route: /^\/v1\/chat\/completions$/, Writer: OpenAiReply, faultIn: chatFaultIn },
  responses: { route: /^\/v1\/responses$/, Writer: ResponsesReply, faultIn: responsesFault },
  ollama: { route: /^\/api\/chat$/, Writer: OllamaReply, faultIn: ollamaFault },
  google: { route: /^\/models\/(.+):streamGenerateContent$/, Writer: GeminiReply, faultIn: geminiFault },
  bedrock: { route: /^\/model\/(.+)\/converse-stream$/, Writer: BedrockReply, faultIn: bedrockFault },
}
