import { setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import { changed } from '../../access/changes.js'
import { sealedSigningSecrets } from '../../access/signing-secrets.js'
import { query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import { givingWay } from '../../db/views.js'
import { LeaseLost } from '../../jobs/dispatcher.js'
import type { Job } from '../../jobs/jobs.js'
import { signedHeaders } from '../../lib/outbound/signature.js'
import { atMost, outlastOutage } from '../../lib/wait.js'
import type { WebhookCore } from './core.js'
import { scheduleSending } from './fan-out.js'
import { type Outcome, outcomeOf } from './outcome.js'
import type { Webhook } from './tables.js'

const mostInFlight = 16
const mostResponseBytes = 16 * 1024
/** After this a job begins no more attempts, and its successor joins the end of the queue. */
const turnMs = 30_000
/** How soon a new delivery is seen while every attempt in flight is slow. */
const lookEveryMs = 500
/** In a steady trickle, one more look costs less than a new job for each delivery. */
const lingerMs = 100

interface Due {
  id: string
  attempts: number
  body: string
  /** Read with each delivery, so that a change to the webhook holds from its next attempt. */
  url: string
  sealedSecrets: string[]
}

const heldBy = ({ id, data }: Job<'webhook'>) => sql<boolean>`webhooks.id = ${data.webhookId} and job_id = ${id}`

/** Harmless to repeat, and never undoes what another holder of the job has settled. */
function record(tx: Transaction, webhook: Pick<Webhook, 'id' | 'workspaceId'>, outcomes: Outcome[]): void {
  if (outcomes.length === 0) return
  tx.write(sql`
    update webhook_deliveries as delivery
    set attempts = outcome.attempts, last_status_code = status, last_error = error,
      delivered_at = case when error is null then now() end,
      next_attempt_at = now() + wait * interval '1s', body = case when wait is not null then body end
    from json_to_recordset(${JSON.stringify(outcomes)}::text::json)
      as outcome(id text, attempts int, status int, error text, wait float8)
    where delivery.id = any(${outcomes.map(({ id }) => id)}) and delivery.id = outcome.id and body is not null`)
  tx.signal(changed, { ...webhook, type: 'WEBHOOK', action: 'UPDATED' })
}

function readDue(tx: Transaction, job: Job<'webhook'>, except: string[], count: number): Promise<Due[]> {
  return tx.all(sql<Due>`
    select delivery.id, attempts, body, url, ${sealedSigningSecrets} as sealed_secrets
    from webhook_deliveries as delivery, webhooks
    where webhook_id = ${job.data.webhookId} and next_attempt_at <= now() and delivery.id <> all(${except})
      and ${heldBy(job)}
    order by next_attempt_at limit ${count}`)
}

/** Leaves the webhook a job for its next delivery, or none if nothing is pending. */
async function rest(core: WebhookCore, tx: Transaction, job: Job<'webhook'>): Promise<void> {
  const { webhookId } = job.data
  // Two statements, because one would read the deliveries as they were before its wait for the lock.
  const [held, { seconds }] = await Promise.all([
    tx.first(query.updateTable('webhooks').set({ jobId: null, sending: false }).where(heldBy(job)).returning('id')),
    tx.one(sql<{ seconds: number | null }>`
      select ceil(extract(epoch from min(next_attempt_at) - clock_timestamp()))::int as seconds
      from webhook_deliveries where webhook_id = ${webhookId} and next_attempt_at is not null`),
  ])
  if (held && seconds !== null) scheduleSending(core, tx, webhookId, Math.max(0, seconds))
}

/** Sends one webhook's due deliveries, a few at a time. Whatever its backlog, a webhook takes this one job. */
export async function sendDue(core: WebhookCore, job: Job<'webhook'>, signal: AbortSignal): Promise<void> {
  const db = givingWay(core.db, job.data.webhookId)
  const webhook = await db.first(
    query.updateTable('webhooks').set({ sending: true }).where(heldBy(job)).returning(['id', 'workspaceId']),
  )
  if (!webhook) return
  const transact = <T>(work: (tx: Transaction) => Promise<T>) =>
    outlastOutage(
      () => db.transaction(work),
      () => signal.aborted,
    )
  setMaxListeners(mostInFlight, signal)

  /** A delivery stays here until its outcome is on its way to the table. */
  const inFlight = new Map<string, Promise<void>>()
  const ended: Outcome[] = []
  async function attempt(due: Due): Promise<void> {
    const secrets = due.sealedSecrets.map((sealed) => core.vault.open(sealed, job.data.webhookId))
    const request = { method: 'POST', headers: signedHeaders(secrets, due.id, due.body), body: due.body, signal }
    const bounds = { timeoutSeconds: core.webhookTimeoutSeconds, mostBytes: mostResponseBytes }
    const answer = await core.outbound.send(new URL(due.url), { ...request, ...bounds })
    // An attempt that this node cut short is no failure of the receiver's.
    if (answer.status !== null || !signal.aborted) ended.push(outcomeOf(due, answer))
    else inFlight.delete(due.id)
  }

  const turnEndsAt = performance.now() + turnMs
  const mayBegin = () => performance.now() < turnEndsAt && !core.draining.aborted && !signal.aborted
  for (;;) {
    const outcomes = ended.splice(0)
    for (const { id } of outcomes) inFlight.delete(id)
    const room = mayBegin() ? mostInFlight - inFlight.size : 0
    if (room > 0 || outcomes.length > 0) {
      const due = await transact((tx) => {
        record(tx, webhook, outcomes)
        return readDue(tx, job, [...inFlight.keys()], room)
      })
      for (const delivery of due) inFlight.set(delivery.id, attempt(delivery))
    }
    if (inFlight.size > 0) await atMost(lookEveryMs, Promise.race(inFlight.values()))
    else if (outcomes.length > 0 && mayBegin()) await sleep(lingerMs)
    else break
  }

  if (!(signal.reason instanceof LeaseLost)) await transact((tx) => rest(core, tx, job))
}
