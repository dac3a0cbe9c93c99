import { setMaxListeners } from 'node:events'
import { ChangeWatch } from '../access/changes.js'
import { SigningKeys } from '../access/jwt/signing-keys.js'
import { Origins } from '../access/origins.js'
import { RateLimiter } from '../access/rate-limiter.js'
import { AccessWatch } from '../access/watch.js'
import { setUp } from '../admin/first-start.js'
import { keepUp } from '../admin/upkeep.js'
import { Listener } from '../db/listener.js'
import { advanceEval } from '../evals/advance.js'
import { replay } from '../evals/replay.js'
import { DeltaWriter } from '../events/delta-writer.js'
import { Feed } from '../events/feed.js'
import type { ApiCore } from '../graphql/context.js'
import { Meaning } from '../knowledge/meaning.js'
import { Apart } from '../lib/apart/apart.js'
import { DataDir } from '../lib/data-dir.js'
import { createLog } from '../lib/log.js'
import { Outbound } from '../lib/outbound/outbound.js'
import { randomSecret } from '../lib/secrets.js'
import { Vault } from '../lib/vault.js'
import { resolveAttachments } from '../recordings/attachments.js'
import { HttpCalls } from '../tools/http/call.js'
import { Mcp } from '../tools/mcp/mcp.js'
import { Toolbox } from '../tools/toolbox.js'
import { readTraceSettings } from '../tracing/settings.js'
import { startWorker } from '../worker/worker.js'
import { readModelsConfig } from './config.js'
import { listen } from './http-server.js'
import { defaultEmbedder, embedderOf, loadModels } from './load-models.js'
import { Metrics } from './metrics.js'
import type { ServerOptions } from './options.js'
import { readSettings, type Settings, unknownSettings } from './settings.js'
import { openStorage } from './storage.js'

export interface Server {
  /** The address that it listens on. */
  url: string
  /** Undefined if another node generated the operator's token, and this one was not given it. */
  adminToken: string | undefined
  defaultModel: string
  /** Lets runs finish or hands them over, closes sockets with a code that clients retry, and closes the database. */
  stop(): Promise<void>
}

function setUpInstallation(core: ApiCore, settings: Settings, dataDir: DataDir, secret: string) {
  return setUp(core, secret, {
    known: settings.RUNWIRE_ADMIN_TOKEN ?? dataDir.read('admin-token'),
    prevails: settings.RUNWIRE_ADMIN_TOKEN !== undefined || core.db.embedded,
    generate: () => dataDir.write('admin-token', randomSecret('rw_')),
  })
}

const retentionOf = (settings: Settings) => ({
  deltas: settings.RUNWIRE_DELTA_DAYS,
  deliveries: settings.RUNWIRE_DELIVERY_DAYS,
  sessions: settings.RUNWIRE_SESSION_DAYS,
  auditEntries: settings.RUNWIRE_AUDIT_DAYS,
  contextBuilds: settings.RUNWIRE_CONTEXT_BUILD_DAYS,
})

/** Migrates, then serves. */
export async function createServer(options: ServerOptions = {}): Promise<Server> {
  const config = readModelsConfig(options)
  const { env = process.env, tools = [], logTo } = options
  const settings = readSettings(env)
  const log = createLog(settings.RUNWIRE_LOG_LEVEL, logTo)
  const tracing = readTraceSettings(env, (text) => log.warn(text))
  const names = unknownSettings(env)
  if (names.length > 0) log.warn({ names }, 'These variables are not settings of Runwire. Are they misspelled?')
  const [models, toolbox] = [await loadModels(settings, config), await Toolbox.load(tools)]
  const chosenEmbedder = embedderOf(settings, config)

  // Parts stop in the reverse of the order in which they started, also when a later one fails to start.
  const stops: (() => unknown)[] = []
  const draining = new AbortController()
  setMaxListeners(0, draining.signal)
  const stopAll = async () => {
    draining.abort()
    for (const stop of stops.toReversed()) await stop()
  }

  try {
    const tracer = tracing && (await (await import('../tracing/open-telemetry.js')).startTracer(tracing, log))
    stops.push(() => tracer?.stop())
    const { db, jobs, close } = await openStorage(settings, log)
    stops.push(close)
    const dataDir = new DataDir(settings.RUNWIRE_DATA_DIR)
    const secret = settings.RUNWIRE_SECRET ?? dataDir.read('secret') ?? dataDir.write('secret', randomSecret())
    const feed = new Feed(db)
    const vault = new Vault(secret)
    const outbound = new Outbound(settings.RUNWIRE_ALLOW_PRIVATE_WEBHOOKS ? ['*'] : settings.RUNWIRE_ALLOWED_HOSTS)
    const mcp = new Mcp(
      { db, vault, log, outbound, limits: settings.limits },
      {
        configPath: settings.RUNWIRE_MCP_CONFIG,
        variables: env,
        connectMs: settings.RUNWIRE_MCP_CONNECT_SECONDS * 1000,
        callMs: settings.RUNWIRE_MCP_CALL_SECONDS * 1000,
        idleMs: settings.RUNWIRE_MCP_IDLE_SECONDS * 1000,
      },
    )
    const embedder = chosenEmbedder ?? (await defaultEmbedder(settings, config, db))
    const apart = new Apart(settings.limits)
    stops.push(() => apart.stop())
    let listeningUrl = ''
    const shared = {
      db,
      jobs,
      apart,
      feed,
      models,
      toolbox,
      ownToolNames: new Set(toolbox.tools.flatMap(({ name, yields }) => (yields ? [] : name))),
      vault,
      mcp,
      publicUrl: () => settings.RUNWIRE_PUBLIC_URL ?? listeningUrl,
      meaning: embedder && (await Meaning.open(db, models, embedder, settings.RUNWIRE_VECTOR_CACHE_MB * 2 ** 20, log)),
      log,
      limits: settings.limits,
      changes: new ChangeWatch(db),
      outbound,
      tracer,
      webhookTimeoutSeconds: settings.RUNWIRE_WEBHOOK_TIMEOUT_SECONDS,
      draining: draining.signal,
    }
    const core: ApiCore = {
      ...shared,
      resolveAttachments,
      signingKeys: new SigningKeys(db, outbound, log),
      origins: new Origins(settings.RUNWIRE_CORS_ORIGINS, settings.RUNWIRE_PUBLIC_URL),
      accessWatch: new AccessWatch(db),
      rateLimiter: new RateLimiter(db, settings.limits),
    }
    const adminToken = await setUpInstallation(core, settings, dataDir, secret)

    if (settings.DATABASE_URL) {
      const listener = new Listener(settings.RUNWIRE_LISTEN_URL ?? settings.DATABASE_URL, db, log)
      stops.push(() => listener.stop())
      await listener.started()
    }

    stops.push(() => mcp.stop())
    await mcp.start()

    const metrics = new Metrics(db, settings.limits.endUserRuns.value)
    metrics.gauge('mcp_connections', 'Connections to MCP servers on this node.', () => mcp.connectionCount)
    metrics.gauge('subscriptions', 'Open subscriptions.', () => core.accessWatch.size)
    metrics.gauge('followers', 'Readers of session logs.', () => feed.followerCount)
    const http = await listen(core, metrics, settings)
    stops.push(http.close)
    listeningUrl = http.url
    // For the commands. A node on Postgres that generated nothing needs no folder, and may have nowhere to write.
    if (settings.RUNWIRE_ROLE !== 'worker' && (db.embedded || dataDir.read('admin-token')))
      dataDir.write('url', http.url)

    if (settings.RUNWIRE_ROLE !== 'api') {
      const writer = new DeltaWriter(db, feed, (seconds) => metrics.deltasCommitted(seconds))
      const worker = await startWorker(
        {
          ...shared,
          writer,
          httpCalls: new HttpCalls(shared),
          meter: metrics,
          replay,
          modelRetries: settings.RUNWIRE_MODEL_RETRIES,
          outageWaitSeconds: settings.RUNWIRE_OUTAGE_WAIT_SECONDS,
        },
        {
          concurrency: settings.RUNWIRE_WORKER_CONCURRENCY,
          keepUp: (signal) => keepUp(core, retentionOf(settings), signal),
          advanceEval: (id) => advanceEval(core, id),
        },
      )
      metrics.gauge('active_runs', 'Runs in progress on this node.', worker.activeRuns)
      stops.push(() => worker.stop(settings.RUNWIRE_SHUTDOWN_SECONDS * 1000))
    }

    let stopped: Promise<void> | undefined
    const stop = () => {
      stopped ??= stopAll()
      return stopped
    }
    return { url: http.url, adminToken, defaultModel: models.defaultModel, stop }
  } catch (error) {
    await stopAll()
    throw error
  }
}
