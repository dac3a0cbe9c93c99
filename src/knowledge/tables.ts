import type { Generated, Selectable } from 'kysely'
import type { Tables } from '../db/query.js'

/** `pages` is Markdown with a form feed between pages. */
export type Format = 'markdown' | 'text' | 'pages'

declare module '../db/query.js' {
  interface Tables {
    knowledgeDocs: {
      id: string
      workspaceId: string
      number: Generated<number>
      key: string
      title: string
      summary: string
      tags: string[]
      content: string
      chars: number
      hash: string
      groups: Generated<string[]>
      url: string | null
      fileId: string | null
      format: Format | null
      language: string | null
      embeddedWith: Generated<string>
      updatedAt: Generated<Date>
    }
  }
}

/** Without its content, which may be megabytes and is read only when asked for. */
export type KnowledgeDoc = Omit<Selectable<Tables['knowledgeDocs']>, 'content' | 'format'>
