import { sql } from 'kysely'
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client'
import type { Database } from '../db/database.js'
import type { Usage } from '../models/provider.js'
import type { WorkerMeter } from '../worker/core.js'

const buckets = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300]

/** One node's figures, in Prometheus's format. */
export class Metrics implements WorkerMeter {
  private readonly registry = new Registry()
  private readonly runs = new Counter(this.named('runs_total', 'Runs that this node opened.'))
  private readonly modelCalls = new Counter(
    this.named('model_calls_total', 'Model calls, by how they ended.', 'outcome'),
  )
  private readonly tokens = new Counter(this.named('tokens_total', 'Tokens as providers counted them.', 'kind'))
  private readonly queueWait = this.histogram('queue_wait_seconds', 'From accepting a task to its first run.')
  private readonly toFirstDelta = this.histogram('first_delta_seconds', 'From calling a model to its first delta.')
  private readonly commitTime = this.histogram('delta_commit_seconds', 'The time to commit one batch of deltas.')
  private readonly tasks = new Gauge(this.named('tasks', 'Unfinished tasks on all nodes.', 'status'))
  private readonly queueAge = new Gauge(
    this.named('queue_age_seconds', 'How long the oldest dispatched task has waited for a worker.'),
  )
  private withDefaults = false

  constructor(
    private readonly db: Database,
    private readonly mostEndUserRuns: number,
  ) {}

  get contentType(): string {
    return this.registry.contentType
  }

  gauge(name: string, help: string, read: () => number): void {
    new Gauge({
      ...this.named(name, help),
      collect() {
        this.set(read())
      },
    })
  }

  runOpened(queuedSeconds: number | undefined): void {
    this.runs.inc()
    if (queuedSeconds !== undefined) this.queueWait.observe(Math.max(0, queuedSeconds))
  }

  firstDelta(seconds: number): void {
    this.toFirstDelta.observe(seconds)
  }

  deltasCommitted(seconds: number): void {
    this.commitTime.observe(seconds)
  }

  modelCalled(outcome: string, usage: Usage | undefined): void {
    this.modelCalls.inc({ outcome })
    if (!usage) return
    this.tokens.inc({ kind: 'input' }, usage.inputTokens)
    this.tokens.inc({ kind: 'output' }, usage.outputTokens)
    this.tokens.inc({ kind: 'cache_read' }, usage.cacheReadTokens)
    this.tokens.inc({ kind: 'cache_write' }, usage.cacheWriteTokens)
  }

  async render(): Promise<string> {
    // The process's own figures need timers and observers, which a node that nobody scrapes is spared.
    if (!this.withDefaults) collectDefaultMetrics({ register: this.registry })
    this.withDefaults = true
    // An end user who has all the runs that they may is not waiting for a worker.
    const rows = await this.db.all(sql<{ status: string; count: number; age: number | null }>`
      select status, count(*)::int, extract(epoch from now() - min(updated_at) filter (where not by_end_user or requester_id not in (
        select requester_id from tasks where completed_at is null and status = 'RUNNING' and by_end_user
        group by requester_id having count(*) >= ${this.mostEndUserRuns}
      )))::float8 as age
      from tasks where completed_at is null group by status`)
    const inStatus = (status: string) => rows.find((row) => row.status === status)
    for (const status of ['QUEUED', 'DISPATCHED', 'RUNNING', 'WAITING'])
      this.tasks.set({ status }, inStatus(status)?.count ?? 0)
    this.queueAge.set(Math.max(0, inStatus('DISPATCHED')?.age ?? 0))
    return this.registry.metrics()
  }

  private named(name: string, help: string, ...labelNames: string[]) {
    return { name: `runwire_${name}`, help, labelNames, registers: [this.registry] }
  }

  private histogram(name: string, help: string): Histogram {
    return new Histogram({ ...this.named(name, help), buckets })
  }
}
