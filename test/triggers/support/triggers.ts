import { vi } from 'vitest'
import { onPostgres } from '../../support/store.ts'

const triggerFields = 'id name kind prompt cron timezone nextRunAt enabled agent { id }'
let count = 0

/** The trigger with its `url`. It is a CRON one if `input` has a `cron`. */
export async function createTrigger(caller, agentId, input = {}) {
  const given = { agentId, name: `Trigger ${++count}`, kind: input.cron ? 'CRON' : 'WEBHOOK', prompt: 'Go', ...input }
  const { trigger, url } = await caller.mutate('createTrigger', given, `url trigger { ${triggerFields} }`)
  return { ...trigger, url }
}

export const updateTrigger = async (caller, { id }, input) =>
  (await caller.mutate('updateTrigger', input, `trigger { ${triggerFields} }`, id)).trigger

export const readTrigger = (caller, { id }) => caller.read('node', id, `... on Trigger { ${triggerFields} }`)

export async function tasksOf(caller, { id }, workspaceId?) {
  const query = `query ($metadata: JSON, $workspaceId: ID) {
    tasks(metadata: $metadata, workspaceId: $workspaceId, first: 200) { nodes { id source prompt session { id } } } }`
  return (await caller.gql(query, { metadata: { triggerId: id }, workspaceId })).nodes
}

export async function post(url, body = 'Hello', headers = {}) {
  const response = await fetch(url, { method: 'POST', body, headers })
  return {
    status: response.status,
    retryAfter: Number(response.headers.get('retry-after')),
    ...(await response.json()),
  }
}

/** Runs a statement. For the embedded database the server stops meanwhile, and comes back at the same address. */
export function runSql(runwire, text, values = []) {
  const run = () => runwire.store.sql(text, values)
  return onPostgres ? run() : runwire.restart({ PORT: new URL(runwire.api.url).port }, run)
}

/** For `runSql`: moves the slots and all the jobs of the triggers `$1` back by the interval `$2`. */
export const ageing = `
  with slots as (update triggers set next_run_at = next_run_at - $2::interval where id = any($1))
  update pgboss.job set start_after = start_after - $2::interval, data = data || jsonb_build_object('slot',
    to_char(((data->>'slot')::timestamptz - $2::interval) at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))
  where name = 'tick' and state = 'created' and data->>'triggerId' = any($1)`

export const eventually = (check) => vi.waitUntil(check, { timeout: 30_000, interval: 100 })

/** Waits until an aged trigger has had its tick, which gives it back the slot that it had. */
export const ticked = (caller, trigger) =>
  eventually(async () => (await readTrigger(caller, trigger)).nextRunAt === trigger.nextRunAt)

/** A daily schedule whose next tick is far enough away that no test meets it. */
export const dailyAt = (minute = 0) => `${minute} ${(new Date().getUTCHours() + 12) % 24} * * *`
