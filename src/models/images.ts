export const imageTypes = ['image/jpeg', 'image/png', 'image/gif', 'image/webp'] as const
export type ImageType = (typeof imageTypes)[number]

export const pdfType = 'application/pdf'

/** Stands for a stored image in messages and requests, or for a PDF, whose pages a model sees as images. */
export interface ImageRef {
  id: string
  mediaType: ImageType | typeof pdfType
  pdf?: { name: string; pages: number; chars: number }
  width: number
  height: number
  /** The size of the file. */
  bytes: number
}

/** What a model takes in one request. Bytes are counted in base64, and pixels along the longer side. */
export interface ImageLimits {
  types: readonly ImageRef['mediaType'][]
  count: number
  pixels: number
  /** A request of more than `above` images may hold none that is larger than `pixels`. */
  many?: { above: number; pixels: number }
  imageBytes: number
  /** For the images together. It leaves room for the rest of the request. */
  requestBytes: number
}

/** The images that a provider would not take: those that its model had not yet answered behind, or all. */
export type RefusedImages = 'new' | 'all'

export const formatOf = ({ mediaType }: ImageRef) => mediaType.replace(/.*\//, '').toUpperCase()

export const describeImage = (image: ImageRef) =>
  `${formatOf(image)}, ${image.pdf ? `${image.pdf.pages} pages` : `${image.width}x${image.height}`}`
