import mammoth from 'mammoth'
import { markdownOf } from './markup.js'

/** With tracked changes accepted, and footnotes at the end. */
export async function readDocx(buffer: Buffer): Promise<string> {
  const { value } = await mammoth.convertToHtml(
    { buffer },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
    },
  )
  return markdownOf(value)
}
