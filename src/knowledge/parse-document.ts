import { posix } from 'node:path'
import { unique } from '../lib/collections.js'
import { fieldOf, splitFrontMatter } from '../lib/front-matter.js'
import { cleanText, firstChars, isBlank, pageEnd } from '../lib/text.js'
import { asTag } from '../search/terms.js'
import { type Block, markdownBlocks, plainBlocks } from './markdown.js'
import type { Format } from './tables.js'

const longestChunk = 2400
/** A heading stays with what follows it. Past `manyChunks`, sections this short are joined too, to bound the index. */
const [shortestChunk, manyChunks] = [200, 2000]
const [summaryLength, titleLength, mostTags] = [500, 300, 10]

export interface Chunk {
  /** Of its section. Null above the first, and under the title. */
  heading: string | null
  text: string
  page?: number
}

export interface ParsedDocument {
  title: string
  summary: string
  tags: string[]
  /** At least one. */
  chunks: Chunk[]
}

/** Cuts at the end of a line, a sentence or a word, whichever comes first in the second half of a piece. */
function* cut(source: string, longestChunk: number): Generator<string> {
  for (let start = 0; start < source.length; ) {
    let piece = firstChars(source.slice(start, start + longestChunk * 2), longestChunk)
    if (start + piece.length < source.length) {
      const ends = ['\n', '. ', '。', ' '].map((mark) => piece.lastIndexOf(mark))
      piece = piece.slice(0, (ends.find((end) => end > piece.length / 2) ?? piece.length) + 1)
    }
    start += piece.length
    yield piece
  }
}

const tableRule = /^(?=.*\|)[|: \t]*-[-|: \t]*$/

/** Each piece of a long table starts with its column names. */
function piecesOf(source: string): string[] {
  const lines = source.length > longestChunk ? source.split('\n', 20) : []
  const rule = lines.findIndex((line) => line.length < longestChunk && tableRule.test(line))
  const header = rule > 0 ? firstChars(`${lines[rule - 1]}\n${lines[rule]}`, longestChunk / 2) : ''
  return [...cut(source, longestChunk - header.length)].map((piece, index) =>
    index > 0 && header ? `${header}\n${piece}` : piece,
  )
}

function chunksOf(blocks: (Block & { page?: number })[], title: string): Chunk[] {
  let current: Chunk = { heading: null, text: '', page: blocks[0]?.page }
  const chunks = [current]
  let hasBody = false
  const begin = (heading: string | null, page = current.page) => {
    current = { heading, text: '', page }
    chunks.push(current)
    hasBody = false
  }
  for (const { source, heading, page } of blocks) {
    if (page !== current.page) begin(current.heading, page)
    if (heading) {
      const name = heading.text === title ? null : firstChars(heading.text, titleLength) || null
      if (current.text.length >= shortestChunk || (hasBody && chunks.length < manyChunks)) begin(name)
      else if (!hasBody) current.heading = name
    }
    if (heading?.text === title) continue
    for (const piece of piecesOf(source)) {
      if (current.text.length + piece.length > longestChunk && current.text.length >= shortestChunk)
        begin(current.heading)
      current.text += current.text ? `\n\n${piece}` : piece
      hasBody ||= !heading
    }
  }
  return chunks.filter(({ text }, index) => index === 0 || !isBlank(text))
}

function summaryOf(blocks: Block[]): string {
  let summary = ''
  for (const block of blocks) {
    if (summary.length > summaryLength * 2) break
    summary = `${summary} ${block.prose()}`.trim()
  }
  return firstChars(summary, summaryLength)
}

function tagsOf(declared: unknown, blocks: Block[]): string[] {
  const listed = typeof declared === 'string' ? declared.split(',') : Array.isArray(declared) ? declared : []
  const headings = blocks.flatMap(({ heading }) => (heading?.level === 2 ? heading.text : []))
  const tags = [...listed, ...headings].flatMap((tag) => (typeof tag === 'string' && asTag(tag)) || [])
  return unique(tags).slice(0, mostTags)
}

/** Takes `plainLines`. */
export function parseDocument(key: string, content: string, format: Format, givenTags?: string[]): ParsedDocument {
  const { fields, body } = format === 'pages' ? { fields: {}, body: content } : splitFrontMatter(content)
  const ofPage = (text: string, index: number) =>
    markdownBlocks(text, key).map((block) => ({ ...block, page: index + 1 }))
  const blocks =
    format === 'pages'
      ? body.split(pageEnd).flatMap(ofPage)
      : format === 'text'
        ? plainBlocks(body)
        : markdownBlocks(body, key)
  const named = [fieldOf(fields, 'title'), blocks.find(({ heading }) => heading?.text)?.heading?.text].find(
    (name): name is string => typeof name === 'string' && !isBlank(name),
  )
  const title = firstChars(cleanText(named ?? posix.basename(key)).trim(), titleLength)
  const tags = givenTags ? tagsOf(givenTags, []) : tagsOf(fieldOf(fields, 'tags'), blocks)
  return { title, summary: summaryOf(blocks), tags, chunks: chunksOf(blocks, title) }
}
