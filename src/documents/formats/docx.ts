import JSZip from 'jszip'
import mammoth from 'mammoth'
import { markdownOf } from './markup.js'

/** The library skips a simple field, such as a merged name or a cross-reference, together with its text. */
async function withPlainFields(buffer: Buffer): Promise<Buffer> {
  const archive = await JSZip.loadAsync(buffer)
  const xml = await archive.file('word/document.xml')?.async('string')
  if (!xml?.includes('<w:fldSimple')) return buffer
  archive.file('word/document.xml', xml.replace(/<\/?w:fldSimple(?:"[^"<]*"|[^"<>])*>/g, ''))
  return archive.generateAsync({ type: 'nodebuffer', compression: 'DEFLATE' })
}

/** With tracked changes accepted, and footnotes at the end. */
export async function readDocx(buffer: Buffer): Promise<string> {
  const { value } = await mammoth.convertToHtml(
    { buffer: await withPlainFields(buffer) },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
    },
  )
  return markdownOf(value)
}
