import { Webhook } from 'standardwebhooks'
import { expect, test } from 'vitest'
import { examplesIn } from '../support/docs.ts'
import { allowPrivate, startReceiver } from './support/receiver.ts'
import { useWebhooks } from './support/use-webhooks.ts'

const runwire = useWebhooks(allowPrivate)
const { api } = runwire
const [updating, redelivering, rotating] = examplesIn('docs/webhooks.md', 'graphql').slice(-3)

const endTask = async (input = {}) => api.turn({ agentId: (await runwire.agent()).agentId, ...input })
const update = async ({ id }, input) =>
  (await api.mutate('updateWebhook', input, 'webhook { url topics agentIds }', id)).webhook

test('a change touches only the fields that it names', async () => {
  const { agentId } = await runwire.agent()
  const receiver = await runwire.receiver({ agentIds: [agentId] })
  const { url } = receiver
  expect(await update(receiver, { topics: ['TASK_FAILED'] })).toEqual({
    url,
    topics: ['TASK_FAILED'],
    agentIds: [agentId],
  })
  await api.remove('deleteAgent', agentId)
  expect((await update(receiver, { agentIds: [agentId] })).agentIds).toEqual([agentId])
  expect(await update(receiver, { agentIds: null })).toEqual({ url, topics: ['TASK_FAILED'], agentIds: null })
  await expect(update(receiver, { agentIds: [agentId] })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  await expect(update(receiver, { url: null })).rejects.toMatchObject({ field: 'url' })
  await expect(update(receiver, { topics: [] })).rejects.toMatchObject({ field: 'topics' })
})

test('a delivery that was given up is sent again, to the new URL, with its id and body', async () => {
  const [first, second] = [
    await runwire.receiver({}, (response) => response.writeHead(410).end()),
    await startReceiver(),
  ]
  await endTask({ metadata: { order: 17 } })
  const { id: deliveryId, lastError } = await runwire.attempted(first)
  expect(lastError).toMatch(/^Given up/)

  await api.gql(updating, { id: first.id, url: second.url })
  await api.gql(redelivering, { deliveryId })
  expect(await runwire.attempted(first, 2)).toMatchObject({ lastError: null, deliveredAt: expect.any(String) })
  second.close()
  expect(first.verify(second.requests[0])).toEqual(await first.payload())
  expect(second.requests[0].headers['webhook-id']).toBe(deliveryId)
})

test('nothing of a deleted session is sent again', async () => {
  const receiver = await runwire.receiver()
  const { session } = await endTask()
  const { id: deliveryId } = await runwire.attempted(receiver)
  await api.remove('deleteSession', session.id)
  await expect(api.gql(redelivering, { deliveryId })).rejects.toMatchObject({ code: 'CONFLICT' })
})

test('both secrets verify for a day after a rotation, and then the new one alone', async () => {
  const receiver = await runwire.receiver()
  const old = new Webhook(receiver.secret)
  const verifiedByOld = (index) => old.verify(receiver.requests[index].body, receiver.requests[index].headers)
  receiver.secret = (await api.gql(rotating, { id: receiver.id })).secret
  await endTask()
  expect(await receiver.payload(0)).toEqual(verifiedByOld(0))
  await runwire.attempted(receiver)

  const aDayLater = "update webhooks set old_secret_ends_at = old_secret_ends_at - interval '1 day'"
  await runwire.restart({}, () => runwire.store.sql(aDayLater))
  await endTask()
  await receiver.payload(1)
  expect(() => verifiedByOld(1)).toThrow('No matching signature')
})

test('a change cannot lead to a private address', async () => {
  const receiver = await runwire.receiver()
  await runwire.restart({ RUNWIRE_ALLOW_PRIVATE_WEBHOOKS: 'false' })
  await expect(update(receiver, { url: `${receiver.url}/other` })).rejects.toMatchObject({ field: 'url' })
})
