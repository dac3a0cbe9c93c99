import { sql } from 'kysely'
import type { WritePolicy } from '../catalog/tables.js'
import { groupBy } from '../lib/collections.js'
import { notFound } from '../lib/errors.js'
import { canonicalJson } from '../lib/json.js'
import type { LoopTools } from '../loop/loop.js'
import { imagesOf, ofType } from '../sessions/messages/parts.js'
import type { ToolUse } from '../sessions/messages/tables.js'
import type { CallOutcome } from '../sessions/messages/tool-calls.js'
import type { Assignment } from '../sessions/runs/open-run.js'
import { loadSkill } from '../tools/load-skill.js'
import { TaskTools } from '../tools/task-tools.js'
import type { Tool } from '../tools/tool.js'
import type { Work } from '../worker/core.js'
import type { Recorded } from './case-conversation.js'
import { readRecording } from './case-conversation.js'
import { judgeInstructions } from './judge.js'
import type { EvalCase } from './tables.js'

type Agent = Assignment['agent']

const notRun = 'Not run: this is a test, and it has no recorded result for this call. Carry on without one.'
const keyOf = ({ toolName, input }: Pick<Recorded, 'toolName' | 'input'>) => `${toolName} ${canonicalJson(input)}`
const isHarmless = (tool: Tool) => tool.isBuiltIn && tool.readOnly

/** What is denied stays denied, and nothing asks for approval. */
function unattended(agent: Agent): Agent {
  const unasked = (policy: WritePolicy) => (policy === 'ASK' ? 'ALLOW' : policy)
  const gates = agent.gates.map(({ writePolicy, toolPolicies }) => ({
    writePolicy: unasked(writePolicy),
    toolPolicies: toolPolicies.map((rule) => ({ ...rule, policy: unasked(rule.policy) })),
  }))
  return { ...agent, gates, runtimeConfig: { ...agent.runtimeConfig, webSearch: undefined } }
}

const asJudge = (agent: Agent): Agent => ({
  ...agent,
  instructions: judgeInstructions,
  skills: [],
  grants: [[]],
  fallbackModels: [],
  runtimeConfig: {},
  maxIterations: 3,
  maxCostUsd: null,
})

/** It looks the same to the model. It has no way to act, to wait or to call back. */
function standInFor(tool: Tool): Tool {
  if (isHarmless(tool)) return tool
  const { name, description, inputSchema, readOnly, faultIn } = tool
  const isClients = tool.answeredBy === 'client'
  const rules = {
    grant: isClients ? 'always' : tool.grant,
    needsNoApproval: isClients || tool.needsNoApproval,
  } as const
  return { name, description, inputSchema, readOnly, faultIn, ...rules, idempotent: true, run: async () => notRun }
}

function outcomeOf({ text, isError, thrown, parts }: Recorded['result']): CallOutcome {
  const [found] = ofType(parts, 'passages')
  return {
    text,
    isError,
    thrown,
    storedImages: imagesOf(parts),
    passages: found?.passages,
    onlyPassages: found?.areAll || undefined,
  }
}

/** Makes an eval's task harmless. Its calls get the case's recorded results, and only built-in read-only tools really run. */
export async function replay({ core, run, assignment }: Work, real: LoopTools): Promise<LoopTools> {
  const { task } = assignment
  const known = await run.patiently(() =>
    core.db.first(sql<Pick<EvalCase, 'sessionId' | 'askedAt' | 'tools'> & { judges: boolean }>`
      select judge_task_id is not distinct from ${task.id} as judges, session_id, asked_at, tools
      from eval_results left join eval_cases on id = case_id
      where eval_id = ${task.eval?.id} and ${task.id} in (task_id, judge_task_id)`),
  )
  if (!known) throw notFound('Its eval was')
  const adapt = known.judges ? asJudge : unattended
  assignment.agent = adapt(assignment.agent)
  const recording = groupBy(await run.patiently(() => readRecording(core.db, known)), keyOf)
  const remembered = (known.tools ?? []).map(
    (spec): Tool => ({ ...spec, readOnly: false, faultIn: () => undefined, run: async () => notRun }),
  )

  /** A call that was made several times gets its results in turn. A skill is part of the version under test. */
  function recordedFor(call: ToolUse, tool: Tool): Recorded | undefined {
    const key = keyOf(call.body)
    const results = tool === loadSkill ? undefined : recording.get(key)
    const earlier = assignment.history.filter(
      (one) =>
        one.kind === 'TOOL_USE' && one.taskId === task.id && one.sequence < call.sequence && keyOf(one.body) === key,
    )
    return results?.[earlier.length] ?? results?.at(-1)
  }

  return {
    async list() {
      if (known.judges) return new TaskTools([])
      const { all, guidance } = await real.list()
      return new TaskTools([...remembered, ...all].map(standInFor), guidance)
    },
    authorize: async () => adapt(await real.authorize()),
    async run(call, tool) {
      const recorded = recordedFor(call, tool)
      if (recorded) return outcomeOf(recorded.result)
      return isHarmless(tool) ? real.run(call, tool) : { text: notRun, isError: true }
    },
  }
}
