import JSZip from 'jszip'
import mammoth from 'mammoth'
import { markdownOf } from './markup.js'

const innermostRun = /<w:r[ >](?:(?!<\/?w:r[ >]).)*<\/w:r>/gs

/** The library skips a simple field, such as a merged name, together with its text, and shows hidden text. */
async function asShown(buffer: Buffer): Promise<Buffer> {
  const archive = await JSZip.loadAsync(buffer)
  const xml = await archive.file('word/document.xml')?.async('string')
  if (!xml || !/<w:(fldSimple|vanish)/.test(xml)) return buffer
  const shown = xml
    .replace(/<\/?w:fldSimple(?:"[^"<]*"|[^"<>])*>/g, '')
    .replace(innermostRun, (run) => (/<w:vanish( w:val="(1|true|on)")? ?\/>/.test(run) ? '' : run))
  return archive.file('word/document.xml', shown).generateAsync({ type: 'nodebuffer', compression: 'DEFLATE' })
}

/** With tracked changes accepted, and footnotes at the end. */
export async function readDocx(buffer: Buffer): Promise<string> {
  const { value } = await mammoth.convertToHtml(
    { buffer: await asShown(buffer) },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
    },
  )
  return markdownOf(value)
}
