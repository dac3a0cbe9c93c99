import { createRequire } from 'node:module'
import { getDocumentProxy } from 'unpdf'
import type { Limit } from '../../lib/limit.js'
import { isBlank } from '../../lib/text.js'
import { unreadable } from '../unreadable.js'

interface Line {
  text: string
  size: number
  y: number
  left: number
  right: number
  /** It has a wide gap, as a table's row does. */
  isRow: boolean
}

type Item = { str: string; transform: number[]; width: number; height: number }

/** Chinese, Japanese and Korean files often name one of these character maps, and do not embed it. */
const cMapUrl = createRequire(import.meta.url)
  .resolve('pdfjs-dist/package.json')
  .replace(/package\.json$/, 'cmaps/')

const unspacedEnd = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}，。、；：）]$/u
const listItem = /^([•●▪◦–*-]|\(?\w{1,2}[.)])\s/

/** In the order that the file draws them, which is nearly always the order of reading. */
function linesOf(items: readonly Item[]): Line[] {
  const lines: Line[] = []
  let spaced = false
  for (const {
    str,
    transform: [across = 1, up = 0, , , left = 0, bottom = 0],
    width,
    height: size,
  } of items) {
    // Along the text and across it, so that a rotated page has lines too.
    const angle = Math.atan2(up, across)
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
    const [x, y] = [left * cos + bottom * sin, bottom * cos - left * sin]
    const line = lines.at(-1)
    if (isBlank(str)) {
      spaced ||= str !== ''
      continue
    }
    if (!line || Math.abs(y - line.y) > Math.max(size, line.size) * 0.6) {
      lines.push({ text: str, size, y, left: x, right: x + width, isRow: false })
    } else {
      const gap = Math.abs(x - line.right)
      if (str.length > line.text.length) line.size = size
      line.text += (spaced || gap > size * 0.25) && !line.text.endsWith(' ') ? ` ${str}` : str
      line.isRow ||= gap > size * 1.5
      line.right = x + width
    }
    spaced = false
  }
  return lines
}

/** The size of most of the text. */
function usualSize(lines: readonly Line[]): number {
  const lengths = new Map<number, number>()
  for (const { size, text } of lines) lengths.set(Math.round(size), (lengths.get(Math.round(size)) ?? 0) + text.length)
  return [...lengths].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0
}

/** What goes between two lines: nothing or a space where the first only wrapped. */
function breakBetween(line: Line, next: Line): string {
  const drop = line.y - next.y
  const goesOn = /[\p{Ll},-]$/u.test(line.text) && /^\p{Ll}/u.test(next.text)
  if (Math.abs(line.size - next.size) > line.size * 0.15 && !goesOn) return '\n\n'
  if (!goesOn && (drop < 0 || drop > line.size * 1.9)) return line.isRow && next.isRow ? '\n' : '\n\n'
  const isShort = line.right - line.left < (next.right - next.left) * 0.8
  if (!goesOn && (line.isRow || next.isRow || isShort || listItem.test(next.text))) return '\n'
  return unspacedEnd.test(line.text) ? '' : ' '
}

function pageOf(lines: readonly Line[], bodySize: number): string {
  const pieces = lines.map((line, index) => {
    const [previous, next, text] = [lines[index - 1], lines[index + 1], line.text.trim()]
    const starts = !previous || breakBetween(previous, line) === '\n\n'
    const isHeading = starts && line.size > bodySize * 1.18 && text.length < 120 && /\p{L}{2}/u.test(text)
    const wraps = next && isHeading && breakBetween(line, next) === '\n'
    const gap = wraps ? ' ' : next ? breakBetween(line, next) : ''
    const isSplitWord = gap === ' ' && /\p{L}[-\u00ad]$/u.test(text)
    const rest = isSplitWord ? (/^\p{Ll}/u.test(next?.text ?? '') ? text.slice(0, -1) : text) : text + gap
    return isHeading ? `${line.size > bodySize * 1.6 ? '#' : '##'} ${rest}` : rest
  })
  return pieces.join('').normalize('NFC')
}

/** The text of each page. Larger type becomes a heading, and a word that was split at a line's end is joined. */
export async function readPdf(bytes: Buffer, mostPages: Limit): Promise<string[]> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, cMapUrl }).catch((error: Error) => {
    throw error.name === 'PasswordException' ? unreadable('needs a password to open') : error
  })
  try {
    mostPages.check(pdf.numPages, "The number of the file's pages")
    const pages: Line[][] = []
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number)
      pages.push(linesOf((await page.getTextContent()).items.filter((item) => 'str' in item)))
      page.cleanup()
    }
    if (pages.flat().length === 0) throw unreadable('has no text layer: it is a scan or a picture. Run OCR on it first')
    const bodySize = usualSize(pages.flat())
    return pages.map((lines) => pageOf(lines, bodySize))
  } finally {
    await pdf.loadingTask.destroy()
  }
}
