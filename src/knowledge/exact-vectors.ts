import { setImmediate as nextTurn } from 'node:timers/promises'
import { sql } from 'kysely'
import { LRUCache } from 'lru-cache'
import type { Database } from '../db/database.js'
import { chunks, groupBy } from '../lib/collections.js'
import type { Match, VectorSearch } from './match.js'
import { docsIn, type Scope } from './scope.js'

interface ChunkVector {
  position: number
  values: Float32Array
}

const docsPerRead = 200

/** The binary form of an array has a header of 20 bytes, and 4 bytes of length before each value. */
function floatsOf(array: Uint8Array): Float32Array {
  const view = new DataView(array.buffer, array.byteOffset + 20)
  const values = new Float32Array((array.length - 20) / 8)
  for (let index = 0; index < values.length; index++) values[index] = view.getFloat32(index * 8 + 4)
  return values
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0
  for (let index = 0; index < a.length; index++) sum += (a[index] as number) * (b[index] as number)
  return sum
}

/** Compares the query with every vector, in this process, since SQL without an extension is far too slow at it. */
export class ExactVectors implements VectorSearch {
  /** By a document's number, which changes with its content, so that no entry is ever stale. */
  private readonly cache: LRUCache<number, ChunkVector[]>

  constructor(
    private readonly db: Database,
    private readonly model: string,
    cacheBytes: number,
  ) {
    const sizeCalculation = (vectors: ChunkVector[]) =>
      vectors.reduce((sum, { values }) => sum + values.byteLength + 200, 100)
    this.cache = new LRUCache({ maxSize: cacheBytes, sizeCalculation })
  }

  async nearest(scope: Scope, vector: number[], count: number): Promise<Match[]> {
    const asked = Float32Array.from(vector)
    const { numbers } = await this.db.one(sql<{ numbers: number[] }>`
      select array(
        select number from knowledge_docs where embedded_with = ${this.model} and ${docsIn(scope)}
      ) as numbers`)
    const matches: Match[] = []
    // Those in the cache go first, before the others can push them out.
    for (const docs of chunks(
      numbers.sort((a, b) => +this.cache.has(b) - +this.cache.has(a)),
      docsPerRead,
    )) {
      for (const [doc, vectors] of await this.vectorsOf(docs)) {
        const scored = vectors
          .filter(({ values }) => values.length === asked.length)
          .map(({ position, values }) => ({ doc, position, score: dot(values, asked) }))
        if (scored.length > 0) matches.push(scored.reduce((best, next) => (next.score > best.score ? next : best)))
      }
      await nextTurn()
    }
    return matches.sort((a, b) => b.score - a.score || a.doc - b.doc).slice(0, count)
  }

  private async vectorsOf(docs: number[]): Promise<Map<number, ChunkVector[]>> {
    const known = new Map(docs.map((doc) => [doc, this.cache.get(doc) ?? []]))
    const missing = docs.filter((doc) => !this.cache.has(doc))
    if (missing.length === 0) return known
    const rows = await this.db.all(sql<{ doc: number; position: number; bytes: Uint8Array }>`
      select doc, position, array_send(vector) as bytes from knowledge_vectors
      where doc = any(${missing}) and model = ${this.model} and vector is not null`)
    for (const [doc, own] of groupBy(rows, (row) => row.doc)) {
      const vectors = own.map(({ position, bytes }) => ({ position, values: floatsOf(bytes) }))
      known.set(doc, vectors)
      this.cache.set(doc, vectors)
    }
    return known
  }
}
