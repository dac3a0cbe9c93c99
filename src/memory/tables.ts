import type { Generated, Selectable } from 'kysely'
import type { Tables } from '../db/query.js'

declare module '../db/query.js' {
  interface Tables {
    memories: {
      id: string
      workspaceId: string
      userId: string
      text: string
      embeddedWith: Generated<string>
      vector: Uint8Array | null
      createdAt: Generated<Date>
      updatedAt: Generated<Date>
    }
  }
}

export type Memory = Omit<Selectable<Tables['memories']>, 'embeddedWith' | 'vector'>
