const filled = (row: readonly string[]) => row.filter(Boolean).length

export const cellText = (text: string) => text.replace(/\s+/g, ' ').trim().replaceAll('|', '\\|')

/** A Markdown table, whose header is the first row. */
export function tableOf(rows: readonly string[][]): string {
  const [header] = rows
  if (!header) return ''
  // Cells at the end of a row are left out if they are empty, so that one far cell does not widen every row.
  const line = (row: readonly string[]) => `| ${row.slice(0, row.findLastIndex(Boolean) + 1).join(' | ')} |`
  const rule = header.slice(0, header.findLastIndex(Boolean) + 1).map(() => '---')
  return [header, rule, ...rows.slice(1)].map(line).join('\n')
}

/** A sheet's rows. What stands above the header, such as a title, becomes paragraphs. */
export function sheetOf(given: readonly string[][]): string {
  const rows = given.map((row) => row.map(cellText)).filter(filled)
  const widest = Math.max(0, ...rows.slice(0, 50).map(filled))
  const first = Math.max(
    0,
    rows.findIndex((row) => filled(row) > widest / 2),
  )
  // A note may be spread over cells, but then it has gaps between them, and the names of columns have none.
  const isNames = (row: string[]) => filled(row) === widest && row.every((cell) => !/^[\d\s.,:%-]+$/.test(cell))
  const hasGaps = / {2}/.test(
    rows[first]
      ?.map((cell) => cell && 'x')
      .join(' ')
      .trim() ?? '',
  )
  const top = first + (hasGaps ? Math.max(0, rows.slice(first, first + 5).findIndex(isNames)) : 0)
  const table = rows.slice(top)
  const margin = table.reduce((least, row) => Math.min(least, row.findIndex(Boolean)), Infinity)
  const notes = rows.slice(0, top).map((row) => row.filter(Boolean).join(' '))
  return [...notes, tableOf(table.map((row) => row.slice(margin)))].join('\n\n')
}
