import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import pg from 'pg'
import type { Log } from '../lib/log.js'
import { type Deferred, deferred, unlessAborted } from '../lib/wait.js'
import { withPostgresSslModes } from './connection-url.js'
import type { Database } from './database.js'
import { ignoreError } from './postgres-driver.js'
import { notifyChannel, resync } from './signals.js'

const echoEveryMs = 1500
const echoWithinMs = 2000
const reconnectAfterMs = 500

/**
 * Keeps one LISTEN connection open. It proves that the connection still hears by notifying itself through another,
 * which also exposes a pooler that swallows notifications. While deaf, it makes the node poll by raising `resync`.
 */
export class Listener {
  private readonly stopping = new AbortController()
  private readonly firstAttempt = deferred()
  private readonly firstEcho = deferred<boolean>()
  private readonly running: Promise<void>
  private deaf = false

  constructor(
    private readonly url: string,
    private readonly db: Database,
    private readonly log: Log,
  ) {
    this.running = this.run()
  }

  started(): Promise<void> {
    return this.firstAttempt.promise
  }

  /** Whether the first notification that it sent itself arrived. */
  hears(): Promise<boolean> {
    return this.firstEcho.promise
  }

  async stop(): Promise<void> {
    this.stopping.abort()
    await this.running
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping
    while (!signal.aborted) {
      await this.listen().catch((err: unknown) => {
        if (signal.aborted) return
        if (!this.deaf) this.log.warn({ err }, 'The LISTEN connection was lost; polling until it is back')
        this.deaf = true
        this.firstEcho.resolve(false)
        this.db.signals.raise(resync, null)
      })
      this.firstAttempt.resolve()
      await sleep(reconnectAfterMs, undefined, { signal }).catch(ignoreError)
    }
  }

  /** Runs until the connection fails. */
  private async listen(): Promise<never> {
    const client = new pg.Client({
      connectionString: withPostgresSslModes(this.url),
      application_name: 'runwire listener',
      connectionTimeoutMillis: echoWithinMs,
      query_timeout: echoWithinMs,
    })
    const failed = new AbortController()
    const { signal } = failed
    const stop = () => failed.abort()
    const echoChannel = `runwire_${this.db.signals.origin}`
    let echo: Deferred<void> | undefined
    this.stopping.signal.addEventListener('abort', stop)
    client.on('error', (error) => failed.abort(error))
    client.on('notification', ({ channel, payload = '' }) => {
      if (channel === echoChannel) echo?.resolve()
      else this.db.signals.receive(payload)
    })
    try {
      await unlessAborted(client.connect(), signal)
      await client.query(`listen ${notifyChannel}; listen ${echoChannel}`)
      this.db.signals.raise(resync, null)
      this.firstAttempt.resolve()
      for (;;) {
        echo = deferred()
        const heard = Promise.all([echo.promise, this.db.echo.all(sql`select pg_notify(${echoChannel}, '')`)])
        const timer = setTimeout(() => failed.abort(new Error('A notification did not arrive.')), echoWithinMs)
        await unlessAborted(heard, signal).finally(() => clearTimeout(timer))
        if (this.deaf) this.log.info('The LISTEN connection is back')
        this.deaf = false
        this.firstEcho.resolve(true)
        await sleep(echoEveryMs, undefined, { signal })
      }
    } finally {
      this.stopping.signal.removeEventListener('abort', stop)
      // A silent connection would never answer a polite goodbye.
      void client.end().catch(ignoreError)
      client.connection.stream.destroy()
    }
  }
}
