import type { AccessTables } from './tables/access.js'
import type { CatalogTables } from './tables/catalog.js'
import type { ContextTables } from './tables/context.js'
import type { EventTables } from './tables/events.js'
import type { ImageTables } from './tables/images.js'
import type { KnowledgeTables } from './tables/knowledge.js'
import type { McpTables } from './tables/mcp.js'
import type { MessageTables } from './tables/messages.js'
import type { RecordingTables } from './tables/recordings.js'
import type { RuntimeTables } from './tables/runtimes.js'
import type { SessionTables } from './tables/sessions.js'
import type { TriggerTables } from './tables/triggers.js'
import type { WebhookTables } from './tables/webhooks.js'

/** The tables of `migrations/`, with names in camel case. Any folder may read any; only its owner writes it. */
export interface Tables
  extends AccessTables,
    CatalogTables,
    ContextTables,
    EventTables,
    ImageTables,
    McpTables,
    KnowledgeTables,
    MessageTables,
    RuntimeTables,
    RecordingTables,
    TriggerTables,
    WebhookTables,
    SessionTables {}
