import { sql } from 'kysely'
import type { Database } from '../db/database.js'
import { query } from '../db/query.js'
import { hasCode } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import { sha256 } from '../lib/secrets.js'
import type { Match, VectorSearch } from './match.js'
import { reaches, type Scope } from './scope.js'

/** HNSW takes no wider vectors, even at half precision. Wider ones are compared one by one. */
const widestIndexed = 4000
/** A smaller workspace is searched exactly. The index might give up before it came to any of its vectors. */
const mostScanned = 2000
/** Enough for `count` documents, unless a few long ones take most of the nearest chunks. */
const chunksPerDoc = 4

/** Keeps the vectors as plain arrays, and searches an index over their cast. So the tables never need the extension. */
export class PgVector implements VectorSearch {
  private constructor(
    private readonly db: Database,
    private readonly model: string,
    /** The extension's, which need not be on the search path. */
    private readonly schema: string,
  ) {}

  /** Undefined unless the database has pgvector 0.8 or later, whose scans go on past other workspaces' vectors. */
  static async find(db: Database, model: string, log: Log): Promise<PgVector | undefined> {
    const recent = (column: string) => sql`string_to_array(${sql.ref(column)}, '.')::int[] >= array[0, 8]`
    const installable = sql`
      select from pg_available_extensions where name = 'vector' and installed_version is null and ${recent('defaultVersion')}`
    if (await db.first(installable)) {
      await db.upkeep.script('create extension if not exists vector').catch((err: unknown) => {
        if (hasCode(err, 'UNAVAILABLE')) throw err
        log.info('pgvector is available, and is used once a superuser has run: create extension vector')
      })
    }
    const installed = await db.first(sql<{ schema: string }>`
      select extnamespace::regnamespace::text as schema from pg_extension where extname = 'vector' and ${recent('extversion')}`)
    return installed && new PgVector(db, model, installed.schema)
  }

  nearest(scope: Scope, vector: number[], count: number): Promise<Match[]> {
    const { type, rows } = this.partOf(vector.length)
    return this.db.transaction(async (tx) => {
      const corpus = await tx.one(sql<{ number: number; chunkCount: number }>`
        select number, chunk_count from knowledge_corpora where workspace_id = ${scope.workspaceId}`)
      // The index serves only an order by the bare distance.
      const order = sql.raw(corpus.chunkCount > mostScanned ? '' : '+ 0')
      tx.write(sql`
        select set_config('hnsw.iterative_scan', 'relaxed_order', true), set_config('hnsw.ef_search', '200', true),
          set_config('hnsw.max_scan_tuples', '100000', true)`)
      return tx.all(sql<Match>`
        with near as materialized (
          select doc, position, (vector::${type} operator(${sql.raw(this.schema)}.<#>) ${`[${vector}]`}::${type}) ${order} as distance
          from knowledge_vectors
          where ${rows} and corpus = ${corpus.number} and ${reaches(scope, 'knowledge_vectors.doc')}
          order by distance limit ${count * chunksPerDoc}
        )
        select * from (select distinct on (doc) doc, position, -distance as score from near order by doc, distance) as best
        order by score desc, doc limit ${count}`)
    })
  }

  /** A build that was cut off leaves an invalid index, which is made again. */
  async prepareFor(width: number): Promise<void> {
    const name = `knowledge_vectors_${Buffer.from(sha256(`${this.model} ${width}`)).toString('hex', 0, 8)}`
    const index = await this.db.first(sql<{ valid: boolean }>`
      select indisvalid as valid from pg_index where indexrelid = to_regclass(${name})`)
    if (index?.valid || width > widestIndexed) return
    const { type, rows } = this.partOf(width)
    const create = sql`
      create index concurrently ${sql.raw(name)} on knowledge_vectors
      using hnsw ((vector::${type}) ${sql.raw(this.schema)}.halfvec_ip_ops) where ${rows}`
    await this.db.upkeep.script(`drop index concurrently if exists ${name}`)
    await this.db.upkeep.script(create.compile(query).sql)
  }

  /** Written out, so that the planner can tell that the index covers a query. */
  private partOf(width: number) {
    return {
      type: sql.raw(`${this.schema}.halfvec(${width})`),
      rows: sql`model = ${sql.lit(this.model)} and cardinality(vector) = ${sql.lit(width)}`,
    }
  }
}
