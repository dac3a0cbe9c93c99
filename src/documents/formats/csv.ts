import Papa from 'papaparse'
import { unreadable } from '../unreadable.js'
import { sheetOf } from './tables.js'

const separators = [',', ';', '\t', '|']

/** The one that splits the most lines into the same number of cells, so that a title on top does not mislead. */
function separatorOf(text: string): string {
  const scores = separators.map((delimiter) => {
    const widths = Papa.parse<string[]>(text, { delimiter, preview: 100 }).data.map((row) => row.length)
    const fits = widths.map((width) =>
      width > 1 ? widths.filter((other) => other === width).length + width / 1000 : 0,
    )
    return Math.max(0, ...fits)
  })
  return separators[scores.indexOf(Math.max(...scores))] ?? ','
}

export function readCsv(given: string): string {
  const [hint = '', named] = /^"?sep=(.)"?\n/i.exec(given) ?? []
  const text = given.slice(hint.length)
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: named ?? separatorOf(text) })
  const open = errors.find(({ code }) => code === 'MissingQuotes')
  if (open) throw unreadable(`has a quotation mark in row ${(open.row ?? 0) + 1} that is never closed`)
  const stray = errors.find(({ code }) => code === 'InvalidQuotes')
  if (stray) throw unreadable(`has text after a closing quotation mark in row ${(stray.row ?? 0) + 1}`)
  return sheetOf(data)
}
