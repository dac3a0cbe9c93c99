import { inBytes } from '../ui/explain.js'

const imageTypes = ['image/png', 'image/jpeg', 'image/webp', 'image/gif']

/** Gives a data URL, or fails in a person's words for a file that the server would refuse. */
export async function readImage(file: File, mostBytes = Infinity): Promise<string> {
  const refusal = (why: string) => new Error(`${file.name} was not attached: ${why}.`)
  if (!imageTypes.includes(file.type)) throw refusal('it is not a PNG, JPEG, WebP or GIF image')
  if (file.size > mostBytes) throw refusal(`it has ${inBytes(file.size)}, and the most is ${inBytes(mostBytes)}`)
  const picture = await createImageBitmap(file).catch(() => Promise.reject(refusal('it is damaged, or not an image')))
  picture.close()
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result as string)
    reader.onerror = () => reject(refusal('it could not be read'))
    reader.readAsDataURL(file)
  })
}
