import type { Agent } from '../db/tables/catalog.js'
import type { ToolUse, ToolUseWait } from '../db/tables/messages.js'
import { SetupError } from '../lib/errors.js'
import { firstChars, matchesWildcard } from '../lib/text.js'
import type { Assignment } from '../sessions/runs/open-run.js'
import { type CustomTool, fromCustom } from './custom.js'
import { loadSkill } from './load-skill.js'
import type { Tool } from './tool.js'
import { getTask, listAgents, listTasks } from './workspace-tools.js'

/** What to do with a call that has no result yet. */
export type Verdict = { do: 'run'; tool: Tool } | { do: 'refuse'; reason: string } | { do: 'wait'; for: ToolUseWait }

type Policy = Pick<Agent, 'tools' | 'writePolicy'>

const refuse = (reason: string): Verdict => ({ do: 'refuse', reason })

/** The tools of this node, and the rules for offering and calling them. */
export class Toolbox {
  /** By name, because the order is part of the cached prefix. */
  readonly tools: readonly Tool[]

  private constructor(tools: Tool[]) {
    this.tools = tools.sort((a, b) => (a.name < b.name ? -1 : 1))
    const twice = tools.find(({ name }, index) => name === tools[index + 1]?.name)
    if (twice) throw new SetupError(`Two tools are named ${twice.name}.`)
  }

  static async load(custom: readonly CustomTool[]): Promise<Toolbox> {
    const added = await Promise.all(custom.map(fromCustom))
    return new Toolbox([loadSkill, listAgents, listTasks, getTask, ...added])
  }

  offeredIn(assignment: Assignment): Tool[] {
    const { agent } = assignment
    return this.grantedIn(assignment, agent).filter((tool) => tool.readOnly || agent.writePolicy !== 'DENY')
  }

  /** `policy` is the agent's as it is now, which may differ from when the tools were offered. */
  judge(
    call: Pick<ToolUse, 'body' | 'status' | 'awaiting' | 'approved'>,
    assignment: Assignment,
    policy: Policy,
  ): Verdict {
    const { toolName, input, inputFault } = call.body
    const tool = this.grantedIn(assignment, policy).find(({ name }) => name === toolName)
    if (call.status === 'RUNNING' && !tool?.readOnly) {
      return refuse('Outcome unknown: the worker was lost while this call ran. It may or may not have had its effect.')
    }
    if (!tool) return refuse(`There is no tool named "${firstChars(toolName, 200)}".`)
    const fault = inputFault ?? tool.faultIn(input)
    if (fault) return refuse(`The arguments are not valid: ${fault}`)
    if (!tool.readOnly && policy.writePolicy === 'DENY')
      return refuse('Not run: this agent may only use read-only tools.')
    if (call.awaiting) return { do: 'wait', for: call.awaiting }
    if (!tool.readOnly && policy.writePolicy === 'ASK' && !call.approved) return { do: 'wait', for: 'APPROVAL' }
    return { do: 'run', tool }
  }

  private grantedIn(assignment: Assignment, policy: Policy): Tool[] {
    return this.tools.filter(
      (tool) =>
        policy.tools.some((pattern) => matchesWildcard(pattern, tool.name)) && (tool.appliesTo?.(assignment) ?? true),
    )
  }
}
