import type { ImageType } from '../models/images.js'

interface ImageTables {
  images: {
    id: string
    sessionId: string
    mediaType: ImageType
    width: number
    height: number
    bytes: Uint8Array
  }
}

declare module '../db/query.js' {
  interface Tables extends ImageTables {}
}
