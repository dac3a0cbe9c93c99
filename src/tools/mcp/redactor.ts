import { unique } from '../../lib/collections.js'
import { isPlainObject, type Json } from '../../lib/json.js'
import { cleanText } from '../../lib/text.js'

const marker = '[hidden]'
/** A shorter value would also be found inside other words. */
const distinctLength = 8
const proseKeywords = ['description', 'title', 'default', 'examples']

const inJson = (text: string) => JSON.stringify(text).slice(1, -1)
const asCodeUnit = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`

/** As it is, in a URL, and in JSON: plain, nested, and as Python and Go escape it. */
function formsOf(value: string): string[] {
  const json = inJson(value)
  const escaped = [/[\u0080-\uffff]/g, /[<>&]/g].map((chars) => json.replace(chars, asCodeUnit))
  return [value, encodeURIComponent(value.toWellFormed()), json, inJson(json), ...escaped]
}

/** Takes secrets out of whatever a server says. It finds a secret that is repeated, not one that is disguised. */
export class Redactor {
  longestForm = 0
  private distinct: string[] = []
  private words: RegExp | undefined
  private readonly secrets = new Set<string>()

  constructor(secrets: readonly string[]) {
    this.learn(...secrets)
  }

  learn(...more: string[]): void {
    if (more.every((secret) => this.secrets.has(secret))) return
    for (const secret of more) this.secrets.add(secret)
    const forms = unique([...this.secrets].flatMap((secret) => formsOf(secret.trim())))
      .filter(Boolean)
      .sort((a, b) => b.length - a.length)
    this.longestForm = forms[0]?.length ?? 0
    this.distinct = forms.filter(({ length }) => length >= distinctLength)
    const short = forms.slice(this.distinct.length).map((form) => form.replace(/[^a-z\d]/gi, asCodeUnit))
    this.words =
      short.length > 0
        ? new RegExp(`(?:(?<![a-zA-Z\\d])|(?<=\\\\[nrt]))(?:${short.join('|')})(?![a-zA-Z\\d])`, 'g')
        : undefined
  }

  text(text: string): string {
    const rest = this.identifier(text)
    return this.words ? rest.replace(this.words, marker) : rest
  }

  /** Leaves short values alone: one that equals a name or a keyword is a coincidence. */
  identifier(text: string): string {
    return cleanText(this.distinct.reduce((rest, form) => rest.replaceAll(form, marker), text))
  }

  schema(value: Json, isProse = false): Json {
    if (typeof value === 'string') return isProse ? this.text(value) : this.identifier(value)
    if (Array.isArray(value)) return value.map((item) => this.schema(item, isProse))
    if (!isPlainObject(value)) return value
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        this.identifier(key),
        this.schema(item, proseKeywords.includes(key)),
      ]),
    )
  }
}
