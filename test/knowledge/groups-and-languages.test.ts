import { afterAll, expect, test } from 'vitest'
import { addDocument } from '../support/documents.ts'
import { serversDatabase, stirUpkeep } from '../support/dump.ts'
import { calling } from '../support/replies.ts'
import { useRunwire } from '../support/runwire.ts'
import { startEmbeddingService } from './support/embedding-service.ts'
import { createLibrary } from './support/library.ts'

const service = await startEmbeddingService()
const runwire = useRunwire({
  env: { OPENAI_BASE_URL: service.url, OPENAI_API_KEY: 'sk-embedding-key', RUNWIRE_EMBEDDING_MODEL: 'openai/plain' },
})
afterAll(service.close)

const allEmbedded = async () => {
  const db = await serversDatabase(runwire)
  await expect.poll(() => db.script(`select from knowledge_docs where embedded_with = '' limit 1`)).toEqual([])
  return db
}

test("among 1,000 customers' contracts, each finds their own by words and by meaning, and nothing shows another's", async () => {
  const library = await createLibrary(
    runwire,
    Object.fromEntries(
      Array.from({ length: 1000 }, (_, n) => [
        `contracts/${n}.md`,
        `# Contract\n\nThe discount on each automobile is secret${n}x.`,
      ]),
    ),
  )
  const { tenant } = library
  const db = await allEmbedded()
  await db.script(`update knowledge_docs set groups = array[key] where workspace_id = '${tenant.id}'`)
  const calls = calling(
    ['search_knowledge', { query: 'discount' }],
    ['search_knowledge', { query: 'vehicle' }],
    ['read_knowledge', { key: 'contracts/5' }],
    ['search_knowledge', { query: 'secret5x' }],
  )
  for (const own of [0, 999]) {
    const { agentId, model } = await tenant.agent([calls, 'ok', calls])
    const customer = await tenant.endUser({ id: `c${own}`, agentIds: [agentId], groups: [`contracts/${own}`] })
    const { session } = await customer.turn({ agentId, text: 'Is there a discount?' })
    await tenant.owner.turn({ sessionId: session.id, text: 'And for the others?' })
    expect(
      (await customer.results(session.id)).filter((text) => text.includes(`is secret${own}x`)).length,
    ).toBeGreaterThanOrEqual(4)
    expect(new Set(JSON.stringify(model.requests).match(/is secret\d+/g))).toEqual(new Set([`is secret${own}`]))
  }
})

test('prefixes hold for search, reading and saving, and a replaced document keeps its groups', async () => {
  const { tenant, api, load } = await createLibrary(runwire, {
    'help/a.md': 'A walrus',
    'internal/b.md': 'A walrus too',
  })
  const calls = calling(
    ['search_knowledge', { query: 'walrus' }],
    ['read_knowledge', { key: 'internal/b' }],
    ['save_knowledge', { key: 'help/../internal/b', content: 'Gone' }],
  )
  const { agentId, model } = await tenant.agent([calls], {
    knowledgePrefixes: ['help/'],
    tools: ['*'],
    writePolicy: 'ALLOW',
  })
  const { session } = await api.turn({ agentId, text: 'walrus' })
  expect((await api.results(session.id)).sort()).toEqual(
    ['must start with', 'no document', 'help/a'].map((text) => expect.stringContaining(text)),
  )
  expect(JSON.stringify(model.requests)).not.toContain('walrus too')

  const groupsAfter = async (body, input?) => (await addDocument(api, 'deal.txt', body, input)).groups
  expect([
    await groupsAfter('1', { groups: ['acme'] }),
    await groupsAfter('2'),
    (await load({ 'deal.md': '3' }, 'docs { groups }')).docs[0].groups,
  ]).toEqual(Array(3).fill(['acme']))
  expect([await groupsAfter('4'), await groupsAfter('4', { groups: [] })]).toEqual([['acme'], []])
})

test("a search that reads only the rare words' postings still finds a document that has only a common one", async () => {
  const library = await createLibrary(runwire)
  await runwire.restart({ RUNWIRE_EMBEDDING_MODEL: 'none' })
  library.api.url = runwire.api.url
  const sections = Array.from({ length: 1600 }, (_, n) => `## ${n}\n\ncommon usual`).join('\n\n')
  await library.load(
    { 'long.md': sections, 'other.md': sections, 'rare.md': 'rare common', 'odd.md': 'rare' },
    'created',
  )
  expect(await library.keys('rare common usual')).toEqual(['rare', 'odd', 'long', 'other'])
})

const inLanguages = {
  de: [
    'Die Rechnungen werden am Ende des Monats an die Straße des Kunden geschickt. Die Kündigungsfrist beträgt drei Monate.',
    'Rechnung',
    'Strasse',
    'Frist',
    'Kündigung',
  ],
  fr: [
    'Les chevaux des clients sont nourris chaque matin dans les écuries de la ferme, avant leur promenade.',
    'cheval',
    'nourrir',
  ],
  ru: [
    'Мы отправляем посылки нашим покупателям каждый понедельник и принимаем возвраты в течение месяца.',
    'посылками',
    'покупатель',
  ],
  fi: [
    'Asiakkaat voivat palauttaa tuotteet myymälässä kolmenkymmenen päivän kuluessa ostoksen tekemisestä.',
    'myymälästä',
  ],
  en: ['The parcels are shipped on Mondays, and they arrive within the week.', 'shipping'],
}

test('languages are detected and stemmed side by side, and older documents are indexed again', async () => {
  const library = await createLibrary(runwire)
  const files = Object.entries(inLanguages).map(([code, [content]]) => ({ path: `${code}.md`, content }))
  await library.api.mutate('loadKnowledge', { files, language: 'en' }, 'created')
  expect([await library.keys('Rechnung'), await library.keys('Rechnungen')]).toEqual([[], ['de']])
  await (await serversDatabase(runwire)).script(
    `update knowledge_docs set language = null where workspace_id = '${library.tenant.id}'`,
  )
  const languages = async () =>
    (await library.api.gql('{ knowledgeDocs { nodes { language } } }')).nodes.map(({ language }) => language)
  await expect
    .poll(() => stirUpkeep(runwire).then(languages), { interval: 250 })
    .toEqual(Object.keys(inLanguages).sort())
  for (const [code, [, ...queries]] of Object.entries(inLanguages))
    for (const query of queries) expect.soft(await library.keys(query), query).toEqual([code])
  expect((await addDocument(library.api, 'short.txt', 'Faturas', { language: 'pt-BR' })).language).toBe('pt-BR')
  expect(await library.keys('fatura')).toEqual(['short'])
})
