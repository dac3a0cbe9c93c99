// Builders of stored messages and of an assignment, for tests that need no database.

export function assignmentOf(history = [], { agent = {}, task = {}, session = {}, ...rest } = {}) {
  return {
    task: { id: 'task', sessionId: 'session', iterations: 0, outputSchema: null, ...task },
    agent: {
      instructions: 'Be brief.',
      skills: [],
      grants: [['*']],
      gates: [{ writePolicy: agent.writePolicy ?? 'ALLOW', toolPolicies: [] }],
      runtimeConfig: {},
      maxIterations: 10,
      ...agent,
    },
    session: { projectProfile: null, immutableRules: [], clientTools: null, ...session },
    model: 'test/model',
    compaction: undefined,
    history,
    ...rest,
  }
}

/** A list of messages that numbers what is added to it. */
export class Messages {
  all = []

  add(kind, body, rest = {}) {
    const sequence = this.all.length + 1
    const state = { status: null, awaiting: null, approved: null, repeatable: null, resultId: null }
    this.all.push({ id: `m${sequence}`, taskId: 'task', sequence, kind, body, ...state, ...rest })
    return this.all.at(-1)
  }

  user(text, ...parts) {
    return this.add('USER', { authorId: null, parts: [{ origin: 'user', type: 'text', text }, ...parts] })
  }

  assistant(blocks, notes = {}) {
    const list = typeof blocks === 'string' ? [{ type: 'text', text: blocks }] : blocks
    return this.add('ASSISTANT', { model: 'test/model', stopReason: 'END_TURN', blocks: list, ...notes })
  }

  /** A response that makes one call, and the call. */
  call(toolName, rest = {}, before = []) {
    const id = `call${this.all.length}`
    this.assistant([...before, { type: 'call', toolUseId: id }])
    return this.add('TOOL_USE', { callId: id, toolName, input: {} }, { id, status: 'PENDING', ...rest })
  }

  result(call, { text, isError = false }) {
    const { id } = this.add('TOOL_RESULT', { toolUseId: call.id, text, isError })
    const stored = this.all.find((message) => message.id === call.id)
    Object.assign(stored, { status: isError ? 'ERROR' : 'DONE', awaiting: null, resultId: id })
  }
}

export const contextOptions = (changes = {}) => ({
  tools: [{ name: 'look', description: 'Looks.', inputSchema: { type: 'object' } }],
  dropTools: false,
  budget: 10_000,
  toolOutputChars: 100_000,
  images: { model: 'test/model', limits: undefined, refused: undefined },
  ...changes,
})
