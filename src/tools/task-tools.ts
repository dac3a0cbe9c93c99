import { ruleFor } from '../catalog/gates.js'
import type { TaskSettings } from '../catalog/narrow.js'
import { firstChars, matchesWildcard } from '../lib/text.js'
import { mcpPrefix } from '../lib/tool-spec.js'
import type { ToolUse, ToolUseWait } from '../sessions/messages/tables.js'
import { readResult } from './read-result.js'
import type { ServerTool, Tool } from './tool.js'

/** What to do with a call that has no result yet. */
export type Verdict =
  | { do: 'run'; tool: ServerTool }
  | { do: 'delegate' }
  | { do: 'refuse'; reason: string }
  | { do: 'wait'; for: ToolUseWait }

export type Policy = Pick<TaskSettings, 'grants' | 'gates'>

type Call = Pick<ToolUse, 'body' | 'status' | 'awaiting' | 'approved' | 'staffApproved' | 'repeatable' | 'idempotent'>

const refuse = (reason: string): Verdict => ({ do: 'refuse', reason })

/** A client tool is the session's own: the agent need not name it, and its write policy does not apply. */
const isClientTool = (tool: Tool) => tool.answeredBy === 'client'
export const isGranted = (tool: Tool, { grants }: Policy) =>
  isClientTool(tool) ||
  tool.grant === 'always' ||
  grants.every((patterns) =>
    tool.grant === 'byName'
      ? patterns.includes(tool.name)
      : patterns.some((pattern) => matchesWildcard(pattern, tool.name)),
  )
const ruleOf = (tool: Tool, { gates }: Policy) =>
  ruleFor(
    tool === readResult ? [] : gates,
    tool.name,
    tool.readOnly || isClientTool(tool) || Boolean(tool.needsNoApproval),
  )

/** The tools that exist for one task, and the rules for offering and calling them. */
export class TaskTools {
  private readonly byName: Map<string, Tool>

  /** Of two tools with one name, the later stands. */
  constructor(
    tools: readonly Tool[],
    /** What the model is told of them as a whole. */
    readonly guidance = '',
  ) {
    this.byName = new Map(tools.map((tool) => [tool.name, tool]))
  }

  get all(): Tool[] {
    return [...this.byName.values()]
  }

  /** By name, because the order is part of the cached prefix. */
  offeredUnder(policy: Policy): Tool[] {
    return this.all
      .filter((tool) => isGranted(tool, policy) && ruleOf(tool, policy).policy !== 'DENY')
      .sort((a, b) => (a.name < b.name ? -1 : 1))
  }

  /** `policy` may differ from the one that the tools were offered under. */
  judge(call: Call, policy: Policy): Verdict {
    const verdict = this.judgeAsNew(call, policy)
    if (call.status !== 'RUNNING') return verdict
    const tool = this.byName.get(call.body.toolName) ?? (verdict.do === 'run' ? verdict.tool : undefined)
    if (call.repeatable && tool?.readOnly) return verdict
    if (call.idempotent && verdict.do === 'run' && verdict.tool.idempotent) return verdict
    return refuse('Outcome unknown: the worker was lost while this call ran. It may or may not have had its effect.')
  }

  private judgeAsNew(call: Call, policy: Policy): Verdict {
    const { toolName, input, inputJson, inputFault } = call.body
    // Someone else is at work on it, whatever has become of the tool since.
    if (call.awaiting && call.awaiting !== 'APPROVAL') return { do: 'wait', for: call.awaiting }
    const named = this.byName.get(toolName)
    const granted = named && isGranted(named, policy) ? named : undefined
    const tool: Tool | undefined = toolName === readResult.name ? readResult : granted
    if (!tool) {
      const orElse = toolName.startsWith(mcpPrefix) ? ', or its server cannot be reached' : ''
      return refuse(`There is no tool named "${firstChars(toolName, 200)}"${orElse}.`)
    }
    // The schema is to see a large number as a number.
    const fault = inputFault ?? tool.faultIn(inputJson ? JSON.parse(inputJson) : input)
    if (fault) return refuse(`The arguments are not valid: ${fault}`)
    const rule = ruleOf(tool, policy)
    if (rule.policy === 'DENY') {
      const onlyReads = policy.gates.some(({ writePolicy }) => writePolicy === 'DENY') && !tool.readOnly
      return refuse(`Not run: this agent may ${onlyReads ? 'only use read-only tools' : 'not use this tool'}.`)
    }
    const isApproved = call.approved && (rule.approver === 'REQUESTER' || call.staffApproved)
    if (call.awaiting || (rule.policy === 'ASK' && !isApproved)) return { do: 'wait', for: 'APPROVAL' }
    if (!tool.answeredBy) return { do: 'run', tool }
    return tool.answeredBy === 'client' ? { do: 'wait', for: 'CLIENT_RESULT' } : { do: 'delegate' }
  }
}
