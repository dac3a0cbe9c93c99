import { sql } from 'kysely'
import { buildPreamble } from '../../context/preamble.js'
import { pageContextLead, tagged } from '../../context/sections.js'
import { query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import { describeBlock } from '../../recordings/labels.js'
import type { SessionCore } from '../../sessions/core.js'
import type { TaskState } from '../../sessions/session-state.js'
import type { EarlyEnd } from '../../sessions/tasks/ending.js'
import { monthlyBudgetSpent, spentBy } from '../../usage/budget.js'

// What a daemon is told of a task.

/** Undefined if the task's agent has just been moved to another runtime. */
export const readBrief = (tx: Transaction, taskId: string, runtimeId: string) =>
  tx.first(
    query
      .selectFrom('tasks')
      .innerJoin('sessions', 'sessions.id', 'tasks.sessionId')
      .innerJoin('agents', 'agents.id', 'tasks.agentId')
      .leftJoin('daemonSessions as prior', (join) =>
        join.onRef('prior.sessionId', '=', 'sessions.id').on('prior.runtimeId', '=', runtimeId),
      )
      .selectAll('agents')
      .select(['tasks.id as taskId', 'tasks.sessionId', 'tasks.issueKey', 'prompt', 'pageContext', 'outputSchema'])
      .select([
        'attached',
        'userMessageId',
        'projectProfile',
        'immutableRules',
        'prior.agentSessionId',
        'prior.workDir',
      ])
      .select([
        sql<string | null>`coalesce(sessions.model, agents.model)`.as('chosenModel'),
        sql<boolean>`exists (select from messages where id = tasks.user_message_id)`.as('messageStored'),
        monthlyBudgetSpent(sql`tasks.workspace_id`).as('monthSpent'),
        sql<number | null>`(
          select min(above.max_cost_usd - ${spentBy(sql`link.id`)})
          from tasks link join agents above on above.id = link.agent_id where link.id = any(tasks.ancestor_ids || tasks.id)
        )`.as('leftUsd'),
      ])
      .where('tasks.id', '=', taskId)
      .where('agents.runtimeId', '=', runtimeId),
  )

type Brief = NonNullable<Awaited<ReturnType<typeof readBrief>>>

export function whyNotClaimable(brief: Brief, task: TaskState): EarlyEnd | undefined {
  const overBudget = (message: string): EarlyEnd => ({ status: 'FAILED', code: 'BUDGET_EXCEEDED', message })
  if (brief.monthSpent) return overBudget("The workspace's monthlyBudgetUsd is spent.")
  if (brief.leftUsd !== null && brief.leftUsd <= 0)
    return overBudget('The maxCostUsd that applies to the task is spent.')
  if (task.iterations === 0 && !brief.outputSchema) return undefined
  const message = 'The agent was moved to a LOCAL runtime, which cannot carry this task on.'
  return { status: 'FAILED', code: 'RUNTIME_ERROR', message }
}

export function describeClaim({ jobs }: SessionCore, brief: Brief, runId: string) {
  const pageContext = tagged('page_context', pageContextLead, brief.pageContext ?? '')
  return {
    runId,
    taskId: brief.taskId,
    sessionId: brief.sessionId,
    prompt: [pageContext, ...(brief.attached?.blocks ?? []).map(describeBlock), brief.prompt]
      .filter(Boolean)
      .join('\n\n'),
    issueKey: brief.issueKey,
    agentName: brief.name,
    instructions: buildPreamble({ agent: brief, session: brief, skills: [] }, [], Number.POSITIVE_INFINITY, true)
      .system,
    model: brief.chosenModel,
    runtimeConfig: brief.runtimeConfig,
    maxIterations: brief.maxIterations,
    maxCostUsd: brief.leftUsd,
    agentId: brief.id,
    priorSessionId: brief.agentSessionId,
    priorWorkDir: brief.workDir,
    leaseSeconds: jobs.leaseSeconds,
  }
}

export type Claim = ReturnType<typeof describeClaim>
