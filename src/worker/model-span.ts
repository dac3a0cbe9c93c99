import { newId } from '../lib/ids.js'
import { finishReasonOf, partsOf, providerNameOf } from '../models/gen-ai.js'
import type { ModelRequest, ResponseStop } from '../models/provider.js'
import { inputTokensOf, ProviderError } from '../models/provider.js'
import type { ResponseBuilder } from '../models/response-builder.js'
import type { Work } from './core.js'

export interface EndedCall {
  request: ModelRequest
  response: ResponseBuilder
  start: number
  stop?: ResponseStop
  error?: unknown
}

function errorTypeOf({ run }: Work, error: unknown): string {
  if (run.signal.aborted) return 'interrupted'
  return error instanceof ProviderError ? (error.status?.toString() ?? 'PROVIDER_ERROR') : '_OTHER'
}

/** One try of a model call, whether or not it was answered. */
export function traceModelCall(
  work: Work,
  modelId: string,
  { request, response, start, stop, error }: EndedCall,
): void {
  const { task } = work.assignment
  const { usage } = response
  work.core.tracer?.record(task, {
    id: newId('contextBuild'),
    name: `chat ${request.model}`,
    isClient: true,
    start,
    end: Date.now(),
    error: stop ? null : errorTypeOf(work, error),
    attributes: {
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': providerNameOf(modelId),
      'gen_ai.conversation.id': task.sessionId,
      'gen_ai.request.model': request.model,
      'gen_ai.request.stream': true,
      'gen_ai.request.max_tokens': request.settings.maxTokens,
      'gen_ai.request.temperature': request.settings.temperature,
      'gen_ai.output.type': request.outputSchema && 'json',
      'gen_ai.response.finish_reasons': stop && [finishReasonOf(stop)],
      // The conventions count cached tokens as part of the input.
      'gen_ai.usage.input_tokens': usage && inputTokensOf(usage),
      'gen_ai.usage.output_tokens': usage?.outputTokens,
      'gen_ai.usage.cache_read.input_tokens': usage?.cacheReadTokens,
      // The conventions have renamed it, and backends know one name or the other.
      'gen_ai.usage.cache_write.input_tokens': usage?.cacheWriteTokens,
      'gen_ai.usage.cache_creation.input_tokens': usage?.cacheWriteTokens,
    },
    content: () => ({
      'gen_ai.system_instructions': JSON.stringify([{ type: 'text', content: request.system }]),
      'gen_ai.input.messages': JSON.stringify(
        request.turns.map(({ role, parts }) => ({ role, parts: partsOf(parts) })),
      ),
      'gen_ai.output.messages': JSON.stringify([
        { role: 'assistant', parts: partsOf(response.blocks), finish_reason: stop ? finishReasonOf(stop) : 'error' },
      ]),
    }),
  })
}
