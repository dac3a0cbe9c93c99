import type { Tables } from '../db/query.js'
import type { ImageRef } from '../models/images.js'

declare module '../db/query.js' {
  interface Tables {
    files: {
      id: string
      workspaceId: string
      uploaderId: string
      name: string
      mediaType: string
      bytes: number
      hash: string
      blobId: string
      image: ImageRef | null
      text: string
      chars: number
      weight: number
      expiresAt: Date | null
    }
    fileUses: { fileId: string; sessionId: string }
  }
}

/** Without its text, which may be megabytes. */
export type StoredFile = Pick<
  Tables['files'],
  'id' | 'workspaceId' | 'name' | 'mediaType' | 'bytes' | 'image' | 'chars' | 'hash'
>
