import { holdsInexactNumber, parseKeepingDigits, parseMarked, stringifyMarked } from '../lib/exact-json.js'
import { cleanDeep, isPlainObject, isTooDeep, type JsonObject } from '../lib/json.js'
import { cleanText, endsInHalfPair, firstChars, isBlank } from '../lib/text.js'
import { type Claim, MarkerFilter } from './citations.js'
import type { CallUsage, ResponseBlock, ToolCall } from './provider.js'

export type DeltaKind = 'text' | 'thinking'

/** Gathers a streamed response. The text of its blocks is exactly the deltas that it passed on, joined. */
export class ResponseBuilder {
  readonly blocks: ResponseBlock[] = []
  /** Undefined until the provider has counted something. */
  usage: CallUsage | undefined
  /** What the provider says of a refusal. */
  stopDetails: string | undefined
  /** How the request departed from the adapter's usual one, as its `bodyOf` takes that. */
  quirks: string[] = []
  /** The first half of a surrogate pair, kept until the second arrives. */
  private held: { kind: DeltaKind; text: string } | undefined

  readonly claims: Claim[] = []
  private textLength = 0
  private readonly markers: MarkerFilter | undefined

  constructor(
    private readonly onDelta: (kind: DeltaKind, text: string) => void,
    /** The model has been given markers to cite by. */
    mayCite = false,
  ) {
    const claim = (ref: string) => this.claims.push({ ref, end: this.textLength })
    this.markers = mayCite ? new MarkerFilter((text) => this.appendWhole('text', text), claim) : undefined
  }

  append(kind: DeltaKind, piece: string): void {
    if (kind === 'thinking' && piece) this.markers?.flush()
    if (kind === 'text' && this.markers) this.markers.push(piece)
    else this.appendWhole(kind, piece)
  }

  /** For where a provider's block of text starts or ends: how much text there is, with none held back. */
  textBoundary(): number {
    this.markers?.flush()
    return this.textLength
  }

  /** For a provider that counts from a boundary, and includes the markers in its count. */
  placeOf(boundary: number, distance: number): number {
    return this.markers?.placeOf(boundary, distance) ?? boundary + distance
  }

  private appendWhole(kind: DeltaKind, piece: string): void {
    if (this.held?.kind !== kind) this.endPair()
    let text = (this.held?.text ?? '') + piece
    this.held = undefined
    if (endsInHalfPair(text)) {
      this.held = { kind, text: text.slice(-1) }
      text = text.slice(0, -1)
    }
    this.emit(kind, text)
  }

  /** Attaches the provider's signed form to the thinking so far, which may be none. */
  sealThinking(sealed: JsonObject): void {
    this.endBlock()
    const last = this.blocks.at(-1)
    if (last?.type === 'thinking' && !last.sealed) last.sealed = sealed
    else this.blocks.push({ type: 'thinking', text: '', sealed })
  }

  addOpaque(sealed: JsonObject): void {
    this.endBlock()
    this.blocks.push({ type: 'opaque', sealed })
  }

  addCall(id: string, name: string, argumentsJson: string): void {
    this.endBlock()
    this.blocks.push({ type: 'call', id: cleanText(id), name: cleanText(name), ...readArguments(argumentsJson) })
  }

  endBlock(): void {
    this.markers?.flush()
    this.endPair()
  }

  private endPair(): void {
    const { held } = this
    this.held = undefined
    if (held) this.emit(held.kind, held.text)
  }

  private emit(kind: DeltaKind, piece: string): void {
    if (!piece) return
    const text = cleanText(piece)
    const last = this.blocks.at(-1)
    if (last?.type === kind && !('sealed' in last)) last.text += text
    else this.blocks.push({ type: kind, text })
    if (kind === 'text') this.textLength += text.length
    this.onDelta(kind, text)
  }
}

/** For arguments that `parseMarked` has read. */
export function argumentsOf(marked: JsonObject): Pick<ToolCall, 'input' | 'inputJson'> {
  const json = stringifyMarked(marked)
  return holdsInexactNumber(json)
    ? { input: parseKeepingDigits(json) as JsonObject, inputJson: json }
    : { input: marked }
}

function readArguments(json: string): Pick<ToolCall, 'input' | 'inputJson' | 'inputFault'> {
  const given = parseMarked(json)
  if (isBlank(json) || given === null) return { input: {} }
  // Some servers encode the arguments twice.
  const input = typeof given === 'string' ? parseMarked(given) : given
  if (isTooDeep(input)) return { input: {}, inputFault: 'they are nested too deeply' }
  if (isPlainObject(input)) return argumentsOf(cleanDeep(input))
  return { input: {}, inputFault: `they are not a JSON object: ${cleanText(firstChars(json, 200))}` }
}
