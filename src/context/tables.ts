import type { Generated, Selectable } from 'kysely'
import type { Tables } from '../db/query.js'

export type SectionKind =
  | 'INSTRUCTIONS'
  | 'RULES'
  | 'PROJECT_PROFILE'
  | 'SKILLS'
  | 'TOOLS'
  | 'KNOWLEDGE'
  | 'MEMORY'
  | 'SUMMARY'
  | 'HISTORY'
  | 'PAGE_CONTEXT'
export type Treatment = 'KEPT' | 'TRUNCATED' | 'SUMMARIZED' | 'DROPPED'

export interface ContextSection {
  kind: SectionKind
  priority: number
  tokens: number
  treatment: Treatment
  preview: string
  /** Of HISTORY. */
  ending?: string
  /** Of MEMORY, whose texts are not kept here. */
  memoryIds?: string[]
  /** Of TOOLS. */
  names?: string[]
}

export interface Layout {
  /** The hash of the request part that holds the sections before these. */
  lead?: string
  sections: ContextSection[]
  /** The sequences of the messages that HISTORY's preview and its ending are cut from, where it does not hold those. */
  opening?: number[]
  closing?: number[]
}

declare module '../db/query.js' {
  interface Tables {
    contextBuilds: {
      id: string
      sessionId: string
      taskId: string
      iteration: number
      model: string
      budgetTokens: number
      estimatedTokens: number
      actualTokens: number | null
      compacted: boolean
      layout: Layout
      /** Null for a call that was made before recipes were stored. */
      recipe: unknown
      createdAt: Generated<Date>
    }
  }
}

export type ContextBuild = Selectable<Tables['contextBuilds']>
