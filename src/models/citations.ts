/** A passage that a model may cite. */
export interface Source {
  ref: string
  title: string
  text: string
  key?: string | null
  page?: number
  url?: string
}

export interface Cited {
  sources?: Source[]
  /** If set, this and the sources say all that the part's text does, so a provider's own blocks may take its place. */
  lead?: string
}

/** What a model or its provider says that a stretch of the response's text rests on. It has yet to be checked. */
export interface Claim {
  ref?: string
  /** Of a page that the provider's own search found. */
  web?: { url: string; title?: string | null }
  quote?: string
  /** Without it, the stretch is the sentence that ends at `end`. */
  start?: number
  end: number
}

export const markerOf = (ref: string) => `[cite:${ref}]`

const marker = /( ?\[cite:[^\]\n]{0,80}\])/
const unfinished = / ?(\[(c(i(t(e(:[^\]\n]{0,80})?)?)?)?)?)?$/

/** Takes the markers out of streamed text. What may be the start of one is held back until that is clear. */
export class MarkerFilter {
  private held = ''
  private passed = 0
  private readonly cuts: { at: number; length: number }[] = []

  constructor(
    private readonly onText: (text: string) => void,
    private readonly onRef: (ref: string) => void,
  ) {}

  push(piece: string): void {
    const pieces = (this.held + piece).split(marker)
    const last = pieces.pop() ?? ''
    for (const [index, one] of pieces.entries()) {
      if (index % 2 === 0) this.pass(one)
      else {
        this.cuts.push({ at: this.passed, length: one.length })
        for (const ref of one.match(/[\da-f]{6}/g) ?? []) this.onRef(ref)
      }
    }
    const tail = Math.max(0, last.length - 100)
    const cut = tail + last.slice(tail).search(unfinished)
    this.held = last.slice(cut)
    this.pass(last.slice(0, cut))
  }

  /** Where a place in the text that is left lies, given its distance from `from` in the text with its markers. */
  placeOf(from: number, distance: number): number {
    let place = from + distance
    for (const { at, length } of this.cuts) if (at >= from && at < place) place = Math.max(at, place - length)
    return place
  }

  private pass(text: string): void {
    this.passed += text.length
    this.onText(text)
  }

  /** A marker that was cut off is dropped. */
  flush(): void {
    const { held } = this
    this.held = ''
    if (held && !held.includes('[cite:')) this.pass(held)
  }
}
