import { type ModelRequest, type Overflow, type Remedy, shownImages } from './provider.js'

/** What a request held that could be left out of the next. */
export interface Sent {
  tools: boolean
  schema: boolean
  sealed: boolean
  images: boolean
}

/** Whether tools and a schema went out is for the adapter to say, since it may leave them out. */
export const sentWith = ({ turns }: ModelRequest, chosen: Pick<Sent, 'tools' | 'schema'>): Sent => ({
  ...chosen,
  sealed: turns.some(({ parts }) => parts.some(({ type }) => type === 'sealed')),
  images: shownImages(turns).length > 0,
})

const tooLong =
  /(prompt|input) is too long|context[ _](length|size|window|limit)|input token count|input tokens exceed|request_too_large|maximum prompt length|exceeded model token limit|exceeds max(imum)? length|range of input length/i
/** One request is more than the account may send in a minute, so no wait cures it. */
const aboveRateLimit = /request too large.*tokens per min/i
const noTools =
  /not support (tool|function)|--jinja|--enable-auto-tool-choice|support tool use|(tools|tool use|(tool|function) calling)\W* (is|are) not (supported|enabled)/i
const badSchema =
  /output_config\.format|(output|response)[ _]format|json[ _]?schema|structured output|grammar|schema is too/i
const badSeal =
  /thinking|signature|reasoning(?![_.]effort)|encrypted.content|extra_content|server_tool_use|_tool_result/i
const badImage = /image|vision|multi-?modal|mmproj/i
const countsTokens = /token|context/i

/** No status or code tells these refusals apart across servers, so their words do. llama.cpp gives some a 500. */
export function remedyFor(status: number, words: string, sent: Sent): Remedy | undefined {
  // Where a body is too large in bytes, its images are the likely cause.
  if (sent.images && (status === 415 || (status === 413 && !countsTokens.test(words)))) return 'dropImages'
  if (status === 413 || (status === 429 && aboveRateLimit.test(words))) return 'shorten'
  if (![400, 404, 422, 500, 501].includes(status)) return undefined
  if (tooLong.test(words)) return 'shorten'
  if (sent.tools && noTools.test(words)) return 'dropTools'
  if (sent.images && badImage.test(words)) return 'dropImages'
  if (sent.schema && badSchema.test(words)) return 'dropSchema'
  if (sent.sealed && status < 500 && badSeal.test(words)) return 'unseal'
  return sent.images && (status === 400 || status === 422) ? 'dropImages' : undefined
}

const overflowWordings = [
  /(?<tokens>\d+) tokens > (?<window>\d+)/,
  /(?<tokens>\d+) \+ (?<output>\d+) > (?<window>\d+)/,
  /(?:length is|limit of) (?<window>\d+) tokens\D+(?<tokens>\d+) (?:input )?tokens/,
  /length is (?<window>\d+) but the request contains (?<tokens>\d+)/,
  /limit:? (?<window>\d+),? \(?requested:? (?<tokens>\d+)/i,
  /contains (?<tokens>\d+) tokens.{0,80}? (?<window>\d+) maximum/,
  /count \((?<tokens>\d+)\)\D+\((?<window>\d+)\)/,
  /"n_prompt_tokens":(?<tokens>\d+),"n_ctx":(?<window>\d+)/,
  /"n_ctx":(?<window>\d+),"n_prompt_tokens":(?<tokens>\d+)/,
  /input length should be \[\d+, ?(?<window>\d+)\]/i,
]

export function overflowIn(words: string): Overflow | undefined {
  const counts = overflowWordings.map((wording) => wording.exec(words)?.groups).find(Boolean)
  if (!counts) return undefined
  return { tokens: Number(counts.tokens) || undefined, window: Number(counts.window) - Number(counts.output ?? 0) }
}
