/** Replaces what Postgres or a provider would refuse (NUL, half a surrogate pair) with U+FFFD. */
export const cleanText = (text: string) => text.toWellFormed().replaceAll('\0', '\uFFFD')

export const isBlank = (text: string) => !/[^\s\p{Cc}]/u.test(text)

export function endsInHalfPair(text: string): boolean {
  const last = text.charCodeAt(text.length - 1)
  return last >= 0xd800 && last <= 0xdbff
}

/** The first `count` characters, never cutting a surrogate pair. */
export function firstChars(text: string, count: number): string {
  if (text.length <= count) return text
  let end = 0
  for (let taken = 0; taken < count && end < text.length; taken++) {
    end += (text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1
  }
  return text.slice(0, end)
}

/** The last `count` characters, never cutting a surrogate pair. */
export const lastChars = (text: string, count: number) => [...text.slice(-2 * count)].slice(-count).join('')

/** The longest start of the text that fits in `bytes` of UTF-8. */
export function firstBytes(text: string, bytes: number): string {
  if (text.length * 3 <= bytes) return text
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read)
}

/** Matches a name against a pattern in which `*` stands for any run of characters. Linear: no backtracking. */
export function matchesWildcard(pattern: string, name: string): boolean {
  const [head = '', ...rest] = pattern.split('*')
  const tail = rest.pop()
  if (tail === undefined) return name === head
  if (!name.startsWith(head)) return false
  let position = head.length
  for (const part of rest) {
    const index = name.indexOf(part, position)
    if (index < 0) return false
    position = index + part.length
  }
  return name.length - position >= tail.length && name.endsWith(tail)
}

/** Without a byte order mark, and with `\n` for every line end. */
export const plainLines = (text: string) => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')

/** What a tool's function returned, as the model is given it. */
export const textOrJson = (value: unknown) =>
  typeof value === 'string'
    ? value
    : (JSON.stringify(value, (_key, item: unknown) => (typeof item === 'bigint' ? String(item) : item)) ?? '')

/** Its length as Postgres counts it. */
export const charsOf = (text: string) => text.length - (text.match(/[\udc00-\udfff]/g)?.length ?? 0)

/** Stands between the pages of a PDF's text. */
export const pageEnd = '\f'
