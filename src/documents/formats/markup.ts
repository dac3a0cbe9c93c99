import Turndown from 'turndown'
import { cellText, tableOf } from './tables.js'

// Marks that survive the conversion of a table's parts. A document's own are taken out first.
const [cellEnd, rowEnd, goesDown] = ['\uf8f0', '\uf8f1', '\uf8f2']

const spanOf = (given: string | null, most: number) => Math.max(1, Math.min(Number(given) || 1, most))

/** A cell that spans rows is repeated in each, so that every row reads alone and keeps its columns. */
function rowsOf(text: string): string[][] {
  const above: { text: string; rowsLeft: number }[] = []
  return text.split(rowEnd).map((line) => {
    const [given, row] = [line.split(cellEnd).slice(0, -1).reverse(), [] as string[]]
    while (given.length > 0 || above[row.length]?.rowsLeft) {
      const carried = above[row.length]
      const [own = '', span = 1] = carried?.rowsLeft
        ? [carried.text, carried.rowsLeft]
        : (given.pop() ?? '').split(goesDown)
      above[row.length] = { text: own, rowsLeft: Number(span) - 1 }
      row.push(own)
    }
    return row
  })
}

const turndown = new Turndown({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' })
// The text is for search and for a model, and a quote from it should read as the original does.
turndown.escape = (text) => text
turndown
  .remove(['script', 'style', 'noscript', 'template', 'del', 'title'])
  .addRule('plain', { filter: ['em', 'i', 'strong', 'b'], replacement: (text) => text })
  .addRule('power', { filter: 'sup', replacement: (text) => (/^[-−+]?\d+$/.test(text) ? `^${text}` : text) })
  .addRule('struck', { filter: (node) => /^(S|STRIKE)$/.test(node.nodeName), replacement: (text) => `~~${text}~~` })
  .addRule('label', {
    filter: ['summary', 'button'],
    replacement: (text, node) => (/^H\d$/.test(node.parentNode?.nodeName ?? '') ? text : `\n\n${text}\n\n`),
  })
  .addRule('image', { filter: 'img', replacement: (_text, node) => node.getAttribute('alt') ?? '' })
  .addRule('inner link', {
    filter: (node) => node.nodeName === 'A' && !/^https?:/.test(node.getAttribute('href') ?? ''),
    replacement: (text) => text,
  })
  .addRule('cell', {
    filter: ['td', 'th'],
    replacement: (text, node) =>
      text +
      `${goesDown}${Math.floor(spanOf(node.getAttribute('rowspan'), 1000))}${cellEnd}`.repeat(
        spanOf(node.getAttribute('colspan'), 50),
      ),
  })
  .addRule('row', { filter: 'tr', replacement: (text) => text + rowEnd })
  .addRule('caption', { filter: 'caption', replacement: () => '' })
  .addRule('table', {
    filter: 'table',
    replacement(text, node) {
      const rows = rowsOf(text).filter((row) => row.some((cell) => cell.trim()))
      // One that holds headings or other tables, or has one column, only lays the page out.
      const isLayout = rows.every((row) => row.length === 1) || Boolean(node.querySelector('table, h1, h2'))
      const body = isLayout ? rows.flat().join('\n\n') : tableOf(rows.map((row) => row.map(cellText)))
      return `\n\n${node.querySelector('caption')?.textContent ?? ''}\n\n${body}\n\n`
    },
  })

// The library drops an empty cell, which would shift its row.
const withFilledCells = (html: string) => html.replace(/<\/t[dh]>/gi, '\u200b$&')

export const markdownOf = (html: string) =>
  turndown
    .turndown(withFilledCells(html.replace(/[\uf8f0-\uf8f2]/g, '')))
    .replace(/\uf8f2\d+| ?\u200b|[\uf8f0\uf8f1\u00ad]/g, '')
    .replaceAll('\u00a0', ' ')
    .replace(/\n\s*\n/g, '\n\n')
