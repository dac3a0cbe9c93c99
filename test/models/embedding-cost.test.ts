import { afterAll, expect, test } from 'vitest'
import { startEmbeddingService } from '../knowledge/support/embedding-service.ts'
import { createLibrary } from '../knowledge/support/library.ts'
import { useRunwire } from '../support/runwire.ts'

const service = await startEmbeddingService()
const runwire = useRunwire({ env: { OPENAI_BASE_URL: service.url, OPENAI_API_KEY: 'sk-embedding-key' } })
afterAll(service.close)

const flagsOf = async ({ api }) =>
  (await api.gql('{ knowledgeDocs { nodes { embedded } } }')).nodes.map((doc) => doc.embedded)

test("documents go to a server of one's own only if that is asked for, or if they went there before", async () => {
  const library = await createLibrary(runwire, { 'pets.md': 'A kitten.' })
  expect([await library.keys('kitten'), service.requests]).toEqual([['pets'], []])
  await runwire.restart({ RUNWIRE_EMBEDDING_MODEL: 'openai/text-embedding-3-small' })
  library.api.url = runwire.api.url
  await expect.poll(() => flagsOf(library)).toEqual([true])
  await runwire.restart()
  library.api.url = runwire.api.url
  expect(await library.keys('feline')).toEqual(['pets'])
})

test('embeddings count against the budget, and stop for that workspace alone once it is spent', async () => {
  const library = await createLibrary(runwire, { 'pets.md': 'A kitten.' })
  const { api } = library
  await expect.poll(() => flagsOf(library)).toEqual([true])
  expect(await library.keys('feline')).toEqual(['pets'])
  const report =
    '{ usage(from: "2020-01-01T00:00:00Z", to: "2999-01-01T00:00:00Z", groupBy: AGENT) { label usage { inputTokens costUsd } } }'
  // OpenAI charges $0.02 for a million tokens.
  const usage = { inputTokens: 2000, costUsd: expect.closeTo(0.00004, 10) }
  expect(await api.gql(report)).toEqual([{ label: 'Embeddings', usage }])

  const [{ id }] = await api.gql('{ workspaces { id } }')
  await api.mutate('updateWorkspace', { monthlyBudgetUsd: 0.00003 }, '__typename', id)
  await library.load({ 'cars.md': 'A vehicle.' })
  const other = await createLibrary(runwire, { 'bread.md': 'A loaf.' })
  await expect.poll(() => flagsOf(other)).toEqual([true])
  expect([(await flagsOf(library)).sort(), await library.keys('feline')]).toEqual([[false, true], []])
})
