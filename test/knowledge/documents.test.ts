import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseDocument } from '../../src/knowledge/parse-document.ts'
import { useRunwire } from '../support/runwire.ts'
import { createLibrary, libraryOf } from './support/library.ts'

const runwire = useRunwire()
const library = libraryOf(runwire.api)
const loadOne = async (path, content) => (await library.load({ [path]: content })).docs[0]

const page = `---
title: Setup: part 1.10
tags: [Install, "First Steps"]
---

# Not the title

::: tip
Read [the **guide**](guide.md) first,
then run \`init\`.
:::

\`\`\`sh
# not a heading
## nor this
\`\`\`

Second *part* {#two}
-------------

<div>Markup</div>

- A list &amp; more.

## install
`

test('titles, summaries and tags are those of the rendered page, however the file was saved', async () => {
  const doc = await loadOne('./guides\\setup.MD', page)
  expect(doc).toMatchObject({
    key: 'guides/setup',
    title: 'Setup: part 1.10',
    summary: 'Read the guide first, then run init. A list & more.',
    tags: ['install', 'first steps', 'second part'],
    content: page,
  })
  const saved = `\uFEFF${page.replaceAll('\n', '\r\n')}`
  expect(await library.load({ 'guides/setup.md': saved })).toMatchObject({ unchanged: 1, docs: [doc] })
})

test.each([
  ['a.md', 'Intro.\n\n## The `first` one\n\n# Later', { title: 'The first one' }],
  ['notes/v1.2', 'No heading.', { key: 'notes/v1.2', title: 'v1.2' }],
  ['plain.TXT', '# A comment\n\n    indented', { title: 'plain', summary: '# A comment indented', tags: [] }],
  ['rule.md', '---\nJust a line.\n\n---\nText.', { title: 'rule', summary: 'Just a line. Text.' }],
  ['cased.md', '\n---\nTitle: 1.10\nTags: A, b\n---\n', { title: '1.10', tags: ['a', 'b'], summary: '' }],
  ['empty.md', '', { title: 'empty', chars: 0 }],
  ['odd.md', '---\ntitle: "a\\0b\\ud800"\n---\n🙂\0 \\u0000', { title: 'a\uFFFDb\uFFFD', summary: '🙂\uFFFD \\u0000' }],
  ['long.md', '🙂'.repeat(6000), { summary: '🙂'.repeat(500), chars: 6000 }],
  [
    'tags.md',
    [...'abcdefghijkl'].map((c) => `## ${c.repeat(40)}\n`).join(''),
    { tags: [...'abcdefghij'].map((c) => c.repeat(30)) },
  ],
])('%s is read as its author meant it', async (path, content, expected) => {
  expect(await loadOne(path, content)).toMatchObject(expected)
})

test.each([
  [
    'tables of many columns and short rows',
    `${'|a'.repeat(256)}|\n${'|-'.repeat(256)}|\n${'a\n'.repeat(256)}\n`.repeat(100),
  ],
  ['quotes that keep ending', '> # a\nb\n'.repeat(30_000)],
  ['a character where a heading is cut', `# T\n\n${'word '.repeat(60)}\n\n## <!--${'x'.repeat(4992)}-->😀\n\nText`],
])('a document of %s is loaded', async (_what, content) => {
  expect(await loadOne('hard.md', content)).toMatchObject({ content })
})

test('a document of too many blocks is refused, with a way out', async () => {
  await expect(loadOne('nested.md', `${'- '.repeat(45)}a\n\n.\n\n`.repeat(5000))).rejects.toMatchObject({
    code: 'BAD_USER_INPUT',
    message: expect.stringMatching(/nested has too many blocks.*\.txt/),
  })
})

test('short sections keep their own headings, and neither tables nor the marks of quotes are prose', async () => {
  const content =
    '# Shop\n\n> Open daily.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n## Refunds\n\n30 days.\n\n## Shipping\n\nFree.'
  expect((await loadOne('shop.md', content)).summary).toBe('Open daily. 30 days. Free.')
  expect(await library.hits('refunds', 'heading')).toEqual([{ heading: 'Refunds' }])
})

test('chunks are bounded, well formed, and lose no word', () => {
  const piece = fc.constantFrom(
    '## Head',
    '\n',
    '\n\n',
    '```\n',
    '> ',
    '- ',
    'word ',
    '🙂'.repeat(900),
    'x '.repeat(1500),
    '。',
  )
  const count = (text) => text.match(/word|🙂|x/gu)?.length ?? 0
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), fc.boolean(), (pieces, isMarkdown) => {
      const text = `---\ntitle: T\n---\n${pieces.join('')}`
      const { chunks } = parseDocument('key', text, isMarkdown)
      expect(chunks.filter((chunk) => [...chunk.text].length > 2700 || !chunk.text.isWellFormed())).toEqual([])
      expect(count(chunks.map((chunk) => chunk.text).join(' '))).toBe(count(text))
    }),
    { seed: 1, numRuns: 60 },
  )
})

test('a load creates, replaces and skips by key, and a feed tells of it', async () => {
  const own = await createLibrary(runwire)
  const feed = own.api.subscribe('subscription { workspaceEvents(types: [KNOWLEDGE_DOC]) { action nodeId } }')
  await expect.poll(() => runwire.api.metric('runwire_subscriptions')).toBe(1)
  const first = await own.load({ 'a.md': 'Apples', 'b.md': 'Pears' })
  const second = await own.load({ 'c.md': 'Figs', 'a.txt': 'Plums', 'b.md': 'Pears' })
  expect(second).toMatchObject({
    created: 1,
    updated: 1,
    unchanged: 1,
    docs: [{}, { id: first.docs[0].id }, first.docs[1]],
  })
  await own.api.remove('deleteKnowledgeDoc', first.docs[1].id)
  expect([await own.keys('apples pears'), await own.keys('plums')]).toEqual([[], ['a']])
  await feed.until(({ action, nodeId }) => action === 'DELETED' && nodeId === first.docs[1].id)
  await feed.until(({ action, nodeId }) => action === 'UPDATED' && nodeId === first.docs[0].id)
})

test.each([
  [{ 'ok.md': 'A', '../up.md': 'B' }, /files\[1\]\.path: must name a file inside/],
  [{ 'ok.md': 'A', 'ok.txt': 'B' }, /files\[1\]\.path: has the same key as ok\.md/],
])('a bad file refuses its whole load', async (files, message) => {
  const own = await createLibrary(runwire)
  await expect(own.load(files)).rejects.toMatchObject({
    code: 'BAD_USER_INPUT',
    message: expect.stringMatching(message),
  })
  expect(await own.api.gql('{ knowledgeDocs { totalCount } }')).toEqual({ totalCount: 0 })
})

test('the list goes by key, and filters by tag and by prefix', async () => {
  const own = await createLibrary(runwire, { 'b/2.md': '## Red', 'b%.md': '', 'b/1.md': '', 'a.md': '## Red' })
  const keys = async (args) =>
    (await own.api.gql(`{ knowledgeDocs(${args}) { nodes { key } } }`)).nodes.map(({ key }) => key)
  expect([await keys('tag: "RED"'), await keys('keyPrefix: "b/"'), await keys('keyPrefix: "b%"')]).toEqual([
    ['a', 'b/2'],
    ['b/1', 'b/2'],
    ['b%'],
  ])
})

test('after any loads and deletes, even at once, scores are those of a fresh load', async () => {
  const text = fc.array(fc.constantFrom('red', 'green', 'blue', '\n\n## A heading that is long enough to stand\n\n'))
  const files = fc.dictionary(
    fc.constantFrom('a.md', 'b.md', 'c.md', 'd.md'),
    text.map((words) => words.join(' ')),
  )
  const scores = async (own) =>
    Object.fromEntries((await own.hits('red green')).map(({ doc, score }) => [doc.key, score.toFixed(9)]))
  const own = await createLibrary(runwire)
  await fc.assert(
    fc.asyncProperty(fc.array(files, { minLength: 2, maxLength: 3 }), async (loads) => {
      const [{ docs }] = await Promise.all(loads.map((load) => own.load(load)))
      if (docs[0]) await own.api.remove('deleteKnowledgeDoc', docs[0].id)
      const { nodes } = await own.api.gql('{ knowledgeDocs { nodes { key content } } }')
      const fresh = await createLibrary(
        runwire,
        Object.fromEntries(nodes.map(({ key, content }) => [`${key}.md`, content])),
      )
      expect(await scores(own)).toEqual(await scores(fresh))
    }),
    { seed: 1, numRuns: 6 },
  )
})
