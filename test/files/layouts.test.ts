import JSZip from 'jszip'
import { expect, test } from 'vitest'
import { readDocument } from '../../src/documents/read-document.ts'
import { MarkerFilter } from '../../src/models/citations.ts'
import { detectLanguage } from '../../src/search/languages.ts'
import { zipOf } from '../support/documents.ts'

const most = { setting: 'MOST', value: 1e7 }
const limits = { filePages: most, fileExpandedBytes: most, documentBytes: most }
const read = async (name, body) => (await readDocument({ name, bytes: Buffer.from(body), limits })).text

const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`
const word = (body) =>
  `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`
const docx = (body) => zipOf({ 'word/document.xml': word(body) })

test('a cell that spans rows stands in each of them', async () => {
  const cell = (text, merge = '') => `<w:tc><w:tcPr>${merge}</w:tcPr>${paragraph(text)}</w:tc>`
  const rows = [
    cell('Plan') + cell('Region') + cell('Price'),
    cell('Pro', '<w:vMerge w:val="restart"/>') + cell('EU') + cell('10', '<w:vMerge w:val="restart"/>'),
    cell('', '<w:vMerge/>') + cell('US') + cell('', '<w:vMerge/>'),
    cell('Free') + cell('US') + cell('0'),
  ]
  expect(await read('a.docx', docx(`<w:tbl><w:tr>${rows.join('</w:tr><w:tr>')}</w:tr></w:tbl>`))).toContain(
    '| Pro | EU | 10 |\n| Pro | US | 10 |\n| Free | US | 0 |',
  )
})

test("a field's text is kept", async () => {
  const field = '<w:p><w:fldSimple w:instr="IF 2 > 1"><w:r><w:t>Acme Ltd</w:t></w:r></w:fldSimple></w:p>'
  expect(await read('a.docx', docx(field))).toBe('Acme Ltd')
})

test('a document that was written as a stream may embed a workbook', async () => {
  const archive = new JSZip()
    .file('word/embeddings/chart.xlsx', zipOf({ 'xl/workbook.xml': '<workbook/>' }))
    .file('word/document.xml', word(paragraph('Sales')))
  expect(await read('a.docx', await archive.generateAsync({ type: 'nodebuffer', streamFiles: true }))).toBe('Sales')
})

test('a page keeps its folded answers, tabs, notes and powers, and no other hidden text', async () => {
  const text = await read(
    'a.html',
    `<html><body><main><h1>Help</h1><p>${'We answer questions about orders every day. '.repeat(40)}</p>
    <h2><button aria-expanded="false">How long?</button></h2><div hidden><p>Thirty days.</p></div>
    <div role="tabpanel" style="display:none"><p>Tap Settings.</p></div><div hidden><p>Unseen.</p></div>
    <aside class="note"><p>This cannot be undone.</p></aside><p>Up to 10<sup>6</sup> units.</p></main></body></html>`,
  )
  expect(text).toContain('## How long?\n\nThirty days.\n\nTap Settings.\n\nThis cannot be undone.\n\nUp to 10^6 units.')
})

test('a page keeps every card and section, whatever its name, and an empty one is refused', async () => {
  const cards =
    '<article><header>Basic: 9</header></article><article id="share-a-file"><footer>Pro: 29</footer></article>'
  const page = (body) => `<title>Acme</title><body><nav>Home</nav><div class="cookie-bar">Cookies</div>${body}</body>`
  expect(await read('a.html', page(`<h1>Plans</h1>${cards}`))).toBe('# Plans\n\nBasic: 9\n\nPro: 29')
  await expect(read('a.html', page('<div id="root"></div>'))).rejects.toThrow('has no text')
})

test('hidden text is dropped, and struck text is marked', async () => {
  const run = (style, text) => `<w:r><w:rPr>${style}</w:rPr><w:t>${text}</w:t></w:r>`
  const runs = run('<w:strike/>', '100') + run('<w:vanish/>', 'Our cost is 5') + run('<w:vanish w:val="0"/>', '80')
  expect(await read('a.docx', docx(`<w:p>${runs}</w:p>`))).toBe('~~100~~80')
})

test('a hidden sheet is dropped, and a time is not a date', async () => {
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships'
  const sheet = (value) =>
    `<worksheet><sheetData><row r="1"><c r="A1" s="0"><v>${value}</v></c></row></sheetData></worksheet>`
  const link = (id) => `<Relationship Id="${id}" Type="${type}/worksheet" Target="${id}.xml"/>`
  const book = zipOf({
    'xl/workbook.xml': `<workbook xmlns:r="${type}"><sheets><sheet name="Costs" state="hidden" r:id="a"/><sheet name="Hours" r:id="b"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${link('a')}${link('b')}<Relationship Id="s" Type="${type}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="21"/></cellXfs></styleSheet>',
    'xl/a.xml': sheet(0.25),
    'xl/b.xml': sheet(1.5),
  })
  expect(await read('a.xlsx', book)).toBe('# a\n\n## Hours\n\n| 36:00:00 |\n| --- |')
})

test('a stray quotation mark does not merge rows', async () => {
  await expect(read('a.csv', 'name,size\n"Big" pipe,5\nnext,6\n"x",7\n')).rejects.toThrow('quotation mark in row 2')
})

const pdf = (content, font = '/Subtype /Type1 /BaseFont /Helvetica') => `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources <</Font <</F <</Type /Font ${font}>> >> >> >> endobj
4 0 obj <</Length ${content.length}>> stream\n${content}\nendstream endobj
trailer <</Root 1 0 R>>`

test('a rotated page reads as an upright one', async () => {
  const table = 'BT /F 12 Tf 50 500 Td (Basic) Tj 150 0 Td (10) Tj -150 -16 Td (Pro) Tj 150 0 Td (20) Tj ET'
  expect(await read('a.pdf', pdf(`0 1 -1 0 612 0 cm ${table}`))).toBe('Basic 10\nPro 20')
})

test('a PDF may name a standard character map', async () => {
  const font = `/Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<</Type /Font
    /Subtype /CIDFontType0 /BaseFont /STSong-Light /CIDSystemInfo <</Registry (Adobe) /Ordering (GB1) /Supplement 2>>
    /FontDescriptor <</Type /FontDescriptor /FontName /STSong-Light /Flags 6>> >>]`
  expect(await read('a.pdf', pdf('BT /F 12 Tf 50 700 Td <54 08 54 0c> Tj ET', font))).toBe('合同')
})

test("a provider's span is moved by the markers before it", () => {
  const filter = new MarkerFilter(Boolean, Boolean)
  const written = 'Yes [cite:0a1b2c]. See (x.com).'
  filter.push(written)
  expect(filter.placeOf(0, written.indexOf('('))).toBe('Yes. See (x.com).'.indexOf('('))
})

test('a short line of English is not taken for another language', async () => {
  const lines = ['I cannot reset my password anymore', 'Ich habe meine Rechnungen nicht bekommen']
  expect(await Promise.all(lines.map(detectLanguage))).toEqual(['', 'de'])
})
