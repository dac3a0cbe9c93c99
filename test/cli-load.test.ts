import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { pdfOf, terms } from './support/documents.ts'
import { runCommand } from './support/processes.ts'
import { calling } from './support/replies.ts'
import { useRunwire } from './support/runwire.ts'

const runwire = useRunwire({ env: { RUNWIRE_MAX_DOCUMENT_BYTES: '400000' } })
const { api } = runwire

const fixtures = fileURLToPath(new URL('../../shared/fixtures', import.meta.url))
const png = Buffer.from('89504e470d0a1a0a0000', 'hex')

/** A value is a file's content, or `{ to }` for a link. */
function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'runwire-load-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    if (content.to) symlinkSync(content.to, join(folder, path))
    else writeFileSync(join(folder, path), content)
  }
  return folder
}

async function load(what, args, env = {}) {
  const result = await runCommand([what, 'load', ...args], { RUNWIRE_URL: api.url, RUNWIRE_TOKEN: api.token, ...env })
  return { ...result, notices: result.stderr.split('\n').filter((line) => line && !line.startsWith('Loading')) }
}
const newWorkspace = async () => (await api.mutate('createWorkspace', { name: 'A' }, 'workspace { id }')).workspace.id
const skillsIn = async (id) =>
  (await api.gql(`{ skills(workspaceId: "${id}") { nodes { name files { path } } } }`)).nodes
const keysUnder = async (prefix) =>
  (await api.gql(`{ knowledgeDocs(keyPrefix: "${prefix}", first: 200) { nodes { key } } }`)).nodes.map(({ key }) => key)

/** Stands before the server. `answer` may give a body in its place. */
async function proxy(answer) {
  const server = createServer(async (request, response) => {
    const body = await text(request)
    response.end(JSON.stringify(answer(JSON.parse(body)) ?? (await (await api.post(body)).json())))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { RUNWIRE_URL: `http://127.0.0.1:${server.address().port}` }
}

test('a folder of skills loads at any depth, and a bad one stops no other', async () => {
  const root = folderOf({
    '.claude/skills/bad/SKILL.md': '# No description',
    '.claude/skills/binary/SKILL.md': png,
    '.claude/skills/copy/SKILL.md': '---\nname: coffee\n---\nA copy.',
    '.claude/skills/coffee/skill.md': 'Coffee.',
    '.claude/skills/coffee/logo.png': png,
    '.claude/skills/coffee/secret.md': { to: '../../../secret.md' },
    '.claude/skills/team/tea/SKILL.md': 'Tea.',
    '.claude/skills/team/tea/.env': 'Hidden',
    '.claude/skills/team/tea/example/SKILL.md': 'An example.',
    '.claude/skills/team/tea/node_modules/a.js': 'A',
    'secret.md': 'Secret',
  })
  const [folder, workspace] = [join(root, '.claude/skills'), await newWorkspace()]
  expect(await load('skills', [folder, '--workspace', workspace])).toMatchObject({
    code: 1,
    stdout: 'Skills: 2 created, 0 updated, 0 unchanged, 2 left out, 3 failed.\n',
    notices: [
      expect.stringMatching(/^Failed bad: SKILL.md: It needs a description/),
      'Failed binary/SKILL.md: It is not UTF-8 text.',
      'Left out coffee/logo.png: It is not UTF-8 text.',
      'Left out coffee/secret.md: It is a link out of the folder.',
      'Failed copy: It has the same name as coffee: coffee.',
    ],
  })
  expect(await skillsIn(workspace)).toEqual([
    { name: 'coffee', files: [] },
    { name: 'tea', files: [{ path: 'example/SKILL.md' }] },
  ])

  writeFileSync(join(folder, 'coffee/beans.md'), 'Beans')
  for (const counts of ['1 updated, 0 unchanged', '0 updated, 1 unchanged']) {
    const again = await load('skills', [join(folder, 'coffee/'), '-w', workspace])
    expect(again).toMatchObject({ code: 0, stdout: `Skills: 0 created, ${counts}, 2 left out.\n` })
  }
})

test('the model sees a description, and reads the body and a file on demand', async () => {
  const folder = folderOf({ 'SKILL.md': '---\nname: cocoa\ndescription: Makes cocoa.\n---\nWhisk.', 'a/b.md': 'Froth' })
  await load('skills', [folder])
  const { id } = (await api.gql('{ skills { nodes { id } } }')).nodes[0]
  const asks = calling(['load_skill', { name: 'cocoa' }], ['load_skill', { name: 'cocoa', path: 'a/b.md' }])
  const { agentId, model } = await runwire.agent([asks], { skillIds: [id] })
  const { session } = await api.turn({ agentId })
  expect(JSON.stringify(model.requests[0])).toContain('Makes cocoa.')
  expect(JSON.stringify(model.requests[0])).not.toMatch(/Whisk|Froth/)
  expect((await api.results(session.id)).sort()).toEqual(['Froth', expect.stringMatching(/^Whisk\..*a\/b\.md$/s)])
})

test('documents load, and each that does not is named with its reason', async () => {
  const folder = folderOf({
    'A.MD': 'A',
    'A.txt': 'The same key',
    'b/c.mdx': 'C',
    'b/loop': { to: '..' },
    'b/d.markdown': { to: '../A.MD' },
    'e.TEXT': 'E',
    'f\x1b[2J\n.md': 'F',
    'gone.md': { to: 'nowhere' },
    'large.md': 'x '.repeat(200_001),
    'larger.md': 'é'.repeat(300_000),
    'latin.txt': Buffer.from('caf\xe9', 'latin1'),
    'logo.png': png,
    '.hidden/g.md': 'G',
  })
  const env = { RUNWIRE_MAX_DOCUMENT_BYTES: '500000' }
  expect(await load('knowledge', [folder, '--prefix', './mixed/'], env)).toMatchObject({
    code: 1,
    stdout: 'Documents: 4 created, 0 updated, 0 unchanged, 1 left out, 6 failed.\n',
    notices: [
      'Left out b/loop: It is a link to a folder that is read already.',
      'Failed gone.md: It cannot be read: no such file or directory.',
      'Failed A.txt: It has the same key as A.MD: mixed/A.',
      expect.stringMatching(/^Failed f\uFFFD\[2J\uFFFD\.md: Its path/),
      expect.stringMatching(/^Failed larger.md: .*limit of 500000/),
      'Failed latin.txt: It is not UTF-8 text.',
      expect.stringMatching(/^Failed large.md: .*limit of 400000/),
    ],
  })
  expect(await keysUnder('mixed')).toEqual(['mixed/A', 'mixed/b/c', 'mixed/b/d', 'mixed/e'])
})

test('folders that link to each other come to an end', async () => {
  const folder = folderOf({ 'a/x.md': 'X', 'a/b': { to: '../b' }, 'b/a': { to: '../a' } })
  expect((await load('knowledge', [folder, '--prefix', 'linked'])).code).toBe(0)
  expect(await keysUnder('linked')).toContain('linked/a/x')
})

test('pruning takes only what has no file under the prefix, and nothing for an empty folder', async () => {
  const kept = ['docs', 'docs-old/a', 'docs/.draft', 'docs/away/a', 'docs/broken', 'docs/changed', 'docs/same']
  const many = Array.from({ length: 201 }, (_, index) => `docs/gone/${index}`)
  const files = [...kept, ...many, 'docs/logo'].map((key) => ({ path: `${key}.md`, content: 'Old' }))
  await api.mutate('loadKnowledge', { files }, 'created')
  const prune = (folder) => load('knowledge', [folderOf(folder), '--prefix', 'docs', '--prune'])
  expect(await prune({ 'logo.png': png })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/nothing is pruned/),
  })
  const away = { to: folderOf({ 'a.md': 'A' }) }
  const folder = { '.draft.md': 'D', away, 'broken.md': png, 'changed.md': 'New', 'same.md': 'Old', 'logo.png': png }
  expect((await prune(folder)).stdout).toContain('0 created, 1 updated, 1 unchanged, 202 deleted')
  expect(await keysUnder('docs')).toEqual(kept)
})

test('a load goes in batches of a megabyte, and waits out the rate limit', async () => {
  const sizes = []
  const limited = { errors: [{ message: 'Slow.', extensions: { code: 'RATE_LIMITED', retryAfterSeconds: 0.05 } }] }
  const env = await proxy(({ variables }) => (sizes.push(variables.input.files.length) === 2 ? limited : undefined))
  const folder = folderOf(Object.fromEntries([...'abcde'].map((name) => [`${name}.txt`, name.padEnd(390_000, '\n')])))
  expect(await load('knowledge', [folder], env)).toMatchObject({
    code: 0,
    stdout: 'Documents: 5 created, 0 updated, 0 unchanged.\n',
    notices: ['The token has made too many requests. Waiting 0.05 s.'],
  })
  expect(sizes).toEqual([2, 2, 2, 1])
})

test.each([
  ['skills', ['missing'], /missing cannot be read: no such file/],
  ['skills', ['b'], /There is no SKILL.md/],
  ['knowledge', ['.', '--prefix', '', '--prune'], /--prefix must be a relative path/],
  ['knowledge', ['.', '--workspace', 'none'], /^Workspace not found\.$/],
])('%s load %j ends with one line', async (what, [path, ...options], line) => {
  const folder = folderOf({ 'a.md': 'A', 'b/c.md': 'C' })
  const notices = [expect.stringMatching(line)]
  expect(await load(what, [join(folder, path), ...options])).toMatchObject({ code: 1, stdout: '', notices })
})

test.skipIf(!existsSync(fixtures))('published skills and documentation, from shared/fixtures, load whole', async () => {
  const workspace = await newWorkspace()
  expect(await load('skills', [join(fixtures, 'skills'), '-w', workspace])).toMatchObject({ code: 0, notices: [] })
  const { nodes } = await api.gql(
    `{ skills(workspaceId: "${workspace}") { nodes { name frontMatter files { path content } } } }`,
  )
  expect(nodes.map(({ files }) => files.length)).toEqual([0, 4, 4, 10])
  for (const { name, frontMatter, files } of nodes) {
    expect(frontMatter).toEqual({ license: 'Complete terms in LICENSE.txt' })
    for (const { path, content } of files)
      expect(content).toBe(readFileSync(join(fixtures, 'skills', name, path), 'utf8'))
  }
  const docs = await load('knowledge', [join(fixtures, 'retrieval/vite-docs'), '--prefix', 'vite'])
  expect(docs).toMatchObject({ code: 0, notices: [] })
  expect((await keysUnder('vite/')).filter((key) => key.endsWith('/index'))).toHaveLength(5)
})

test('other formats are named as skipped, load with --types, and are not pruned without it', async () => {
  const folder = folderOf({ 'a.md': 'A', 'terms.PDF': terms, 'scan.pdf': pdfOf([[]]), 'b.csv': 'a;b\n1;2' })
  const loadWith = (...args) => load('knowledge', [folder, '--prefix', 'typed', '--prune', ...args])
  expect(await loadWith('--types', 'pdf', '--groups', 'acme')).toMatchObject({
    code: 1,
    stdout: 'Documents: 2 created, 0 updated, 0 unchanged, 1 failed.\n',
    notices: [expect.stringContaining('Skipped b.csv'), expect.stringMatching(/scan.pdf.*no text layer/)],
  })
  expect((await loadWith('--types', 'all')).stdout).toContain('1 created, 0 updated, 2 unchanged')
  expect((await loadWith()).code).toBe(0)
  expect(
    (await api.gql('{ knowledgeDocs(keyPrefix: "typed/") { nodes { groups } } }')).nodes.map(({ groups }) => groups),
  ).toEqual([['acme'], [], ['acme']])
})

test('a long skill is read to its end by the offsets that its results name', async () => {
  const skillId = await api.createSkill({ name: 'long', content: `${'Step after step. '.repeat(3300)}The end.` })
  const { agentId, model } = await runwire.agent([calling(['load_skill', { name: 'long' }])], {
    skillIds: [skillId],
    runtimeConfig: { contextTokens: 32_000 },
  })
  const lastResult = ({ messages }) => messages.at(-1).content[0].content
  model.fallback = (reply, request) => {
    const offset = /call load_skill with offset (\d+)/.exec(lastResult(request))?.[1]
    return offset ? reply.call('load_skill', { name: 'long', offset: Number(offset) }) : reply.text('Read')
  }
  await api.turn({ agentId })
  expect([model.requests.length > 2, lastResult(model.requests.at(-1))]).toEqual([
    true,
    expect.stringMatching(/The end.$/),
  ])
})
