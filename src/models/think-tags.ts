import type { ResponseBuilder } from './response-builder.js'

const closingOf = new Map([
  ['<think>', '</think>'],
  ['<thought>', '</thought>'],
  ['[THINK]', '[/THINK]'],
  ['◁think▷', '◁/think▷'],
])

/** How much of the text's end could be the start of the tag. */
function overlap(text: string, tag: string): number {
  let length = Math.min(text.length, tag.length - 1)
  while (length > 0 && !text.endsWith(tag.slice(0, length))) length--
  return length
}

/** Passes on a response's content, of which a leading `<think>…</think>` is thinking. A tag may come in pieces. */
export class ThinkTags {
  private place: 'start' | 'inside' | 'after' | 'text' = 'start'
  private closing = ''
  private held = ''

  constructor(private readonly response: ResponseBuilder) {}

  append(piece: string): void {
    const text = this.held + piece
    this.held = ''
    if (this.place === 'text') this.response.append('text', text)
    else if (this.place === 'start') this.readStart(text)
    else if (this.place === 'inside') this.readThinking(text)
    else if (text.trimStart()) this.beginText(text.trimStart())
  }

  /** Lets go of what might have become a tag. */
  end(): void {
    if (this.held) this.response.append(this.place === 'inside' ? 'thinking' : 'text', this.held)
    this.held = ''
  }

  private readStart(text: string): void {
    const start = text.trimStart()
    const opening = [...closingOf.keys()].find((tag) => start.startsWith(tag) || tag.startsWith(start))
    if (!opening) {
      this.beginText(text)
    } else if (start.length < opening.length) {
      this.held = text
    } else {
      this.place = 'inside'
      this.closing = closingOf.get(opening) ?? ''
      this.append(start.slice(opening.length))
    }
  }

  private readThinking(text: string): void {
    const end = text.indexOf(this.closing)
    const sure = end < 0 ? text.length - overlap(text, this.closing) : end
    this.response.append('thinking', text.slice(0, sure))
    if (end < 0) {
      this.held = text.slice(sure)
    } else {
      this.place = 'after'
      this.append(text.slice(end + this.closing.length))
    }
  }

  private beginText(text: string): void {
    this.place = 'text'
    this.response.append('text', text)
  }
}

/** Where the chat template writes the opening tag, the answer follows a closing tag that stands alone. */
export function afterUnopenedThinking(text: string): string {
  const end = text.indexOf('\n</think>\n')
  return end < 0 || /<think>|```/.test(text.slice(0, end)) ? text : text.slice(end + '\n</think>'.length).trimStart()
}
