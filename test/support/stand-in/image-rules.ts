import { imageSize } from 'image-size'

const mediaTypes = { jpg: 'image/jpeg', png: 'image/png', gif: 'image/gif', webp: 'image/webp' }
const all = Object.values(mediaTypes)
const withoutGif = all.filter((type) => type !== 'image/gif')

const limits = {
  anthropic: {
    types: all,
    count: 100,
    imageBytes: 10 * 2 ** 20,
    requestBytes: 32e6,
    side: (n) => (n > 20 ? 2000 : 8000),
  },
  openai: { types: all, count: 500, requestBytes: 50e6 },
  responses: { types: all, count: 500, requestBytes: 50e6 },
  ollama: { types: withoutGif },
  google: { types: withoutGif, requestBytes: 20e6 },
  bedrock: { types: all, count: 20, imageBytes: 5 * 2 ** 20, side: () => 8000 },
}

/** Every image of a request in any protocol, in order. */
export function imagesIn(value) {
  if (!value || typeof value !== 'object') return []
  if (value.type === 'image') return [{ mediaType: value.source?.media_type, base64: value.source?.data }]
  if (value.inlineData) return [{ mediaType: value.inlineData.mimeType, base64: value.inlineData.data }]
  if (value.image?.source) return [{ mediaType: `image/${value.image.format}`, base64: value.image.source.bytes }]
  if (value.images)
    return value.images.map((base64) => ({
      mediaType: mediaTypes[imageSize(Buffer.from(base64, 'base64')).type],
      base64,
    }))
  if (!value.image_url) return Object.values(value).flatMap(imagesIn)
  const [head, base64] = (value.image_url.url ?? value.image_url).split(',')
  return [{ mediaType: /^data:(.+);base64$/.exec(head)?.[1], base64 }]
}

/** Why the provider would refuse the images of this request, if it would. */
export function imagesFault(request, provider) {
  const { types, count, imageBytes, requestBytes, side } = limits[provider]
  const images = imagesIn(request.messages ?? request.input ?? request.contents)
  if (images.length > count) return `too many images: ${images.length} > ${count}`
  if (images.length > 0 && JSON.stringify(request).length > requestBytes) return 'the request is too large'
  for (const { mediaType, base64 = '' } of images) {
    const bytes = Buffer.from(base64, 'base64')
    if (!base64 || bytes.toString('base64') !== base64) return 'invalid base64 data'
    if (!types.includes(mediaType)) return `the media type ${mediaType} is not supported`
    if (base64.length > imageBytes) return `image exceeds ${imageBytes} bytes`
    const { type, width, height } = imageSize(bytes)
    if (mediaTypes[type] !== mediaType) return `the image does not match the media type ${mediaType}`
    if (Math.max(width, height) > side?.(images.length)) return 'image dimensions exceed the allowed size'
  }
}
