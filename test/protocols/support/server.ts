import { tool, useRunwire } from '../../support/runwire.ts'

export function useProtocols() {
  const paid = []
  const runwire = useRunwire({
    env: { RUNWIRE_CORS_ORIGINS: 'https://shop.example', RUNWIRE_MODEL_RETRIES: '1' },
    tools: [
      tool('look', () => ({ stock: 3 }), { readOnly: true }),
      tool('pay', (input) => `Receipt ${paid.push(input)}`),
      tool('leak', () => Promise.reject(new Error('connect ECONNREFUSED billing-db.internal')), { readOnly: true }),
    ],
  })
  const agent = (replies = [], input = {}) => {
    paid.length = 0
    return runwire.agent(replies, { tools: ['look', 'pay', 'leak'], ...input })
  }
  const endUser = async (agentId, input = {}) => {
    const endUser = { id: 'customer', agentIds: [agentId], ...input }
    return runwire.api.as((await runwire.api.mutate('createToken', { name: 'Test', endUser }, 'secret')).secret)
  }
  const tasksOf = async (agentId) =>
    (await runwire.api.read('agent', agentId, 'tasks { nodes { id status session { id } pendingToolUses { id } } }'))
      .tasks.nodes
  return { runwire, api: runwire.api, agent, endUser, tasksOf, paid }
}

export const leftToStaff = { toolPolicies: [{ tools: 'pay', policy: 'ASK', approver: 'STAFF' }] }

/** The texts that a model was last sent, each after its role. */
export const heardBy = (model) =>
  model.requests
    .at(-1)
    .messages.flatMap(({ role, content }) =>
      content.map(
        (block) =>
          `${role}: ${block.text ?? block.name ?? (typeof block.content === 'string' ? block.content : block.type)}`,
      ),
    )
