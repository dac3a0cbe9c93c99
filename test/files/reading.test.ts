import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createTenant } from '../access/support/tenant.ts'
import { createLibrary } from '../knowledge/support/library.ts'
import { addDocument, pdfOf, terms, upload, zipOf } from '../support/documents.ts'
import { serversDatabase, stirUpkeep } from '../support/dump.ts'
import { fixture } from '../support/fixtures.ts'
import { png, widthsIn } from '../support/images.ts'
import { calling } from '../support/replies.ts'
import { tool, useRunwire } from '../support/runwire.ts'

const runwire = useRunwire({
  env: {
    RUNWIRE_MAX_FILE_PAGES: '150',
    RUNWIRE_MAX_FILE_EXPANDED_BYTES: '5000000',
    RUNWIRE_MAX_FILE_BYTES: '3000000',
    RUNWIRE_MAX_USER_FILE_BYTES: '4000000',
  },
  tools: [tool('invoice', () => terms, { readOnly: true })],
})
const { api } = runwire
const folder = fixture('documents')

test('every real document gives its words, its page, or the cause of its refusal', async ({ skip }) => {
  skip(!existsSync(folder), 'The folder of real documents is absent.')
  const library = await createLibrary(runwire)
  for (const { file, contains, lacks = [], page, refused } of JSON.parse(readFileSync(`${folder}/expected.json`))) {
    const adding = addDocument(library.api, file, readFileSync(`${folder}/${file}`))
    if (refused) {
      await expect
        .soft(adding, file)
        .rejects.toMatchObject({ code: 'BAD_USER_INPUT', message: expect.stringContaining(refused) })
      continue
    }
    const { key, content } = await adding
    expect
      .soft(
        [contains.filter((words) => !content.includes(words)), lacks.filter((words) => content.includes(words))],
        file,
      )
      .toEqual([[], []])
    expect
      .soft(await library.hits(contains[0], 'doc { key } page'), file)
      .toContainEqual({ doc: { key }, page: page ?? null })
  }
})

test('a table is the same however it was saved, and each of its passages has the column names', async () => {
  const library = await createLibrary(runwire)
  const rows = [['item', 'price'], ...Array.from({ length: 400 }, (_, index) => [`mug${index}`, `${index}.50`])]
  const csv = (separator, end = '\n') => rows.map((row) => row.join(separator)).join(end)
  const { content } = await addDocument(library.api, 'prices.csv', csv(','))
  for (const body of [
    `\ufeff${csv(';', '\r\n')}`,
    csv('\t', '\n\n'),
    `sep=|\n${csv('|')}`,
    Buffer.from(`\ufeff${csv('\t')}`, 'utf16le'),
  ])
    expect((await addDocument(library.api, 'PRICES.CSV', body, { key: 'prices' })).content).toBe(content)
  expect((await addDocument(library.api, 'prices.csv', `Prices, in euros\n\n${csv(';')}`)).content).toBe(
    `Prices, in euros\n\n${content}`,
  )
  const { agentId, model } = await library.tenant.agent()
  await library.api.turn({ agentId, text: 'mug380' })
  expect(JSON.stringify(model.requests[0].messages)).toMatch(/\| item \| price \|.*\| mug380 \| 380.50/)
  expect(JSON.stringify(model.requests[0].messages)).not.toContain('mug1 ')
})

test('loadKnowledge reads a web page as one', async () => {
  const page =
    '<nav>Menu</nav><script>track()</script><main><h1>Hours</h1><table><tr><th></th><th>Open</th></tr><tr><td>Monday</td><td>9 to 5</td></tr></table></main>'
  const { docs } = await (await createLibrary(runwire)).load({ 'hours.html': page })
  expect(docs[0]).toMatchObject({
    title: 'Hours',
    content: '# Hours\n\n| | Open |\n| --- | --- |\n| Monday | 9 to 5 |',
  })
})

test.each([
  ['empty.txt', '', 'is empty'],
  ['cut.pdf', terms.subarray(0, 60), 'damaged'],
  ['blank.pdf', pdfOf([[]]), 'no text layer'],
  ['long.pdf', pdfOf(Array(151).fill(['A'])), 'RUNWIRE_MAX_FILE_PAGES'],
  ['bomb.docx', zipOf({ 'word/document.xml': ' '.repeat(6e6) }), 'RUNWIRE_MAX_FILE_EXPANDED_BYTES'],
  ['photos.zip', zipOf({ 'a.txt': 'A' }), 'is an archive'],
  ['latin.csv', Buffer.from('Größe;Preis', 'latin1'), 'Save it as UTF-8'],
  ['quote.csv', 'a,b\n"1,2\n', 'row 2'],
  ['program.txt', Buffer.from([0, 1, 2]), 'must be PDF'],
  ['large.txt', 'x'.repeat(3e6 + 1), 'RUNWIRE_MAX_FILE_BYTES'],
])('%s is refused with its cause', async (name, body, cause) => {
  await expect(upload(api, name, body)).rejects.toThrow(cause)
})

test("a file is its uploader's until it is used, runs in no browser, and goes with its last use", async () => {
  const tenant = await createTenant(runwire)
  const [author, member] = [await tenant.join('MEMBER'), await tenant.join('MEMBER')]
  const page = '<html><body><p>Hello there</p><script>alert(1)</script></body></html>'
  const { id, url } = await upload(author, '../a "b".html', page)
  const sees = async (caller) => (await caller.gql(`{ node(id: "${id}") { id } }`)) !== null
  expect([await sees(author), await sees(member), await sees(tenant.owner)]).toEqual([true, false, false])
  await expect(member.send({ agentId: tenant.agentId, fileIds: [id] })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  const served = await fetch(url)
  expect([await served.text(), Object.fromEntries(served.headers)]).toMatchObject([
    page,
    {
      'content-type': 'text/plain',
      'content-disposition': "attachment; filename*=UTF-8''a%20%22b%22.html",
      'x-content-type-options': 'nosniff',
    },
  ])
  expect((await fetch(url.replace('signature=', 'signature=x'))).status).toBe(403)

  const sessionId = await author.createSession({ agentId: tenant.agentId, visibility: 'WORKSPACE' })
  await author.turn({ sessionId, text: '', fileIds: [id] })
  const [asked] = await member.messages(
    sessionId,
    '... on UserMessage { content { ... on FileBlock { name file { id } } } }',
  )
  expect(asked.content).toEqual([{ name: 'a "b".html', file: { id } }])
  await author.remove('deleteSession', sessionId)
  expect((await fetch(url)).status).toBe(404)
})

test('a user has a quota, which an unused file leaves after a day', async () => {
  const customer = await (await createTenant(runwire)).endUser()
  const photo = (width) => upload(customer, 'photo.png', png(width, 1, 2.5e6))
  const { id, url } = await photo(1)
  expect((await photo(1)).id).toBe(id)
  expect((await (await fetch(url)).arrayBuffer()).byteLength).toBe(2.5e6)
  await expect(photo(2)).rejects.toThrow('RUNWIRE_MAX_USER_FILE_BYTES')
  await (await serversDatabase(runwire)).script(`update files set expires_at = now() where id = '${id}'`)
  await expect
    .poll(async () => stirUpkeep(runwire).then(async () => (await fetch(url, { method: 'HEAD' })).status), {
      interval: 250,
    })
    .toBe(404)
  expect((await photo(2)).mediaType).toBe('image/png')
})

test('a model gets a PDF and an image as they are, and the text once its provider has refused them', async () => {
  const { agentId, model } = await runwire.agent([
    'Seen',
    (reply) => reply.refuse(400, 'The PDF specified was not valid'),
  ])
  const fileIds = [(await upload(api, 'terms', terms)).id, (await upload(api, 'a.png', png(7, 1))).id]
  await api.turn({ agentId, fileIds })
  expect([model.requests[0].messages[0].content[1], widthsIn(model.requests[0])]).toMatchObject([
    { type: 'document', source: { data: terms.toString('base64') } },
    [7],
  ])
  const task = await api.createTask({ agentId, prompt: 'Sum it up', fileIds })
  expect((await api.settled(task.id)).status).toBe('COMPLETED')
  expect(JSON.stringify(model.requests[2].messages)).toMatch(/\[Page 2]\\nWe ship on Mondays/)
})

test('what does not fit is read on or searched, by an agent with no tools, and only in its own session', async () => {
  const { id } = await upload(api, 'log.txt', `${'Nothing happened today.\n\n'.repeat(8000)}The walrus escaped.`)
  const calls = calling(['read_file', { id, offset: 199_990 }], ['read_file', { id, query: 'escapes' }])
  const { agentId, model } = await runwire.agent([calls, 'Done', calls], { tools: [] })
  const { session } = await api.turn({ agentId, fileIds: [id] })
  expect(JSON.stringify(model.requests[0].messages)).toContain('Call read_file with this id and offset 100000')
  expect(await api.results(session.id)).toEqual([
    expect.stringMatching(/^.{8}\n\nThe walrus escaped.$/),
    expect.stringContaining('The walrus escaped.'),
  ])
  const other = await api.turn({ agentId, fileIds: [(await upload(api, 'b.txt', 'B')).id] })
  expect(await api.results(other.session.id)).toEqual(Array(2).fill(expect.stringContaining('No file')))
})

test('a message takes 20 files at most', async () => {
  const fileIds = Array.from({ length: 21 }, (_, index) => `fil_${index}`)
  await expect(api.send({ agentId: await api.createAgent(), fileIds })).rejects.toThrow('RUNWIRE_MAX_MESSAGE_FILES')
})

test('a document that a tool returns reaches the model as text', async () => {
  const { agentId } = await runwire.agent([calling(['invoice'])], { tools: ['invoice'] })
  expect(await api.results((await api.turn({ agentId })).session.id)).toEqual([
    expect.stringContaining('[Page 2]\nWe ship'),
  ])
})

test.each([
  ['RUNWIRE_MAX_FILE_SECONDS', '1'],
  ['RUNWIRE_MAX_FILE_MEMORY_BYTES', '130000000'],
])('a file that takes more than %s is refused, and the next is read', async (setting, value) => {
  await runwire.restart({ [setting]: value })
  await expect(
    upload(api, 'heavy.html', `<body>${'<div><p>Some <b>words</b> here.</p></div>'.repeat(60_000)}`),
  ).rejects.toThrow(setting)
  await runwire.restart()
  expect((await upload(api, `${setting}.txt`, 'Fine')).mediaType).toBe('text/plain')
})
