import { randomBytes } from 'node:crypto'
import { type JsonObject, tryParseJson } from '../../lib/json.js'

/** An item of `delta.tool_calls`. Some server leaves out each of its fields. */
export interface CallFragment {
  index?: number | null
  id?: string | null
  function?: { name?: string | null; arguments?: string | JsonObject | null }
  /** Gemini's signature of the thinking behind the call. */
  extra_content?: JsonObject
}

export interface AssembledCall {
  index: number | undefined
  id: string
  name: string
  json: string
  extra: JsonObject
}

export const hasWholeArguments = ({ json }: AssembledCall) =>
  json.trimEnd().endsWith('}') && tryParseJson(json) !== undefined

/** Joins the fragments of a response's calls, trusting neither their indexes nor their ids to be there or unique. */
export class CallAssembler {
  private readonly calls: AssembledCall[] = []

  add(fragment: CallFragment): void {
    const given = fragment.function?.arguments ?? ''
    const piece = {
      index: fragment.index ?? undefined,
      id: fragment.id ?? '',
      name: fragment.function?.name ?? '',
      json: typeof given === 'string' ? given : JSON.stringify(given),
      extra: { ...(fragment.extra_content && { extra_content: fragment.extra_content }) },
    }
    const call = this.continuedBy(piece)
    if (call) {
      call.name ||= piece.name
      call.json += piece.json
      Object.assign(call.extra, piece.extra)
    } else if (piece.id || piece.name || piece.json) {
      this.calls.push(piece)
    }
  }

  /** Each with an id of its own. */
  finish(): AssembledCall[] {
    return this.calls.map((call) => {
      const ownsId = call.id && this.calls.find(({ id }) => id === call.id) === call
      return ownsId ? call : { ...call, id: `call_${randomBytes(12).toString('hex')}` }
    })
  }

  private continuedBy({ index, id, name, json }: AssembledCall): AssembledCall | undefined {
    const candidates = id ? this.calls.filter((call) => call.id === id) : this.calls
    const call = candidates.findLast((candidate) => index === undefined || candidate.index === index)
    if (!name) return call ?? candidates.at(-1)
    if (!call?.name) return call
    // Some servers repeat the name in every fragment, so it starts a call only after whole arguments.
    const startsAnother = name !== call.name || (hasWholeArguments(call) && (!id || json.trim() !== ''))
    return startsAnother ? undefined : call
  }
}
