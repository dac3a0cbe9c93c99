import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { parseSkill } from '../src/catalog/parse-skill.ts'
import { skillMarkdown } from '../src/catalog/skill-markdown.ts'
import { cleanDeep } from '../src/lib/json.ts'
import { isBlank } from '../src/lib/text.ts'
import { useRunwire } from './support/runwire.ts'

const { api } = useRunwire()

const fields = 'id name description content frontMatter files { path content } agents { id } updatedAt'
async function importSkill(folder) {
  const files = Object.entries(folder).map(([path, content]) => ({ path, content }))
  return (await api.mutate('importSkill', { files }, `skill { ${fields} }`)).skill
}
const page = (yaml, body = 'Body.') => `---\n${yaml}\n---\n${body}`

test('a skill is replaced by name, keeps its id and agents, and is untouched by the same content', async () => {
  const folder = { 'SKILL.md': page('name: tea\ndescription: Tea.\nlicense: MIT'), 'a.md': 'A', 'b/c.md': 'C' }
  const { id } = await importSkill(folder)
  const agentId = await api.createAgent({ skillIds: [id] })
  const first = await api.read('skill', id, fields)
  expect(await importSkill(folder)).toEqual(first)
  expect((await importSkill({ ...folder, 'a.md': 'New' })).files[0]).toEqual({ path: 'a.md', content: 'New' })
  expect(await importSkill({ 'top\\skill.MD': page('name: tea', 'Brews.'), './top/d.md': 'D' })).toMatchObject({
    id,
    description: 'Brews.',
    frontMatter: expect.toSatisfy((kept) => Object.keys(kept).length === 0),
    files: [{ path: 'd.md', content: 'D' }],
    agents: [{ id: agentId }],
  })
})

test('imports that race make one skill, which is wholly one of them', async () => {
  const all = await Promise.all(
    [...'abcdefgh'].map((letter) => importSkill({ 'race/SKILL.md': letter, [`race/${letter}.md`]: letter })),
  )
  expect(new Set(all.map(({ id }) => id)).size).toBe(1)
  const { content, files } = await api.read('skill', all[0].id, fields)
  expect(files).toEqual([{ path: `${content}.md`, content }])
})

test.each([
  ['\uFEFF\r\n--- \r\nName: PDF Tools\r\nDescription: A.\r\n---\r\n\r\nB\r\n', { name: 'pdf-tools', content: 'B\n' }],
  [page('description: >\n  One\n  two'), { name: 'my-folder', description: 'One two' }],
  [page('description: Use when: asked\n  or: told'), { description: 'Use when: asked or: told' }],
  [page('name:007\ndescription: "Tea" and more'), { name: '007', description: '"Tea" and more' }],
  [page('name:\ndescription:'), { name: 'my-folder', description: 'Body.' }],
  [page('hint: [file] [line]\npaths: **/*.ts'), { frontMatter: { hint: '[file] [line]', paths: '**/*.ts' } }],
  [
    page('metadata:\n\tversion: 1.10\n\tn: 2\nhidden: true\ntools:\n- Read'),
    { frontMatter: { metadata: { version: '1.10', n: 2 }, hidden: true, tools: ['Read'] } },
  ],
  [page('description: "a\\0"\n"\\ud800": b'), { description: 'a\uFFFD', frontMatter: { '\uFFFD': 'b' } }],
  [
    '# Title\n<!-- note -->\n\n![badge](a.svg)\n\nUse **this**\nfor `tea`.\n\nMore.',
    { description: 'Use this for tea.' },
  ],
  [page(`description: ${'x'.repeat(1100)}`), { description: 'x'.repeat(1100) }],
  ['x'.repeat(2000), { description: 'x'.repeat(1024) }],
])('SKILL.md %# is read as it was meant', async (text, expected) => {
  expect(await importSkill({ 'My_Folder/SKILL.md': text })).toMatchObject(expected)
})

test.each([
  [{}, /must have a SKILL.md/],
  [{ 'a/b/SKILL.md': 'A' }, /must have a SKILL.md/],
  [{ 'a/SKILL.md': 'A', 'b/c.md': 'C' }, /must have a SKILL.md/],
  [{ 'a/SKILL.md': 'A', 'a/skill.md': 'B' }, /given twice/],
  [{ 'SKILL.md': 'A' }, /needs a name/],
  [{ 'a/SKILL.md': '# Only a title' }, /needs a description/],
  [{ 'a/SKILL.md': page('name: C++') }, /"C\+\+", must be/],
  [{ 'a/SKILL.md': page('description: [a, b]') }, /description must be text/],
  [{ 'a/SKILL.md': page(`description: ${'x'.repeat(4097)}`) }, /longer than 4096/],
  [{ 'a/SKILL.md': page('name: a\nname: b') }, /unique at line 3/],
  [{ 'a/SKILL.md': page('loop:\n  - &a [*a]') }, /cannot be read/],
  [{ 'a/SKILL.md': '---\nname: a\n\nBody.' }, /No line of --- closes it/],
  [{ 'a/SKILL.md': 'A', 'a/../../b': 'B' }, /inside its folder/],
  [{ 'a/SKILL.md': 'A', 'a/C:/b': 'B' }, /inside its folder/],
  [{ 'a/SKILL.md': 'A', 'a/b/c': 'C', 'a/B': 'B' }, /files\[1\].path: b is both a file and a folder/],
  [{ 'a/SKILL.md': 'A', 'a/SKILL.md/b': 'B' }, /both a file and a folder/],
])('folder %# is refused, with the reason', async (folder, message) => {
  await expect(importSkill(folder)).rejects.toMatchObject({
    code: 'BAD_USER_INPUT',
    message: expect.stringMatching(message),
  })
})

test('SKILL.md is not counted among the files', async () => {
  const withFiles = (length) => ({
    'many/SKILL.md': 'A',
    ...Object.fromEntries(Array.from({ length }, (_, index) => [`many/${index}`, ''])),
  })
  expect((await importSkill(withFiles(256))).files).toHaveLength(256)
  await expect(importSkill(withFiles(257))).rejects.toMatchObject({ limit: 'RUNWIRE_MAX_SKILL_FILES' })
})

test('a binary file sent as text is stored without its NULs', async () => {
  const { files } = await importSkill({ 'logo/SKILL.md': 'A', 'logo/a.png': '\x89PNG\0\ud800\\u0000' })
  expect(files).toEqual([{ path: 'a.png', content: '\x89PNG\uFFFD\uFFFD\\u0000' }])
})

test('SKILL.md is written from what the skill is now, however it was made', async () => {
  const { id } = await importSkill({ 'old/SKILL.md': page('license: MIT\nmetadata:\n  a: yes') })
  const { skill } = await api.mutate('updateSkill', { name: 'new', description: 'A: b' }, `skill { ${fields} }`, id)
  expect(await skillMarkdown(skill)).toBe(
    page('name: "new"\ndescription: "A: b"\nlicense: "MIT"\nmetadata:\n  a: "yes"', '\nBody.'),
  )
  const made = await api.read('skill', await api.createSkill({ name: 'made', content: page('a: b') }), fields)
  expect(await importSkill({ 'SKILL.md': await skillMarkdown(made) })).toEqual(made)
})

test('any skill is read back from its SKILL.md, by Runwire and by plain YAML', async () => {
  const pieces = [
    '---',
    '...',
    '\n',
    ' ',
    '\t',
    ': ',
    '#',
    '"',
    "'",
    '\\',
    '- ',
    'null',
    '1.0',
    '<<',
    '__proto__',
    '\u2028',
  ]
  const unit = fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 3 }))
  const text = fc.string({ unit })
  const key = text.filter((name) => !/^(name|description)$/i.test(name))
  const skills = fc.record({
    name: fc.oneof(fc.stringMatching(/^[a-z0-9]{1,9}(-[a-z0-9]{1,9})?$/), fc.constantFrom('null', '1e3', '007')),
    description: text.map((one) => one.trim()).filter((one) => !isBlank(one)),
    frontMatter: fc.dictionary(key, fc.jsonValue({ maxDepth: 3, stringUnit: unit }), { maxKeys: 4 }),
    content: text.map((one) => one.replaceAll('\r', '')),
  })
  const roundTrip = async (generated) => {
    const skill = cleanDeep(JSON.parse(JSON.stringify(generated)))
    const written = await skillMarkdown(skill)
    expect(parseSkill(written)).toEqual(skill)
    const { name, description, frontMatter } = skill
    expect(parse(written.slice(0, written.indexOf('\n---\n') + 1))).toEqual({ name, description, ...frontMatter })
  }
  await fc.assert(fc.asyncProperty(skills, roundTrip), { numRuns: 200 })
})
