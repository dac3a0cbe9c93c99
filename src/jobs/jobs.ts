import { randomUUID } from 'node:crypto'
import { sql } from 'kysely'
import { type Db, PgBoss } from 'pg-boss'
import type { Database } from '../db/database.js'
import type { Executor } from '../db/executor.js'
import { Topic } from '../db/signals.js'
import { gathering, type Transaction } from '../db/transaction.js'
import { groupBy } from '../lib/collections.js'
import type { Log } from '../lib/log.js'
import { type JobData, type QueueName, queueNames, queues } from './queues.js'

/** This queue has a job that is due. */
export const jobSent = new Topic<QueueName>('job')

/** One delivery of a job. `retryCount` rises with each, and tells a stale holder from the current one. */
export interface Job<Name extends QueueName = QueueName> {
  id: string
  name: Name
  retryCount: number
  data: JobData[Name]
}

export interface JobOptions {
  id?: string
  priority?: number
  afterSeconds?: number
  /** In a queue that keeps one waiting job for each key. */
  singletonKey?: string
  /** Whose share of the slots it takes. */
  group?: string
  /** Someone is waiting for it, so this node takes it in the same transaction if it has room. */
  urgent?: boolean
}

type Sent = JobOptions & Omit<Job, 'retryCount'>

/** This node's dispatcher, if it has one. */
export interface Taker {
  /** Undefined if it is not to take a job of this group now. Otherwise the groups to pass over in fetching it. */
  offer(name: QueueName, group: string | undefined): string[] | undefined
  /** For a job that `tx` has just sent. What it is fetching may be that job, or one that was due before it. */
  takeWithin(tx: Transaction, sent: Job, fetching: Promise<Job[]>): Promise<void>
}

const prepared = (lane: Executor): Db => ({
  executeSql: async (text, values = []) => ({ rows: await lane.raw(text, values) }),
})

const attemptsOf = (jobs: readonly Job[]) => jobs.map(({ id, retryCount }) => ({ id, retryCount }))

/** Runwire's use of pg-boss. Its own polling and supervision are off: the dispatcher and the supervisor drive it. */
export class Jobs {
  taker: Taker | undefined
  /** By `performance.now()`: when the holders of leases will have had a whole one since this node's start or last outage. */
  hearingAllAt = 0
  private readonly shared: Db
  private readonly reserved: Db

  private constructor(
    private readonly boss: PgBoss,
    private readonly db: Database,
    readonly leaseSeconds: number,
  ) {
    this.holdJudgement()
    this.shared = prepared(db)
    this.reserved = prepared(db.reserved)
  }

  /** Installs or upgrades pg-boss's tables, and creates every queue, which a transaction could not do. */
  static async start(db: Database, leaseSeconds: number, log: Log): Promise<Jobs> {
    const boss = new PgBoss({
      db: {
        executeSql: async (text, values) => ({
          rows: await (values?.length ? db.recovery.raw(text, values) : db.recovery.script(text)),
        }),
      },
      backend: db.embedded ? 'pglite' : 'postgres',
      supervise: false,
      schedule: false,
      registerInstance: false,
      monitorIntervalSeconds: 1,
      openTelemetry: { enabled: false },
    })
    boss.on('error', (err) => log.warn({ err }, 'pg-boss failed at its upkeep'))
    boss.on('warning', ({ message }) => log.warn(message))
    // Of nodes that install the tables together, all but one fail on a duplicate key, and then find them there.
    await boss.start({ attempts: 2 })
    for (const name of queueNames) await boss.createQueue(name, queues[name])
    return new Jobs(boss, db, leaseSeconds)
  }

  holdJudgement(): void {
    this.hearingAllAt = performance.now() + this.leaseSeconds * 1000
  }

  /** The job exists if and only if the transaction commits. */
  send<Name extends QueueName>(tx: Transaction, name: Name, data: JobData[Name], options: JobOptions = {}): void {
    this.sendLater(tx, { ...options, id: options.id ?? randomUUID(), name, data })
  }

  private readonly sendLater = gathering<Sent>(async (tx, all) => {
    const db: Db = {
      executeSql: async (text, values = []) => {
        tx.writeRaw(text, values)
        return { rows: [] }
      },
    }
    for (const [name, jobs] of groupBy(all, (job) => job.name)) {
      const rows = jobs.map(({ id, data, priority, singletonKey, afterSeconds, group }) => ({
        id,
        data,
        priority,
        singletonKey,
        heartbeatSeconds: this.leaseSeconds,
        startAfter: afterSeconds,
        group: group ? { id: group } : undefined,
      }))
      await this.boss.insert(name, rows, { db })
      const isTaken = jobs.length === 1 && (await this.takeWithin(tx, jobs[0] as Sent))
      if (!isTaken && jobs.some(({ afterSeconds }) => !afterSeconds)) tx.signal(jobSent, name)
    }
  })

  /**
   * If the commit's answer is lost, a job that was taken here comes back after its lease. That lease counts from the
   * transaction's start, so one that has waited long for a lock takes none.
   */
  private async takeWithin(tx: Transaction, { id, name, data, group, urgent }: Sent): Promise<boolean> {
    const passedOver = urgent && performance.now() - tx.beganAt < 1000 && this.taker?.offer(name, group)
    if (passedOver)
      await this.taker?.takeWithin(tx, { id, name, retryCount: 0, data }, this.fetch(name, 1, passedOver, prepared(tx)))
    return Boolean(passedOver)
  }

  fetch<Name extends QueueName>(
    name: Name,
    batchSize: number,
    ignoreGroups: string[] = [],
    db = this.shared,
  ): Promise<Job<Name>[]> {
    return this.boss.fetch<JobData[Name]>(name, { batchSize, ignoreGroups, db }) as Promise<unknown> as Promise<
      Job<Name>[]
    >
  }

  /** The groups within these workspaces that have jobs waiting. */
  async groupsWaitingIn(name: QueueName, workspaceIds: readonly string[]): Promise<string[]> {
    const groups = await this.db.all(sql<{ groupId: string }>`
      select distinct group_id from pgboss.job
      where name = ${name} and state in ('created', 'retry') and split_part(group_id, ' ', 1) = any(${workspaceIds}::text[])`)
    return groups.map(({ groupId }) => groupId)
  }

  /** One look at all queues. A fetch from each would take as many connections at once. */
  async queuesWithDueJobs(): Promise<QueueName[]> {
    const queues = await this.db.all(sql<{ name: QueueName }>`
      select name from unnest(${queueNames}::text[]) as queue(name), lateral (
        select from pgboss.job
        where job.name = queue.name and state in ('created', 'retry') and not blocked and start_after <= now() limit 1
      ) as due`)
    return queues.map(({ name }) => name)
  }

  /** Renews leases, and gives the ids of the jobs that are still this holder's. */
  async touch(name: QueueName, jobs: readonly Job[]): Promise<string[]> {
    return (await this.boss.touch(name, attemptsOf(jobs), { db: this.reserved })).settled ?? []
  }

  async remove(name: QueueName, jobs: readonly Job[]): Promise<void> {
    await this.boss.deleteJob(name, attemptsOf(jobs), { db: this.shared })
  }

  /** Offers jobs again at once, without waiting for their leases to run out. */
  async giveBack(name: QueueName, jobs: readonly Job[]): Promise<void> {
    await this.boss.fail(name, attemptsOf(jobs), undefined, { db: this.reserved })
  }

  activeJobs(): Promise<Job[]> {
    return this.db.all(sql<Job>`select id, name, retry_count, data from pgboss.job where state = 'active'`)
  }

  /** A cheap look, which spares running pg-boss's whole supervision every second. */
  inspect(): Promise<{ anyLeaseExpired: boolean; databaseUpSeconds: number }> {
    return this.db.reserved.one(sql<{ anyLeaseExpired: boolean; databaseUpSeconds: number }>`
      select extract(epoch from now() - pg_postmaster_start_time())::float8 as database_up_seconds, exists (
        select from pgboss.job
        where name = any(${queueNames}) and state = 'active' and heartbeat_on + heartbeat_seconds * interval '1s' < now()
      ) as any_lease_expired`)
  }

  /** Offers again every job whose lease has run out. */
  supervise(): Promise<void> {
    return this.boss.supervise()
  }

  stop(): Promise<void> {
    return this.boss.stop({ close: false, graceful: false })
  }
}
