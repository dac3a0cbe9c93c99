import { once } from 'node:events'
import { createServer } from 'node:http'
import { onTestFinished } from 'vitest'
import { httpToolInput } from '../../support/backend.ts'
import { calling } from '../../support/replies.ts'
import { inNewWorkspace, runwire } from './server.ts'

const wide = 'refund --order 17 '.repeat(20)
const markdown = `## Refunds

See [the policy](https://example.com/policy), and \`orders\`.

> Within 14 days.

| Order | Command |
| - | - |
| 17 | ${wide.replaceAll(' ', '_')} |

- [x] Asked
- [ ] Paid

\`\`\`sh
${wide}
\`\`\``

/** A workspace with something of every kind in it, and text that is long enough to scroll. */
export async function busyWorkspace(name) {
  const owner = await inNewWorkspace(name)
  const make = async (mutation, field, input) => (await owner.mutate(mutation, input, `${field} { id }`))[field].id
  const receiver = createServer((_request, response) => response.writeHead(410).end())
  await once(receiver.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void receiver.close())
  const hookUrl = `http://127.0.0.1:${receiver.address().port}/hook`
  const webhookId = await make('createWebhook', 'webhook', { url: hookUrl, topics: ['TASK_FAILED'] })

  const long = 'Check the order, then refund it.\n'.repeat(60)
  const skillId = await owner.createSkill({ name: 'refunds', content: long, files: [{ path: 'a.md', content: long }] })
  const model = runwire.standIn.named(
    'claude-sonnet-4-5',
    (reply) => reply.refuse(400, 'No credit'),
    calling(['write', { file: 'a.txt' }]),
    (reply) => {
      reply.thinking(['Let me see.'])
      reply.text(markdown)
    },
    calling(['write', { file: 'b.txt', text: long.split('\n') }]),
  )
  const settings = { model: model.id, instructions: long, tools: ['write'], skillIds: [skillId] }
  const agentId = await owner.createAgent({ name: 'Support', description: 'Answers customers.', ...settings })
  await owner.updateAgent(agentId, { instructions: long.replace('Check', 'Read') })
  const sessionId = await owner.createSession({ agentId })
  const failed = await owner.turn({ sessionId, text: 'Refund order 17' })
  const asking = await owner.turn({ sessionId, text: 'Try again' })
  await owner.decide((await owner.messages(sessionId)).at(-1).id, true)
  await owner.settled(asking.id)
  await owner.turn({ sessionId, text: 'Write it down' })
  await owner.send({ sessionId, text: 'And tell me', whenBusy: 'ENQUEUE' })

  await make('createTrigger', 'trigger', { agentId, kind: 'CRON', name: 'Digest', prompt: 'Sum up.', cron: '@yearly' })
  await make('createHttpTool', 'httpTool', httpToolInput('refund', hookUrl))
  await make('createIdentityProvider', 'identityProvider', {
    issuer: 'shop',
    audience: agentId,
    jwksUrl: hookUrl,
    agentIds: [agentId],
  })
  await make('createToken', 'token', { name: 'Page', endUser: { id: 'c-1', agentIds: [agentId] } })
  await make('createRuntime', 'runtime', { name: 'Laptop' })
  await make('addMember', 'member', { email: 'grace@example.com', name: 'Grace', role: 'ADMIN' })
  return { owner, agentId, sessionId, skillId, webhookId, hookUrl, taskId: failed.id }
}
