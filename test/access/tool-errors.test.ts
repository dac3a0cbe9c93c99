import { expect, test } from 'vitest'
import { calling } from '../support/replies.ts'
import { tool, useRunwire } from '../support/runwire.ts'
import { createTenant } from './support/tenant.ts'

const refused = 'connect ECONNREFUSED billing-db.internal:5432'
const worded = 'The account in billing-db is frozen.'
const failing = (name, error, readOnly = true) => tool(name, () => Promise.reject(error), { readOnly })
const runwire = useRunwire({
  tools: [
    failing('worded', new Error(worded)),
    failing('coded', Object.assign(new Error('billing-db is away'), { code: '57P01' })),
    failing('quoting', new Error(`Refund failed: ${refused}`)),
    failing('writing', new Error(refused), false),
  ],
})
const { api } = runwire

async function failAsEndUser(name) {
  const tenant = await createTenant(runwire)
  const { agentId, model } = await tenant.agent([calling([name])], { tools: [name], writePolicy: 'ALLOW' })
  const customer = await tenant.endUser({ agentIds: [agentId] })
  const task = await customer.turn({ agentId })
  return { customer, task, heard: JSON.stringify(model.requests.at(-1).messages) }
}

async function plainStream(caller, sessionId, format) {
  const response = await fetch(`${api.url}/sessions/${sessionId}/stream?format=${format}`, {
    headers: { authorization: `Bearer ${caller.token}` },
  })
  let text = ''
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    text += chunk
    if (/"TaskFinished"|"done"/.test(text)) break
  }
  return text
}

const everyView = async (caller, { id, session }) =>
  [
    await caller.messages(session.id),
    await caller.messages(session.id, '... on ToolUse { result { error } }'),
    await caller.storedEvents(session.id),
    await caller.followTask(id).all(),
    await plainStream(caller, session.id, 'native'),
    await plainStream(caller, session.id, 'claude'),
  ].map((view) => JSON.stringify(view))

test('what a tool throws is logged and shown to members, and an end user reads only that it failed', async () => {
  const { customer, task, heard } = await failAsEndUser('worded')
  for (const view of await everyView(customer, task)) {
    expect(view).toContain('The tool failed.')
    expect(view).not.toContain('billing-db')
  }
  for (const view of await everyView(api, task)) expect(view).toContain(worded)
  expect(heard).toContain(worded)
  expect(runwire.logs).toContainEqual(
    expect.objectContaining({ tool: 'worded', taskId: task.id, err: expect.objectContaining({ message: worded }) }),
  )
})

test.each([
  ['coded', 'The tool failed.'],
  ['quoting', 'The tool failed.'],
  ['writing', 'Outcome unknown'],
])("an end user's model is not told the %s error of a system, since it might repeat it", async (name, told) => {
  const { customer, task, heard } = await failAsEndUser(name)
  for (const view of [heard, ...(await everyView(customer, task))]) {
    expect(view).toContain(told)
    expect(view).not.toContain('billing-db')
  }
  expect(JSON.stringify(runwire.logs)).toContain('billing-db')
})
