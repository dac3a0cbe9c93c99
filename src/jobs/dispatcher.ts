import type { Database } from '../db/database.js'
import { resync } from '../db/signals.js'
import type { Transaction } from '../db/transaction.js'
import { groupBy } from '../lib/collections.js'
import { hasCode } from '../lib/errors.js'
import type { Log } from '../lib/log.js'
import { atMost } from '../lib/wait.js'
import { type Job, type Jobs, jobSent, type Taker } from './jobs.js'
import type { QueueName } from './queues.js'
import type { Slots, Vacancies } from './slots.js'

/** Why a handler's signal aborts: its lease went to another worker, or this node is shutting down. */
export class LeaseLost extends Error {}
export class ShuttingDown extends Error {}

export type Handlers = {
  [Name in QueueName]: {
    concurrency: number
    /** For a queue whose jobs have groups, among which its concurrency is shared. */
    slots?: Slots
    /** The job is removed when this resolves. If it throws, the job comes back after its lease. */
    handle(job: Job<Name>, signal: AbortSignal): Promise<void>
    /** Begins on an urgent job in the transaction that sends it, if `fetched` holds. Gives the rest of the work. */
    open?(tx: Transaction, job: Job<Name>, fetched: Promise<boolean>): Promise<Work | undefined>
  }
}

type Work = (signal: AbortSignal) => Promise<void>

interface Held {
  job: Job
  controller: AbortController
  done: Promise<void>
}

const pollMs = 1000
const quietMs = 10
const largestFetch = 32
const handOverMs = 5000

/** A node's one taker of jobs. It fetches as many as it has room for, when signalled and on a slow poll. */
export class Dispatcher implements Taker {
  private readonly held = new Set<Held>()
  private readonly running = new Map<QueueName, number>()
  /** Queues that may have jobs due, and the fetch under way for each. */
  private readonly due = new Set<QueueName>()
  private readonly fetching = new Map<QueueName, Promise<void>>()
  /** Queues that may hold jobs which were left for want of a share, and may be taken once a slot is free. */
  private readonly passedOver = new Set<QueueName>()
  private finished: Job[] = []
  private readonly cleanUps: (() => void)[] = []
  private polling = false
  private stopped = false
  private lastOfferAt = 0

  constructor(
    private readonly db: Database,
    private readonly jobs: Jobs,
    private readonly handlers: Handlers,
    private readonly log: Log,
  ) {}

  start(): void {
    const poll = setInterval(() => {
      void this.poll()
      void this.removeFinished()
    }, pollMs)
    const heartbeat = setInterval(() => void this.renewLeases(), (this.jobs.leaseSeconds * 1000) / 5)
    this.cleanUps.push(
      this.db.signals.on(jobSent, (name) => this.wake(name)),
      this.db.signals.on(resync, () => void this.poll()),
      () => clearInterval(poll),
      () => clearInterval(heartbeat),
    )
    this.jobs.taker = this
    void this.poll()
  }

  /** Only when quiet: in a burst, one fetch for many jobs costs less than one for each. */
  offer(name: QueueName, group = ''): string[] | undefined {
    const now = performance.now()
    const quiet = now - this.lastOfferAt > quietMs
    this.lastOfferAt = now
    if (!quiet || this.stopped || this.fetching.has(name)) return undefined
    const { count, fullGroups, fullWorkspaces } = this.vacanciesIn(name)
    return count > 0 && fullWorkspaces.length === 0 && !fullGroups.includes(group) ? fullGroups : undefined
  }

  async takeWithin<Name extends QueueName>(tx: Transaction, sent: Job<Name>, fetching: Promise<Job[]>): Promise<void> {
    // Its slot is kept until the transaction ends.
    this.count(sent, 1)
    const giveUp = () => this.count(sent, -1)
    tx.afterFailure(giveUp)
    const fetched = fetching.then(([job]) => job?.id === sent.id)
    const [jobs, isSent, work] = await Promise.all([
      fetching,
      fetched,
      this.handlers[sent.name].open?.(tx, sent, fetched),
    ])
    if (!isSent) tx.signal(jobSent, sent.name)
    tx.afterCommit(() => {
      this.take(sent.name, jobs, work).catch((err) => this.report(err, 'Taking a job failed'))
      giveUp()
    })
  }

  /** Takes no more jobs, lets those in hand finish for `graceMs`, then asks their handlers to hand over. */
  async stop(graceMs: number): Promise<void> {
    this.stopped = true
    const allDone = async () => {
      await Promise.all(this.fetching.values())
      await Promise.all([...this.held].map(({ done }) => done))
    }
    await atMost(graceMs, allDone())
    for (const { controller } of this.held) controller.abort(new ShuttingDown())
    await atMost(handOverMs, allDone())
    for (const cleanUp of this.cleanUps) cleanUp()
    await this.removeFinished()
  }

  private roomFor(name: QueueName): number {
    return this.handlers[name].concurrency - (this.running.get(name) ?? 0)
  }

  private vacanciesIn(name: QueueName): Vacancies {
    const free = this.roomFor(name)
    return this.handlers[name].slots?.vacancies(free) ?? { count: free, fullGroups: [], fullWorkspaces: [] }
  }

  private async poll(): Promise<void> {
    if (this.polling || this.stopped) return
    this.polling = true
    try {
      for (const name of await this.jobs.queuesWithDueJobs()) this.wake(name)
    } catch (err) {
      this.report(err, 'Looking for jobs failed')
    }
    this.polling = false
  }

  private wake(name: QueueName): void {
    this.due.add(name)
    this.fetchIfDue(name)
  }

  private fetchIfDue(name: QueueName): void {
    if (this.stopped || this.roomFor(name) <= 0 || !this.due.has(name) || this.fetching.has(name)) return
    this.due.delete(name)
    const fetched = this.fetch(name)
      .catch((err: unknown) => this.report(err, 'Fetching jobs failed'))
      .finally(() => {
        this.fetching.delete(name)
        this.fetchIfDue(name)
      })
    this.fetching.set(name, fetched)
  }

  private async fetch(name: QueueName): Promise<void> {
    const { count: vacant, fullGroups, fullWorkspaces } = this.vacanciesIn(name)
    const count = Math.min(vacant, largestFetch)
    if (fullGroups.length + fullWorkspaces.length > 0) this.passedOver.add(name)
    const within = fullWorkspaces.length > 0 ? await this.jobs.groupsWaitingIn(name, fullWorkspaces) : []
    const passedOver = [...fullGroups, ...fullWorkspaces, ...within]
    const jobs = await this.jobs.fetch(name, count, passedOver)
    if (jobs.length === count) this.due.add(name)
    await this.take(name, jobs)
  }

  private async take(name: QueueName, jobs: Job[], work?: Work): Promise<void> {
    if (this.stopped && jobs.length > 0) await this.jobs.giveBack(name, jobs)
    else for (const job of jobs) this.begin(job, work)
  }

  private count({ name, data }: Job, change: 1 | -1): void {
    this.running.set(name, (this.running.get(name) ?? 0) + change)
    this.handlers[name].slots?.count((data as { group?: string }).group, change)
    if (change > 0) return
    if (this.passedOver.delete(name)) this.due.add(name)
    this.fetchIfDue(name)
  }

  private begin<Name extends QueueName>(job: Job<Name>, work?: Work): void {
    const controller = new AbortController()
    const done = (work?.(controller.signal) ?? this.handlers[job.name].handle(job, controller.signal))
      .then(
        () => void this.finished.push(job),
        (err: unknown) => this.report(err, 'A job failed, and will be offered again', job.data),
      )
      .finally(() => {
        this.held.delete(held)
        this.count(job, -1)
      })
    const held: Held = { job, controller, done }
    this.held.add(held)
    this.count(job, 1)
  }

  private async renewLeases(): Promise<void> {
    try {
      for (const [name, group] of groupBy(this.held, ({ job }) => job.name)) {
        const jobs = group.map(({ job }) => job)
        const renewed = new Set(await this.jobs.touch(name, jobs))
        for (const { job, controller } of group) if (!renewed.has(job.id)) controller.abort(new LeaseLost())
      }
    } catch (err) {
      this.report(err, 'Renewing leases failed')
    }
  }

  /** After the handler's commit and in batches. A job that outlives its work comes back, and is found stale. */
  private async removeFinished(): Promise<void> {
    const { finished } = this
    this.finished = []
    for (const [name, jobs] of groupBy(finished, (job) => job.name)) {
      await this.jobs.remove(name, jobs).catch((err: unknown) => this.report(err, 'Removing finished jobs failed'))
    }
  }

  private report(err: unknown, message: string, ids: object = {}): void {
    this.log[hasCode(err, 'UNAVAILABLE') ? 'debug' : 'error']({ err, ...ids }, message)
  }
}
