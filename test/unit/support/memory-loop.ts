import { runAgentLoop } from '../../../src/loop/agent-loop.ts'
import { TaskTools } from '../../../src/tools/task-tools.ts'
import { assignmentOf, Messages } from './messages.ts'

export const toolOf = (name, readOnly, run = async () => name) => ({
  name,
  description: name,
  inputSchema: { type: 'object' },
  readOnly,
  faultIn: () => undefined,
  run,
})

/** A reply that makes these calls. */
export const calls =
  (...names) =>
  (response) => {
    for (const name of names) response.blocks.push({ type: 'call', id: `id_${name}`, name, input: {} })
    return 'TOOL_USE'
  }

/** The agent loop on a scripted model and a list in memory. `steps` names all that it gave its sink, in order. */
export function memoryLoop({ replies = [], tools = [], window = 100_000, ...settings }) {
  const messages = new Messages()
  const state = { messages, steps: [], requests: [], records: [], end: undefined, iterations: 0, leftOut: [] }
  const step = (text) => void state.steps.push(text)
  const stored = (call) => messages.all.find(({ id }) => id === call.id)
  const openCalls = () => messages.all.filter(({ kind, resultId }) => kind === 'TOOL_USE' && !resultId)
  const copyFrom = (from) =>
    structuredClone(messages.all.filter(({ id, sequence }) => sequence >= from && !state.leftOut.includes(id)))

  const sink = {
    delta: () => {},
    discardDraft: async () => step('discard'),
    recordCall: async (record) => void state.records.push(record),
    compact: async () => step('compact'),
    leaveOut: async (ids) => void state.leftOut.push(...ids),
    async answer({ body, calls, end, record }) {
      step(`answer ${body.stopReason}`)
      state.records.push(record)
      state.iterations++
      messages.add('ASSISTANT', body)
      for (const { id, body, awaiting } of calls) messages.add('TOOL_USE', body, { id, awaiting, status: 'PENDING' })
      for (const call of calls) if (call.refusal) messages.result(call, { text: call.refusal, isError: true })
      state.end = end
      return end !== undefined
    },
    async startCalls(group) {
      step(`start ${group.map(({ tool }) => tool.name)}`)
      for (const { call, tool } of group) Object.assign(stored(call), { status: 'RUNNING', repeatable: tool.readOnly })
      return group
    },
    finishCall: async ({ call }, outcome) => messages.result(call, outcome),
    async settleCalls(plan) {
      for (const { call, verdict } of plan(openCalls())) {
        step(`${verdict.do} ${call.body.toolName}`)
        if (verdict.do === 'refuse') messages.result(call, { text: verdict.reason, isError: true })
        else call.awaiting = verdict.for
      }
      return Boolean(openCalls()[0]?.awaiting)
    },
  }

  const model = {
    id: assignmentOf([]).model,
    traits: async () => ({ facts: { contextTokens: window } }),
    retryWaitMs: (_failure, retries) => (retries < 2 ? 0 : undefined),
    whyPassedOver: () => undefined,
    prepare: async (request) => request,
    async respond(request, response) {
      state.requests.push(request)
      const reply = request.system.startsWith('You summarise') ? 'A summary.' : replies.shift()
      if (typeof reply !== 'string') return reply(response)
      response.blocks.push({ type: 'text', text: reply })
      return 'END_TURN'
    },
  }

  /** One run. The next starts from the messages alone, as a resume or a recovery does. */
  state.run = () => {
    const assignment = assignmentOf(copyFrom(0), {
      ...settings,
      task: { ...settings.task, iterations: state.iterations, fallbackModel: null },
    })
    return runAgentLoop({
      assignment,
      models: [model],
      tools: {
        list: async () => new TaskTools(tools),
        authorize: async () => assignment.agent,
        run: async (_call, tool) => ({ text: await tool.run(), isError: false }),
      },
      inbox: async (from) => copyFrom(from),
      sink,
      signal: new AbortController().signal,
      toolOutputChars: 100_000,
      log: { warn() {} },
    })
  }
  return state
}
