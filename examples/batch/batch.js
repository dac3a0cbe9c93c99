// Sorts reviews by mood, one task each, and hears of the ends by webhook. Running it again makes no new task.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { Client } from 'runwire/client'
import { Webhook } from 'standardwebhooks'

const { RUNWIRE_URL, RUNWIRE_TOKEN, AGENT_ID: agentId } = process.env
if (!RUNWIRE_URL || !RUNWIRE_TOKEN || !agentId) throw new Error('Set RUNWIRE_URL, RUNWIRE_TOKEN and AGENT_ID.')
const runwire = new Client(RUNWIRE_URL, RUNWIRE_TOKEN)

const reviews = { r1: 'The mug arrived in pieces.', r2: 'Lovely colour, and quick too.', r3: 'It is a mug.' }
const outputSchema = {
  type: 'object',
  properties: { mood: { type: 'string', enum: ['glad', 'sad', 'neither'] } },
  required: ['mood'],
  additionalProperties: false,
}

const receiver = createServer()
await once(receiver.listen(0, '127.0.0.1'), 'listening')
const { createWebhook } = await runwire.request(
  'mutation ($input: CreateWebhookInput!) { createWebhook(input: $input) { secret webhook { id } } }',
  {
    input: {
      url: `http://127.0.0.1:${receiver.address().port}`,
      topics: ['TASK_COMPLETED', 'TASK_FAILED', 'TASK_CANCELLED'],
      agentIds: [agentId],
    },
  },
)

const open = new Set(Object.keys(reviews))
const taskFields = 'metadata completedAt output error { message }'

/** A webhook may come twice, so each review is taken once. */
function take({ metadata, completedAt, output, error }) {
  if (!completedAt || !open.delete(metadata?.review)) return
  console.log(`${metadata.review}: ${output?.mood ?? error?.message ?? 'cancelled'}`)
  if (open.size === 0) receiver.emit('done')
}

receiver.on('request', async (request, response) => {
  try {
    const { data } = new Webhook(createWebhook.secret).verify(await text(request), request.headers)
    const { task } = await runwire.request(`query ($id: ID!) { task(id: $id) { ${taskFields} } }`, { id: data.taskId })
    response.end(() => take(task ?? {}))
  } catch {
    response.writeHead(400).end()
  }
})

const done = once(receiver, 'done')
for (const [review, words] of Object.entries(reviews)) {
  const { createTask } = await runwire.request(
    `mutation ($input: CreateTaskInput!) { createTask(input: $input) { task { ${taskFields} } } }`,
    {
      input: {
        agentId,
        prompt: `What is this review's mood?\n\n${words}`,
        outputSchema,
        metadata: { review },
        idempotencyKey: `mood-${review}`,
      },
    },
  )
  // A task that an earlier run made may have ended long ago.
  take(createTask.task)
}
await done

await runwire.request('mutation ($id: ID!) { deleteWebhook(id: $id) { deletedId } }', createWebhook.webhook)
receiver.close().closeAllConnections()
