import { type RawBuilder, sql } from 'kysely'
import type { Standing } from '../access/actor.js'
import { isAdmin } from '../access/rules.js'
import type { Transaction } from '../db/transaction.js'
import { forbidden, RunwireError } from '../lib/errors.js'
import type { SessionCore } from '../sessions/core.js'
import type { Assignment } from '../sessions/runs/open-run.js'
import { thisMonth } from './records.js'

export const monthlyBudgetSpent = (workspaceId: RawBuilder<unknown>) => sql<boolean>`exists (
  select from workspaces
  where id = ${workspaceId} and monthly_budget_usd is not null and monthly_budget_usd <= (
    select coalesce(sum(cost_usd), 0) from monthly_spend where workspace_id = workspaces.id and month = ${thisMonth}
  )
)`

/** With what the task delegated. */
export const spentBy = (taskId: RawBuilder<unknown>) => sql<number>`(
  select coalesce(sum(cost_usd), 0) from usage_records where task_id = ${taskId} or charged_above @> array[${taskId}]
)`

/** Reads `agents`. */
export const costIsCapped = sql<boolean>`(
  agents.max_cost_usd is not null
  or exists (select from workspaces where id = agents.workspace_id and monthly_budget_usd is not null)
)`

const unpriced = (model: string) =>
  `While a cap on cost applies, only admins may choose a model with no known price, such as ${model}.`

/** A model with no known price would slip under every cap. Gives what to store beside the session's model. */
export async function vetModel(
  { prices }: SessionCore,
  tx: Transaction,
  standing: Standing,
  agentId: string,
  model: string | null | undefined,
): Promise<{ modelByAdmin?: boolean }> {
  if (!model) return {}
  if (isAdmin(standing)) return { modelByAdmin: true }
  const { capped } = await tx.one(
    sql<{ capped: boolean }>`select ${costIsCapped} as capped from agents where id = ${agentId}`,
  )
  if (capped && !(await prices.knows(model))) throw forbidden(unpriced(model))
  return { modelByAdmin: false }
}

/** Throws BUDGET_EXCEEDED if the task may make no further model call. */
export async function checkBudgets({ db, prices }: SessionCore, assignment: Assignment): Promise<void> {
  const { task, agent, model, modelByMember, chargedAbove } = assignment
  const state = await db.one(sql<{
    capped: boolean
    monthSpent: boolean
    spentCap: { id: string; usd: number } | null
  }>`
    select ${costIsCapped} as capped, ${monthlyBudgetSpent(sql`agents.workspace_id`)} as month_spent, (
      select json_build_object('id', link.id, 'usd', above.max_cost_usd)
      from tasks link join agents above on above.id = link.agent_id
      where link.id = any(${[task.id, ...(chargedAbove ?? [])]}) and above.max_cost_usd is not null
        and above.max_cost_usd <= ${spentBy(sql`link.id`)}
      limit 1
    ) as spent_cap
    from agents where id = ${agent.id}`)
  const exceeded = (message: string) => new RunwireError('BUDGET_EXCEEDED', message)
  if (state.monthSpent) throw exceeded("The workspace's monthlyBudgetUsd is spent.")
  if (state.spentCap) {
    const who = state.spentCap.id === task.id ? 'The task' : 'A task that delegated this one'
    throw exceeded(`${who} has reached its agent's maxCostUsd of ${state.spentCap.usd}.`)
  }
  // The cap may have been set after the model was chosen.
  if (state.capped && modelByMember && !(await prices.knows(model))) throw exceeded(unpriced(model))
}
