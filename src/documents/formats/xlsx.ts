import readWorkbook from 'read-excel-file/node'
import { sheetOf } from './tables.js'

function textOf(value: unknown): string {
  if (value instanceof Date)
    return Number.isNaN(+value)
      ? ''
      : value
          .toISOString()
          .replace(/T00:00:00\.000Z|\.\d+Z/, '')
          .replace('T', ' ')
  // Excel shows 15 digits, and stores 0.1 + 0.2 with more.
  return typeof value === 'number' ? String(Number(value.toPrecision(15))) : String(value ?? '')
}

/** Each sheet under its name, with the results of its formulas. */
export async function readXlsx(bytes: Buffer, title: string): Promise<string> {
  const sheets = (await readWorkbook(bytes)).flatMap(({ sheet, data }) => {
    const table = sheetOf(data.map((row) => row.map(textOf)))
    return table ? `## ${sheet}\n\n${table}` : []
  })
  return sheets.length > 0 ? [`# ${title}`, ...sheets].join('\n\n') : ''
}
