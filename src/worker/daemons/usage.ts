import { sql } from 'kysely'
import { query } from '../../db/query.js'
import { chargedAbove } from '../../sessions/tasks/lineage.js'
import { costOf } from '../../usage/prices.js'
import { insertUsage, perCount, type UsageTotal, usageSums } from '../../usage/records.js'
import type { HeldRun } from './held-run.js'
import type { ReportedUsage } from './report-input.js'

/** Claude Code names a model without its provider. */
export const withProvider = (model: string) => (/^claude-[^/]*$/.test(model) ? `anthropic/${model}` : model)

async function record({ session, task }: HeldRun, id: string, model: string, usage: UsageTotal): Promise<void> {
  const { tx, state } = session
  const above = await tx.one(
    query.selectFrom('tasks').select(chargedAbove.as('chargedAbove')).where('id', '=', task.id),
  )
  const owners = { workspaceId: state.workspaceId, agentId: state.agentId, userId: task.requesterId, ...above }
  tx.write(insertUsage({ id, ...owners, sessionId: state.id, taskId: task.id, model, ...usage }))
}

const priced = async ({ session }: HeldRun, model: string, usage: ReportedUsage): Promise<UsageTotal> => ({
  ...usage,
  costUsd: usage.costUsd ?? (await costOf(session.core.models, model, usage)),
})

export const recordMessageUsage = async (held: HeldRun, messageId: string, model: string, usage: ReportedUsage) =>
  record(held, messageId, model, await priced(held, model, usage))

/** The messages keep their own usage, and one more record makes up the difference. No earlier run can have any. */
export async function recordRunTotal(held: HeldRun, total: ReportedUsage): Promise<void> {
  const { session, task, runId } = held
  const own = sql`task_id = ${task.id}`
  const first = await session.tx.first(
    sql<{ model: string }>`select model from usage_records where ${own} order by id limit 1`,
  )
  const model = first?.model ?? task.model ?? 'unknown'
  const { costUsd, ...counts } = await priced(held, model, total)
  if (costUsd !== null) session.tx.write(sql`update usage_records set cost_usd = 0 where ${own} and cost_usd is null`)
  const sums = await session.tx.one(
    sql<Record<keyof UsageTotal, number | null>>`select ${usageSums} from usage_records where ${own}`,
  )
  // A total of cost alone leaves the tokens as they were counted.
  const hasCounts = Object.values(counts).some(Boolean)
  await record(held, runId, model, {
    ...perCount((count) => (hasCounts ? counts[count] - (sums[count] ?? 0) : 0)),
    costUsd: costUsd === null ? null : costUsd - (sums.costUsd ?? 0),
  })
}
