import { setTimeout as sleep } from 'node:timers/promises'
import { firstChars } from '../lib/text.js'
import type { Provider } from './adapter.js'
import { markerOf } from './citations.js'
import type { ModelFacts } from './facts.js'
import type { ModelRequest, ResponseStop, ToolSpec } from './provider.js'
import type { ResponseBuilder } from './response-builder.js'

const notice = 'This is offline/demo, not a language model.'
const wordMs = 15

/** The tool whose name stands in the text, as `list_agents` or "list agents", with any JSON object that follows. */
function requestedCall(text: string, tools: ToolSpec[]): { name: string; argumentsJson: string } | undefined {
  const words = text.toLowerCase().replaceAll('_', ' ')
  const tool = tools.find(({ name }) => words.includes(name.toLowerCase().replaceAll('_', ' ')))
  const start = text.indexOf('{')
  return tool && { name: tool.name, argumentsJson: start < 0 ? '' : text.slice(start, text.lastIndexOf('}') + 1) }
}

function describeTools(tools: ToolSpec[]): string {
  if (tools.length === 0) return ''
  const names = tools.map(({ name }) => name).join(', ')
  return `\n\nName a tool, with its arguments as JSON if it needs any, and I will call it for real: ${names}.`
}

/** A list in Markdown, with a line for each value. */
function outlineOf(value: unknown, indent = ''): string {
  if (typeof value !== 'object' || value === null) return ` ${String(value ?? 'none').replace(/\s+/g, ' ')}`
  const lines = Object.entries(value).map(([name, inner], index) => {
    const label = Array.isArray(value) ? `Item ${index + 1}` : name
    return `\n${indent}- ${label}:${outlineOf(inner, `${indent}  `)}`
  })
  return lines.join('') || ' none'
}

function readable(result: string): string {
  try {
    return /^[[{]/.test(result) ? outlineOf(JSON.parse(result)).trim() : result
  } catch {
    return result
  }
}

/** Answers without a key, by rule, so that a newcomer can watch streaming and tool calls work. */
export class DemoProvider implements Provider {
  bodyOf = ({ system, tools, turns }: ModelRequest) => ({ system, tools, turns })

  async listModels(): Promise<Map<string, ModelFacts>> {
    const price = { input: 0, output: 0 }
    return new Map([['demo', { contextTokens: 200_000, supportsTools: true, supportsImages: false, price }]])
  }

  async respond(request: ModelRequest, response: ResponseBuilder, signal: AbortSignal): Promise<ResponseStop> {
    const say = async (text: string) => {
      for (const word of text.match(/\S*\s*/g) ?? []) {
        response.append('text', word)
        await sleep(wordMs, undefined, { signal })
      }
    }
    const last = request.turns.at(-1)?.parts.at(-1)
    if (last?.type === 'result') {
      await say(
        `${notice} The tool ${last.isError ? 'failed' : 'answered'}:\n\n${firstChars(readable(last.text), 600)}`,
      )
      return 'END_TURN'
    }
    const text = last?.type === 'text' ? last.text : ''
    const call = request.forbidTools ? undefined : requestedCall(text, request.tools)
    if (call) {
      await say(`${notice} Calling ${call.name}.`)
      response.addCall(`demo_${request.turns.length}`, call.name, call.argumentsJson)
      return 'TOOL_USE'
    }
    const [source] = request.turns.at(-1)?.parts.flatMap((part) => ('sources' in part && part.sources) || []) ?? []
    const found = source
      ? `\n\nThe best passage starts: ${firstChars(source.text.split('\n')[0] ?? '', 200)} ${markerOf(source.ref)}`
      : ''
    await say(
      `${notice} You wrote: "${firstChars(text, 200)}"${found}${describeTools(request.tools)}\n\n` +
        'For real answers, start the server with ANTHROPIC_API_KEY or OPENAI_API_KEY set.',
    )
    return 'END_TURN'
  }
}
