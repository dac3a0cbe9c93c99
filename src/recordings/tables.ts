import type { JsonObject } from '../lib/json.js'
import type { ImageRef } from '../models/images.js'

interface Numbered {
  id: string
  sessionId: string
  number: number
}

export interface Frame extends Numbered {
  timestamp: number
  image: ImageRef
}

export interface Segment extends Numbered {
  start: number
  end: number
  text: string
}

declare module '../db/query.js' {
  interface Tables {
    frames: Frame
    transcriptSegments: Segment & { terms: string[] }
    importedThreads: { sessionId: string; head: JsonObject }
  }
}
