import { type RawBuilder, sql } from 'kysely'
import type { Standing } from '../access/actor.js'
import { isAdmin } from '../access/rules.js'
import type { Executor } from '../db/executor.js'
import { forbidden } from '../lib/errors.js'
import type { Models } from '../models/registry.js'
import { isPriced } from './prices.js'
import { thisMonth } from './records.js'

export const monthlyBudgetSpent = (workspaceId: RawBuilder<unknown>) => sql<boolean>`exists (
  select from workspaces
  where id = ${workspaceId} and monthly_budget_usd is not null and monthly_budget_usd <= (
    select coalesce(sum(cost_usd), 0) from monthly_spend where workspace_id = workspaces.id and month = ${thisMonth}
  )
)`

/** Reads `agents`. */
export const costIsCapped = sql<boolean>`(
  (select max_cost_usd is not null from agent_versions where id = agents.version_id)
  or (select monthly_budget_usd is not null from workspaces where id = agents.workspace_id)
)`

export const unpriced = (model: string) =>
  `While a cap on cost applies, only admins may choose a model with no known price, such as ${model}.`

/** A model with no known price may cost more than a cap assumes. Gives what to store beside the session's model. */
export async function vetModel(
  models: Models,
  db: Executor,
  standing: Standing,
  agentId: string,
  model: string | null | undefined,
): Promise<{ modelByAdmin?: boolean }> {
  if (!model) return {}
  models.check('model', model)
  if (isAdmin(standing)) return { modelByAdmin: true }
  const { capped } = await db.one(
    sql<{ capped: boolean }>`select ${costIsCapped} as capped from agents where id = ${agentId}`,
  )
  if (capped && !isPriced(await models.factsOf(model))) throw forbidden(unpriced(model))
  return { modelByAdmin: false }
}

export interface TaskBudget {
  capped: boolean
  /** The least that is left of the `maxCostUsd` of the task and of those above it. */
  leftUsd: number | null
  /** Why the task may make no further model call, if so. */
  spent: string | undefined
}

/** A task's cap is the lower of its own version's and the published one's. What it delegates counts against it. */
export async function readBudget(db: Executor, taskId: string): Promise<TaskBudget> {
  const { capped, monthSpent, own, usd, leftUsd } = await db.one(sql<
    Omit<TaskBudget, 'spent'> & { monthSpent: boolean; own: boolean | null; usd: number | null }
  >`
    select ${costIsCapped} or cap.usd is not null as capped, cap.*,
      ${monthlyBudgetSpent(sql`tasks.workspace_id`)} as month_spent
    from tasks join agents on agents.id = tasks.agent_id left join lateral (
      select link.id = tasks.id as own, max_cost_usd as usd, max_cost_usd - (
        select coalesce(sum(coalesce(cost_usd, assumed_usd)), 0) from usage_records
        where task_id = link.id or charged_above @> array[link.id]
      ) as left_usd
      from tasks link join agents above on above.id = link.agent_id
      join agent_versions version on version.id = any(array[link.agent_version_id, case when not link.follows_version then above.version_id end])
      where link.id = any(tasks.ancestor_ids || tasks.id) and max_cost_usd is not null
      order by left_usd limit 1
    ) as cap on true
    where tasks.id = ${taskId}`)
  const capReached = `${own ? 'The task' : 'A task that delegated this one'} has reached its agent's maxCostUsd of ${usd}.`
  const spent = monthSpent ? "The workspace's monthlyBudgetUsd is spent." : (leftUsd ?? 1) <= 0 ? capReached : undefined
  return { capped, leftUsd, spent }
}
