import JSZip from 'jszip'
import readWorkbook from 'read-excel-file/node'
import { sheetOf } from './tables.js'

/** Excel counts a time of day or a duration from here. */
const [timeZero, firstDate] = [Date.UTC(1899, 11, 30), Date.UTC(1900, 1)]

function timeOf(ms: number): string {
  const seconds = Math.round(ms / 1000)
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60]
  return parts.map((part) => String(Math.floor(part)).padStart(2, '0')).join(':')
}

/** For each sheet, in the workbook's order. */
async function readHidden(bytes: Buffer): Promise<boolean[]> {
  const xml = await (await JSZip.loadAsync(bytes)).file('xl/workbook.xml')?.async('string')
  return (xml?.match(/<(\w+:)?sheet [^<]*/g) ?? []).map((sheet) => / state="(veryH|h)idden"/.test(sheet))
}

function textOf(value: unknown): string {
  if (value instanceof Date && +value >= timeZero && +value < firstDate) return timeOf(+value - timeZero)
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

/** Each visible sheet under its name, with the results of its formulas. */
export async function readXlsx(bytes: Buffer, title: string): Promise<string> {
  const hidden = await readHidden(bytes)
  const sheets = (await readWorkbook(bytes)).flatMap(({ sheet, data }, index) => {
    if (hidden[index]) return []
    const table = sheetOf(data.map((row) => row.map(textOf)))
    return table ? `## ${sheet}\n\n${table}` : []
  })
  return sheets.length > 0 ? [`# ${title}`, ...sheets].join('\n\n') : ''
}
