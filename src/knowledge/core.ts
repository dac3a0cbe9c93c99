import type { Database } from '../db/database.js'
import type { ReaderCore } from '../documents/reader.js'
import type { Jobs } from '../jobs/jobs.js'
import type { Meaning } from './meaning.js'

/** What the functions of knowledge need of a node. */
export interface KnowledgeCore extends ReaderCore {
  db: Database
  jobs: Jobs
  /** Undefined without an embedding model. */
  meaning: Meaning | undefined
}
