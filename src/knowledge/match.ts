import type { Scope } from './scope.js'

/** A document's best chunk. */
export interface Match {
  doc: number
  position: number
  score: number
}

/** Over the vectors of one model. */
export interface VectorSearch {
  /** Each document's nearest chunk, nearest first. */
  nearest(scope: Scope, vector: number[], count: number): Promise<Match[]>
  /** Called by the one embedding job, once vectors of this width are stored. */
  prepareFor?(width: number): Promise<void>
}
