import type { ImageType } from '../../models/images.js'

export interface ImageTables {
  images: {
    id: string
    sessionId: string
    mediaType: ImageType
    width: number
    height: number
    bytes: Uint8Array
  }
}
