import { afterAll, expect, test } from 'vitest'
import { useRunwire } from '../support/runwire.ts'
import { onPostgres } from '../support/store.ts'
import { startEmbeddingService } from './support/embedding-service.ts'
import { createLibrary, libraryOf } from './support/library.ts'

const service = await startEmbeddingService()
const runwire = useRunwire({
  env: {
    OPENAI_BASE_URL: service.url,
    OPENAI_API_KEY: 'sk-embedding-key',
    RUNWIRE_EMBEDDING_MODEL: 'openai/text-embedding-3-small',
  },
})
afterAll(service.close)

const pages = {
  'pets.md': '# Pets\n\nSome words that come first, on nothing much at all.\n\n## Young ones\n\nA kitten sleeps a lot.',
  'garage.md': 'An automobile needs oil.',
  'baking.md': 'A loaf needs time.',
}

const embeddedFlags = async ({ api }) =>
  (await api.gql('{ knowledgeDocs(first: 200) { nodes { embedded } } }')).nodes.map(({ embedded }) => embedded)

async function embedded(library) {
  await expect.poll(() => embeddedFlags(library)).not.toContain(false)
  return library
}

test("a search finds other words for the same thing, in the caller's workspace alone", async () => {
  await embedded(await createLibrary(runwire, { 'other.md': 'Cat cat cat.' }))
  const library = await embedded(await createLibrary(runwire, pages))
  expect(service.requests[0].model).toBe('text-embedding-3-small')
  const hits = await library.hits('feline')
  expect([hits.length, hits[0]]).toMatchObject([3, { doc: { key: 'pets' }, heading: 'Young ones' }])
  // A page that both rankings find beats one that only meaning finds.
  expect((await library.keys('feline oil'))[0]).toBe('garage')

  await library.load({ 'pets.md': 'Gone.', 'baking.md': 'A cat sits on it.' })
  expect((await (await embedded(library)).keys('feline'))[0]).toBe('baking')
})

test('documents are embedded in batches, and an unchanged one is not sent again', async () => {
  const many = Object.fromEntries(Array.from({ length: 70 }, (_, index) => [`${index}.md`, `Page ${index}`]))
  service.requests.length = 0
  const library = await embedded(await createLibrary(runwire, many))
  await library.load({ ...many, 'new.md': 'One more' })
  await embedded(library)
  expect(service.requests.map(({ input }) => input.length)).toEqual([32, 32, 6, 1])
})

test('a text that the model refuses is shortened or left out, and holds up no other', async () => {
  service.longestInput = 500
  const odd = { 'POISON.md': 'A vehicle.', 'long.md': `Sourdough. ${'And so on. '.repeat(150)}` }
  const library = await embedded(await createLibrary(runwire, { ...odd, 'pets.md': pages['pets.md'] }))
  service.longestInput = 8192
  expect(await library.keys('bread')).toEqual(['long', 'pets'])
  expect(await library.keys('vehicle')).toContain('POISON')
})

test('a passing failure shortens nothing', async () => {
  service.failures = 1
  await embedded(await createLibrary(runwire, { 'whole.md': 'Word. '.repeat(300) }))
  expect(service.requests.at(-1).input[0].length).toBeGreaterThan(1800)
})

test.runIf(onPostgres)('pgvector is used if, and only if, the server has it', async () => {
  const { sql } = runwire.store
  const { length } = await sql(`select from pg_available_extensions where name = 'vector' and default_version >= '0.8'`)
  const indexes = () => sql(`select from pg_indexes where tablename = 'knowledge_vectors' and indexdef like '%hnsw%'`)
  await expect.poll(indexes).toHaveLength(length)

  // Only a large workspace is searched through the index.
  const filler = Array.from(
    { length: 1100 },
    (_, index) => `## Part\n\n${'car '.repeat(1 + (index % 50))}${'loaf '.repeat(index / 50)}\n`,
  )
  const library = await embedded(
    await createLibrary(runwire, { ...pages, 'a.md': filler.join(''), 'b.md': filler.join('') }),
  )
  await sql('analyze knowledge_vectors')
  expect(await library.keys('sourdough')).toEqual(expect.arrayContaining(['a', 'b']))
})

test.each([500, 429])(
  'while the service answers %i, loads and searches work, and the job catches up',
  async (status) => {
    const library = await embedded(await createLibrary(runwire, { 'garage.md': pages['garage.md'] }))
    service.status = status
    await library.load(pages)
    expect(await library.keys('kitten')).toEqual(['pets'])
    await expect.poll(() => runwire.logs.some(({ msg }) => msg.startsWith('Embedding failed'))).toBe(true)
    expect(JSON.stringify(runwire.logs)).not.toContain('sk-embedding-key')
    expect(await embeddedFlags(library)).toEqual([false, true, false])
    service.status = 200
    await embedded(library)
    await expect.poll(async () => (await library.keys('feline'))[0]).toBe('pets')
  },
)

test("another model's vectors are never compared, and are made again", async () => {
  const library = libraryOf(runwire.api)
  await library.load(pages)
  await embedded(library)
  service.status = 503
  await runwire.restart({ RUNWIRE_EMBEDDING_MODEL: 'openai/reversed' })
  expect([await embeddedFlags(library), await library.keys('feline')]).toEqual([[false, false, false], []])
  service.status = 200
  expect((await (await embedded(library)).keys('feline'))[0]).toBe('pets')
})
