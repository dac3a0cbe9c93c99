import { type RawBuilder, sql } from 'kysely'
import { matchesWildcard } from '../lib/text.js'
import type { AgentSettings, Approver, WritePolicy } from './tables.js'

/** One version's say on which calls run. A task has several: its own, the published one, and those of the tasks above it. */
export type Gate = Pick<AgentSettings, 'writePolicy' | 'toolPolicies'>

const strictest = (policies: readonly WritePolicy[]): WritePolicy =>
  policies.includes('DENY') ? 'DENY' : policies.includes('ASK') ? 'ASK' : 'ALLOW'

/** The strictest policy and approver of any gate. The write policy is not for a tool that is `harmless`. */
export function ruleFor(gates: readonly Gate[], name: string, harmless: boolean) {
  const rules = gates.map(
    ({ writePolicy, toolPolicies }) =>
      toolPolicies.find(({ tools }) => matchesWildcard(tools, name)) ?? {
        policy: harmless ? 'ALLOW' : writePolicy,
        approver: 'REQUESTER',
      },
  )
  const approver: Approver = rules.some((rule) => rule.approver === 'STAFF') ? 'STAFF' : 'REQUESTER'
  return { policy: strictest(rules.map(({ policy }) => policy as WritePolicy)), approver }
}

export const allowsAll = (gates: readonly Gate[]) =>
  gates.every((gate) => gate.writePolicy === 'ALLOW' && gate.toolPolicies.every(({ policy }) => policy === 'ALLOW'))

/** A `from` and a `where`, which name as `version` the versions that bind these tasks: their own, and as a rule the published one. */
export const versionsOfTasks = (taskIds: RawBuilder<unknown>) => sql`
  from tasks link join agents above on above.id = link.agent_id
  join agent_versions version on version.id = any(array[link.agent_version_id, case when not link.follows_version then above.version_id end])
  where link.id = any(${taskIds})`

/** Reads `tasks`. Whether `ruleFor` would give STAFF. */
export const needsStaff = (toolName: RawBuilder<unknown>) => sql<boolean>`exists (
  select ${versionsOfTasks(sql`tasks.ancestor_ids || tasks.id`)} and 'STAFF' = (
    select policy ->> 'approver' from json_array_elements(version.tool_policies) with ordinality as listed(policy, place)
    where ${toolName} like translate(replace(policy ->> 'tools', '_', '\\_'), '*', '%') order by place limit 1
  )
)`
