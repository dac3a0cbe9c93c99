// Runs in a helper process. Each format's library is loaded only for a file of that format.
import { isUtf8 } from 'node:buffer'
import { posix } from 'node:path'
import { Readable } from 'node:stream'
import { decodeBuffer, getEncoding } from 'encoding-sniffer'
import { RunwireError } from '../lib/errors.js'
import { Limit } from '../lib/limit.js'
import { cleanText, isBlank, pageEnd, plainLines } from '../lib/text.js'
import { mediaTypes } from './kinds.js'
import { unreadable } from './unreadable.js'

type Bounds = Record<'filePages' | 'fileExpandedBytes' | 'documentBytes', Pick<Limit, 'setting' | 'value'>>

export interface Upload {
  name: string
  bytes: Uint8Array
  limits: Bounds
  /** The encoding, where something other than the file says it. */
  charset?: string
}

export interface Document {
  mediaType: string
  text: string
  pages?: number
}

const limitOf = ({ setting, value }: Bounds[keyof Bounds]) => new Limit(setting, value)
const kinds = 'PDF, DOCX, XLSX, HTML, CSV, text or an image'

/** The names of an archive's entries. It inflates them all, since an archive may lie about their sizes. */
async function entriesOf(bytes: Buffer, most: Limit): Promise<string[]> {
  const { files } = await (await import('jszip')).default.loadAsync(bytes)
  let size = 0
  for (const entry of Object.values(files).filter(({ dir }) => !dir)) {
    for await (const chunk of new Readable().wrap(entry.nodeStream())) {
      size += (chunk as Buffer).length
      most.check(size, 'The size of the unpacked file in bytes')
    }
  }
  return Object.keys(files)
}

async function readText(bytes: Buffer, { name, charset }: Upload): Promise<Document> {
  const extension = posix.extname(name).toLowerCase()
  const isHtml =
    /^\.x?html?$/.test(extension) ||
    (!/^\.(md|markdown|mdx|te?xt|[ct]sv)$/.test(extension) &&
      /^\W*<(!doctype html|html)/i.test(bytes.toString('latin1', 0, 100)))
  const options = { defaultEncoding: 'utf-8', transportLayerEncodingLabel: charset, maxBytes: isHtml ? 4096 : 4 }
  const text = plainLines(decodeBuffer(bytes, options))
  if (text.includes('\0')) throw unreadable(`must be ${kinds}`)
  if (getEncoding(bytes, options).toLowerCase() === 'utf-8' && !isUtf8(bytes))
    throw unreadable('is not in UTF-8, and does not name its encoding. Save it as UTF-8')
  if (isHtml) return { mediaType: mediaTypes.html, text: (await import('./formats/html.js')).readHtml(text) }
  if (/^\.[ct]sv$/.test(extension))
    return { mediaType: mediaTypes.csv, text: (await import('./formats/csv.js')).readCsv(text) }
  return { mediaType: /^\.(md|markdown|mdx)$/.test(extension) ? mediaTypes.markdown : mediaTypes.text, text }
}

/** The bytes decide the type, and among kinds of text the name does. */
async function readByType(upload: Upload): Promise<Document> {
  const { name, limits } = upload
  const bytes = Buffer.from(upload.bytes.buffer, upload.bytes.byteOffset, upload.bytes.length)
  const start = bytes.toString('latin1', 0, 1024)
  if (/^[^\w<#]*%PDF-\d/.test(start)) {
    const pages = await (await import('./formats/pdf.js')).readPdf(bytes, limitOf(limits.filePages))
    return {
      mediaType: mediaTypes.pdf,
      text: pages.map((page) => page.replaceAll(pageEnd, ' ')).join(pageEnd),
      pages: pages.length,
    }
  }
  if (start.startsWith('\xd0\xcf\x11\xe0')) {
    const isLocked = bytes.includes('EncryptedPackage', 0, 'utf16le')
    throw unreadable(isLocked ? 'needs a password to open' : 'is in an old format of Office. Save it as DOCX or XLSX')
  }
  if (!start.startsWith('PK\x03\x04')) return readText(bytes, upload)
  const entries = await entriesOf(bytes, limitOf(limits.fileExpandedBytes))
  if (entries.some((entry) => entry.startsWith('xl/')))
    return {
      mediaType: mediaTypes.xlsx,
      text: await (await import('./formats/xlsx.js')).readXlsx(bytes, posix.parse(name).name),
    }
  if (!entries.some((entry) => entry.startsWith('word/'))) throw unreadable(`is an archive, and must be ${kinds}`)
  return { mediaType: mediaTypes.docx, text: await (await import('./formats/docx.js')).readDocx(bytes) }
}

export async function readDocument(upload: Upload): Promise<Document> {
  const document = await readByType(upload).catch((error: unknown) => {
    throw error instanceof RunwireError ? error : unreadable('is damaged or incomplete, and cannot be read')
  })
  if (isBlank(document.text)) throw unreadable('has no text')
  limitOf(upload.limits.documentBytes).checkBytes(document.text, "the file's text")
  return { ...document, text: cleanText(document.text) }
}
