import { type RawBuilder, sql } from 'kysely'
import type { Standing } from '../access/actor.js'
import { isAdmin } from '../access/rules.js'
import type { Executor } from '../db/executor.js'
import { forbidden } from '../lib/errors.js'
import { kindOf } from '../lib/ids.js'
import type { Models } from '../models/registry.js'
import { isPriced } from './prices.js'
import { thisMonth, today } from './records.js'

export const monthlyBudgetSpent = (workspaceId: RawBuilder<unknown>) => sql<boolean>`exists (
  select from workspaces
  where id = ${workspaceId} and monthly_budget_usd is not null and monthly_budget_usd <= (
    select coalesce(sum(cost_usd), 0) from monthly_spend where workspace_id = workspaces.id and month = ${thisMonth}
  )
)`

/** Reads `tasks`. An eval is paid for by whoever started it. */
const isEndUsers = sql`tasks.source <> 'EVAL' and tasks.by_end_user`

/** Reads `agents`. */
export const costIsCapped = sql<boolean>`(
  (select max_cost_usd is not null from agent_versions where id = agents.version_id)
  or (select monthly_budget_usd is not null from workspaces where id = agents.workspace_id)
)`

/** Reads `tasks`. Whether a cap applies that the calls of other tasks count against too. */
export const sharesBudget = sql<boolean>`(tasks.parent_call_id is not null or (
  select monthly_budget_usd is not null or end_user_daily_budget_usd is not null and ${isEndUsers}
  from workspaces where id = tasks.workspace_id
))`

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

/** One limit on what a task may spend. */
export interface Cap {
  /** The id of the workspace, the end user or the task whose limit it is. */
  payerId: string
  usd: number
  leftUsd: number
}

/** Selects a task's caps. Its own is the lower of its version's and the published one's, and covers what it delegates. */
export const capsOf = (taskId: string) => sql<Cap>`
  select cap.* from tasks join workspaces on workspaces.id = tasks.workspace_id, lateral (
    select workspaces.id as payer_id, monthly_budget_usd as usd, monthly_budget_usd - (
      select coalesce(sum(cost_usd), 0) from monthly_spend where workspace_id = workspaces.id and month = ${thisMonth}
    ) as left_usd where monthly_budget_usd is not null
    union all
    select requester_id, end_user_daily_budget_usd, end_user_daily_budget_usd - (
      select coalesce(sum(cost_usd), 0) from daily_spend where user_id = requester_id and day = ${today}
    ) where end_user_daily_budget_usd is not null and ${isEndUsers}
    union all
    select link.id, max_cost_usd, max_cost_usd - (
      select coalesce(sum(coalesce(cost_usd, assumed_usd)), 0) from usage_records
      where task_id = link.id or charged_above @> array[link.id]
    )
    from tasks link join agents above on above.id = link.agent_id
    join agent_versions version on version.id = any(array[link.agent_version_id, case when not link.follows_version then above.version_id end])
    where link.id = any(tasks.ancestor_ids || tasks.id) and max_cost_usd is not null
  ) as cap
  where tasks.id = ${taskId}`

/** Why the task may make no further model call, if so. */
export function whySpent(caps: readonly Cap[], taskId: string): string | undefined {
  const cap = caps.find(({ leftUsd }) => leftUsd <= 0)
  if (!cap) return undefined
  if (kindOf(cap.payerId) === 'workspace') return "The workspace's monthlyBudgetUsd is spent."
  if (kindOf(cap.payerId) === 'user') return "The end user has spent the workspace's endUserDailyBudgetUsd for today."
  return `${cap.payerId === taskId ? 'The task' : 'A task that delegated this one'} has reached its agent's maxCostUsd of ${cap.usd}.`
}

/** `leftUsd` is the least that is left of any of the task's caps. */
export async function readBudget(db: Executor, taskId: string) {
  const caps = await db.all(capsOf(taskId))
  const left = caps.map(({ leftUsd }) => leftUsd)
  return { capped: caps.length > 0, leftUsd: left.length > 0 ? Math.min(...left) : null, spent: whySpent(caps, taskId) }
}
