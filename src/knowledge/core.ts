import type { Database } from '../db/database.js'
import type { Jobs } from '../jobs/jobs.js'
import type { Limits } from '../lib/limit.js'
import type { Meaning } from './meaning.js'

/** What the functions of knowledge need of a node. */
export interface KnowledgeCore {
  db: Database
  jobs: Jobs
  limits: Limits
  /** Undefined without an embedding model. */
  meaning: Meaning | undefined
}
