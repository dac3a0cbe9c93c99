import markdownIt, { type Env, type Token } from 'markdown-it'
import { badInput } from '../lib/errors.js'
import { firstChars } from '../lib/text.js'

/** A top-level piece of a document, as its source. */
export interface Block {
  source: string
  /** For a heading. */
  heading?: { level: number; text: string }
  /** The plain text of its paragraphs. It is worked out only when asked for. */
  prose(): string
}

const inlineParser = markdownIt({ html: true })
// Only headings and the first paragraphs need inline markup. Tables can take memory, and quotes time, out of all
// proportion to their text, and both do as well when read as paragraphs.
const blockParser = markdownIt({ html: true }).disable(['inline', 'table', 'blockquote'])

const mostTokens = 600_000
const patienceMs = 5000

// No text may hold the process up, or fill its memory.
blockParser.block.ruler.before('code', 'bounds', ({ tokens, env }) => {
  if (tokens.length > mostTokens || performance.now() > Number(env.deadline)) {
    throw badInput('files', `${env.key} has too many blocks to be read as Markdown. Split it, or load it as .txt`)
  }
  return false
})

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim()

function plainText(source: string, env: Env): string {
  const parts = inlineParser.parseInline(firstChars(source, 5000), env)[0]?.children ?? []
  const textOf = ({ type, content }: Token) =>
    type === 'text' || type === 'code_inline' ? content : type.endsWith('break') ? ' ' : ''
  return oneLine(parts.map(textOf).join(''))
}

/** What documentation sites add to Markdown, and a reader of the page never sees. */
const siteMarkup = /^(:::|\[\[toc\]\]|\[!\w+\]|import\s.*\sfrom\s|export\s+(const|default)\s).*$/gim
const quoteMarks = /^[> ]+/gm
const tableRule = /^[|: -]{3,}$/m
const anchor = /\s?\{#[^{}]*\}$/

export function markdownBlocks(text: string, key: string): Block[] {
  const env = { key, deadline: performance.now() + patienceMs }
  const lines = text.split('\n')
  const groups: Token[][] = []
  for (const token of blockParser.parse(text, env)) {
    if (token.level === 0 && token.map) groups.push([token])
    else groups.at(-1)?.push(token)
  }
  return groups.map((tokens) => {
    const [first, second] = tokens
    const paragraphs = () => tokens.filter((_token, index) => tokens[index - 1]?.type === 'paragraph_open')
    return {
      source: lines.slice(...(first?.map ?? [0, 0])).join('\n'),
      heading:
        first?.type === 'heading_open'
          ? { level: Number(first.tag.slice(1)), text: plainText(second?.content ?? '', env).replace(anchor, '') }
          : undefined,
      prose: () =>
        oneLine(
          paragraphs()
            .slice(0, 100)
            .filter(({ content }) => !(content.includes('|') && tableRule.test(content)))
            .map(({ content }) => plainText(content.replace(quoteMarks, '').replace(siteMarkup, ''), env))
            .join(' '),
        ),
    }
  })
}

export const plainBlocks = (text: string): Block[] =>
  text.split(/\n[ \t]*\n/).map((source) => ({ source, prose: () => oneLine(source) }))
