import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { fixture, testWithFixtures } from '../support/fixtures.ts'
import { calling } from '../support/replies.ts'
import { useRunwire } from '../support/runwire.ts'
import { createLibrary } from './support/library.ts'

const runwire = useRunwire()
const filler = 'Nothing of note is said in this sentence. '.repeat(30)
const pages = {
  'config.md': `# Config\n\n${filler}\n\n## server.hmrPort\n\n${filler}Set it in \`src/main.ts\`, as a <PortNumber>.`,
  'refunds.md': '# Refunds\n\nWe refund orders within 30 days. The café in Zürich does too.',
  'band.md': '# The Who\n\nA rock band.',
  'zh.md': '# 迁移学习\n\n预训练模型可以在新的任务上进行微调。',
  'zh-other.md': '# 天气\n\n今天的天气很好，可以学游泳。',
  'ja.md': '東京タワーは高いです。',
  'ru.md': 'Привет, большой МИР!',
}
let library
beforeAll(async () => {
  library = await createLibrary(runwire, pages)
})

test.each([
  ['How long do I have to get my order refunded?', 'refunds'],
  ['cafe zurich', 'refunds'],
  ['server.hmrPort', 'config'],
  ['hmr', 'config'],
  ['main', 'config'],
  ['portnumber', 'config'],
  ['the who', 'band'],
  ['如何微调模型', 'zh'],
  ['学习', 'zh'],
  ['泳', 'zh-other'],
  ['タワー', 'ja'],
  ['мир', 'ru'],
  [`'); drop table "x" & | ! <-> :* \\ refund`, 'refunds'],
])('%s finds %s', async (query, key) => {
  expect((await library.keys(query))[0]).toBe(key)
})

test('a hit is one document, with its best section and the words that matched', async () => {
  expect(await library.hits('note main.ts')).toEqual([
    {
      doc: { key: 'config' },
      heading: 'server.hmrPort',
      excerpt: expect.stringMatching(/^Set it in/),
      score: expect.any(Number),
    },
  ])
  for (const query of ['', ' ?! ', 'zebra']) expect(await library.keys(query)).toEqual([])
  expect(await (await createLibrary(runwire, { 'own.md': 'A rock.' })).keys('rock refund')).toEqual(['own'])
})

testWithFixtures("Vite's docs answer to a word, an option and a question", async () => {
  const root = fixture('retrieval/vite-docs')
  const paths = readdirSync(root, { recursive: true }).filter((path) => path.endsWith('.md'))
  const vite = await createLibrary(
    runwire,
    Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), 'utf8')])),
  )
  for (const query of ['proxy', 'server.proxy']) {
    expect((await vite.hits(query))[0]).toMatchObject({
      doc: { key: 'config/server-options' },
      heading: 'server.proxy',
    })
  }
  expect((await vite.keys('How do I deploy my site to GitHub Pages?'))[0]).toBe('guide/static-deploy')
  expect((await vite.keys('Why are my environment variables undefined in client code?'))[0]).toBe('guide/env-and-mode')
  const { nodes } = await vite.api.gql('{ knowledgeDocs(first: 200) { nodes { key } } }')
  expect(nodes.filter(({ key }) => /(^|\/)index$/.test(key))).toHaveLength(5)
})

describe('an agent', () => {
  const sentTo = (model, index) => JSON.stringify(model.requests[index].messages)

  test('is sent the best passages with a message, and the same ones in later turns', async () => {
    const own = await createLibrary(runwire, pages)
    const { agentId, model } = await own.tenant.agent([], { runtimeConfig: { knowledgeHits: 1 } })
    const { session } = await own.api.turn({ agentId, text: 'Can I get a refund for a rock?' })
    expect(sentTo(model, 0)).toMatch(/search_result.*within 30 days.*Can I get/)
    expect(sentTo(model, 0)).not.toContain('rock band')
    const { lastContextBuild } = await own.api.read(
      'session',
      session.id,
      'lastContextBuild { sections { kind preview } }',
    )
    expect(lastContextBuild.sections).toContainEqual({ kind: 'KNOWLEDGE', preview: expect.stringContaining('30 days') })

    await own.load({ 'refunds.md': 'No refunds.' })
    await own.api.turn({ sessionId: session.id, text: 'Zebra' })
    expect(model.requests[1].messages[0].content[0]).toEqual(model.requests[0].messages[0].content[0])
    expect((await own.api.messages(session.id))[0].text).toBe('Can I get a refund for a rock?')
  })

  test.each([{ tools: ['read_knowledge'] }, { runtimeConfig: { knowledgeHits: 0 } }])(
    'with %j is sent none',
    async (input) => {
      const { agentId, model } = await library.tenant.agent([], input)
      await library.api.turn({ agentId, text: 'refund' })
      expect(sentTo(model, 0)).not.toContain('30 days')
    },
  )

  test('searches and reads for an end user, who cannot do either, and a long document in pages', async () => {
    const own = await createLibrary(runwire, { ...pages, 'long.md': `${'🙂'.repeat(30_000)}The end.` })
    const reads = [{ key: 'refunds.md' }, { key: 'none' }, { key: 'long' }, { key: 'long', offset: 30_000 }]
    const asks = [['search_knowledge', { query: 'band' }], ...reads.map((input) => ['read_knowledge', input])]
    const { agentId } = await own.tenant.agent(asks.map((ask) => calling(ask)))
    const customer = await own.tenant.endUser({ agentIds: [agentId] })
    const [found, ...read] = await customer.results((await customer.turn({ agentId })).session.id)
    expect(JSON.parse(found)).toEqual([{ key: 'band', title: 'The Who', heading: null, text: 'A rock band.' }])
    expect(read).toEqual([
      pages['refunds.md'],
      expect.stringContaining('There is no document'),
      expect.stringContaining('Read on with offset 30000'),
      'The end.',
    ])
    expect(await customer.gql('{ searchKnowledge(query: "band") { score } }')).toEqual([])
  })

  test("saves a document with its requester's rights", async () => {
    const own = await createLibrary(runwire)
    const save = calling(['save_knowledge', { key: 'notes/node.js', content: 'Walrus' }])
    const { agentId } = await own.tenant.agent([save, 'ok', save], { tools: ['save_knowledge'], writePolicy: 'ALLOW' })
    const resultFor = async (caller) => (await caller.results((await caller.turn({ agentId })).session.id))[0]
    expect(await resultFor(await own.tenant.join('MEMBER'))).toMatch(/Only the workspace's admins/)
    expect([await resultFor(own.api), await own.keys('walrus')]).toEqual(['Created notes/node.js.', ['notes/node.js']])
  })
})
