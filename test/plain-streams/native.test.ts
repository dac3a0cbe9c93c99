import { expect, test } from 'vitest'
import { createTenant } from '../access/support/tenant.ts'
import { calling } from '../support/replies.ts'
import { tool, useRunwire } from '../support/runwire.ts'
import { gate } from '../support/stand-in/stand-in.ts'
import { claudeLines, replay } from './support/reader.ts'

const long = 'x'.repeat(2000)
const runwire = useRunwire({ tools: [tool('pay', () => long)] })
const { api } = runwire

const head = 'type: __typename id sequence createdAt'
const usage = 'usage { inputTokens outputTokens cacheReadTokens cacheWriteTokens costUsd }'
const task = `task { id status source prompt issueKey idempotencyKey metadata priority result output stopReason
  createdAt updatedAt dispatchedAt startedAt completedAt error { code message } ${usage} }`
const call = `${head} toolName input status awaiting`
const toolUse = `${call} result { ${head} output error }`
const content = 'content { type: __typename ... on TextBlock { text } ... on ThinkingBlock { text } }'
const fields = `type: __typename sequence sessionId taskId createdAt
  ... on TaskQueued { ${task} }
  ... on RunStarted { ${task} run { id number startedAt endedAt lost } }
  ... on TextDelta { messageId text }
  ... on ThinkingDelta { messageId text }
  ... on DraftDiscarded { messageId reason }
  ... on MessagesRemoved { messageIds }
  ... on ToolCallStarted { toolUse { ${toolUse} } }
  ... on ToolCallFinished { toolUse { ${toolUse} } isError preview }
  ... on InputRequested { ${task} toolUses { ${toolUse} } }
  ... on ToolUseDecided { toolUse { ${toolUse} } approved }
  ... on TaskFinished { ${task} }
  ... on MessageAdded { message { ${head}
    ... on UserMessage { text ${content} }
    ... on AssistantMessage { text ${content} model stopReason ${usage} }
    ... on ToolUse { ${toolUse} }
    ... on ToolResult { output error toolUse { ${call} } } } }`

async function expectSameAsGraphql(caller, sessionId) {
  const frames = await replay(caller, sessionId)
  const { events } = await caller.read('session', sessionId, `events(first: 100) { ${fields} }`)
  expect(frames.map(({ data }) => data)).toEqual(events)
  expect(frames.map(({ id }) => id)).toEqual(events.map(({ sequence }) => sequence))
  return events
}

test('each frame is its GraphQL event, field by field', async () => {
  const seen = gate()
  const breaks = (reply) => reply.text('Void') ?? seen.opened.then(() => reply.failMidStream())
  const pays = (reply) => reply.thinking(['Hm']) ?? calling(['pay', { sum: 3 }])(reply)
  const { agentId } = await runwire.agent([breaks, pays, 'Paid\u2028\r\n'], { tools: ['pay'] })
  const { id, session } = await api.send({ agentId, metadata: { a: 1 } })
  await api.followTask(id).untilText('Void')
  seen.open()
  const { pendingToolUses } = await api.settled(id, 'pendingToolUses { id }')
  await expectSameAsGraphql(api, session.id)
  await api.decide(pendingToolUses[0].id, true)
  await api.settled(id)
  await api.settled((await api.retry(id)).id)

  const events = await expectSameAsGraphql(api, session.id)
  expect(events.find(({ type }) => type === 'ToolCallFinished').toolUse).toMatchObject({
    toolName: 'pay',
    input: { sum: 3 },
    result: { output: long },
  })
  const { possibleTypes } = await api.gql('{ __type(name: "SessionEvent") { possibleTypes { name fields { name } } } }')
  for (const { name, fields } of possibleTypes.filter(({ name }) => name !== 'ContextCompacted')) {
    const keys = Object.keys(events.find(({ type }) => type === name))
    expect(keys.sort()).toEqual(['type', ...fields.map((field) => field.name)].sort())
  }
})

test("an end user sees neither usage nor a provider's words, in either format", async () => {
  const tenant = await createTenant(runwire)
  const { agentId } = await tenant.agent(['Hi', (reply) => reply.refuse(400, 'Top secret')])
  const endUser = await tenant.endUser({ agentIds: [agentId] })
  const sessionId = (await endUser.turn({ agentId })).session.id
  await endUser.turn({ sessionId })

  const counts = /okens":[1-9]/
  for (const read of [expectSameAsGraphql, claudeLines]) {
    const [theirs, owners] = [await read(endUser, sessionId), await read(tenant.owner, sessionId)].map((frames) =>
      JSON.stringify(frames),
    )
    for (const hidden of [counts, /Top secret/]) {
      expect(owners).toMatch(hidden)
      expect(theirs).not.toMatch(hidden)
    }
  }
  expect((await claudeLines(endUser, sessionId)).at(-2)).toMatchObject({
    is_error: true,
    result: 'The model provider failed, and retries did not help.',
  })
})
