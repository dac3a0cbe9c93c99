import type { Database } from '../db/database.js'
import type { Limits } from '../lib/limit.js'

/** What the catalog's functions need of a node. */
export interface CatalogCore {
  db: Database
  limits: Limits
}
