import type { Database } from '../db/database.js'
import type { Limits } from '../lib/limit.js'
import type { Models } from '../models/registry.js'

/** What the catalog's functions need of a node. */
export interface CatalogCore {
  db: Database
  limits: Limits
  models: Models
}
