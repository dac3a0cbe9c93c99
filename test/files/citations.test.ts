import { existsSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { MarkerFilter } from '../../src/models/citations.ts'
import { createTenant } from '../access/support/tenant.ts'
import { a2a, agUi, mcp, openAi, uiChat } from '../protocols/support/clients.ts'
import { textOf } from '../support/api.ts'
import { addDocument, terms, upload } from '../support/documents.ts'
import { fixture } from '../support/fixtures.ts'
import { calling } from '../support/replies.ts'
import { adapters, useAdapters } from '../support/stand-in/use-adapters.ts'

const runwire = useAdapters()
const url = 'https://shop.example/terms.pdf'
const fields = '... on AssistantMessage { text citations { title url page quote docKey start end } }'
const cited = { title: 'Terms', url, page: 2, docKey: 'terms', quote: 'Refunds take thirty days.' }

/** Cites the last source that it was given, in the way that it was given it. */
function citing(reply, request) {
  const sent = JSON.stringify(request)
  const source = [...sent.matchAll(/"source":"([^"]+)"/g)].at(-1)?.[1]
  const marker = sent.match(/\[cite:\w+]/g)?.at(-1)
  if (!source) return reply.text('😀 Yes. A refund takes thirty days ', ...marker, '.[cite:abcdef]')
  reply.text('😀 Yes. ')
  reply.citedText('A refund takes thirty days', { type: 'search_result_location', source, cited_text: cited.quote })
  reply.citedText('.', { type: 'search_result_location', source: 'made up', cited_text: 'No' })
}

async function shop(replies, provider = 'anthropic', input = {}) {
  const tenant = await createTenant(runwire)
  await addDocument(tenant.owner, 'terms.pdf', terms, { url })
  const { agentId, model } = await tenant.agent(replies, input)
  await tenant.owner.updateAgent(agentId, { model: model.idFor(provider) })
  return { agentId, model, customer: await tenant.endUser({ agentIds: [agentId] }) }
}

test.each(adapters)('on %s, an end user gets checked citations, and never sees a marker', async (provider) => {
  const { agentId, customer } = await shop([citing], provider)
  const { id, session } = await customer.turn({ agentId, text: 'How long do refunds take?' })
  const text = '😀 Yes. A refund takes thirty days.'
  expect((await customer.messages(session.id, fields)).at(-1)).toEqual({
    text,
    citations: [{ ...cited, start: 8, end: 34 }],
  })
  expect(textOf(await customer.followTask(id).all())).toBe(text)
})

test.each([
  ['search_knowledge', { query: 'refunds' }],
  ['read_knowledge', { key: 'terms' }],
])('what %s gave can be cited', async (...call) => {
  const { agentId, customer } = await shop([calling(call), citing], 'anthropic', {
    runtimeConfig: { knowledgeHits: 0 },
  })
  const { session } = await customer.turn({ agentId })
  expect((await customer.messages(session.id, fields)).at(-1).citations).toMatchObject([cited])
})

test.each(adapters)('on %s, an attached PDF is cited by its page', async (provider) => {
  const { agentId, customer } = await shop([citing], provider, { tools: [] })
  const { session } = await customer.turn({ agentId, fileIds: [(await upload(customer, 'mine.pdf', terms)).id] })
  expect((await customer.messages(session.id, fields)).at(-1).citations).toMatchObject([
    { ...cited, title: 'mine.pdf', url: null, docKey: null },
  ])
})

test("a recorded web search's citations name their pages and their stretch of the answer", async ({ skip }) => {
  const path = `${fixture('anthropic')}/web-search-citations.sse`
  skip(!existsSync(path), 'The recorded streams are absent.')
  const { agentId } = await runwire.agent([(reply) => reply.replay(readFileSync(path))], {
    runtimeConfig: { webSearch: true },
  })
  const { text, citations } = (await runwire.api.messages((await runwire.api.turn({ agentId })).session.id, fields)).at(
    -1,
  )
  expect(citations.length).toBeGreaterThan(1)
  for (const { url, quote, start, end } of citations)
    expect([url.slice(0, 4), quote !== '', start < end && end <= text.length]).toEqual(['http', true, true])
})

test('each protocol gives the sources in its own form, and takes a PDF', async () => {
  const { agentId, model, customer } = await shop([], 'anthropic', { name: 'Shop' })
  model.fallback = citing
  const text = 'How long do refunds take?'
  const sentPdf = () => JSON.stringify(model.requests.at(-1)).includes('"type":"document"')
  const base64 = terms.toString('base64')
  const chat = uiChat(customer, agentId)
  await chat.sendMessage({
    text,
    files: [
      {
        type: 'file',
        mediaType: 'application/pdf',
        filename: 'mine.pdf',
        url: `data:application/pdf;base64,${base64}`,
      },
    ],
  })
  const stored = await chat.stored()
  for (const { parts } of [chat.lastMessage, stored[1]])
    expect(parts.at(-1)).toMatchObject({ type: 'source-url', url, title: 'Terms, page 2' })
  await uiChat(customer, agentId, { id: chat.id, messages: stored }).regenerate()
  expect([stored[0].parts[0].filename, model.requests.length, sentPdf()]).toEqual(['mine.pdf', 2, true])

  const thread = agUi(customer, agentId)
  await thread.say([
    { type: 'text', text },
    { type: 'document', source: { type: 'data', value: base64, mimeType: 'application/pdf' } },
  ])
  expect([thread.events.find(({ type }) => type === 'CUSTOM').value.citations, sentPdf()]).toMatchObject([
    [cited],
    true,
  ])
  const task = await (await a2a(customer, agentId)).send([{ text }, { raw: base64, filename: 'mine.pdf' }])
  expect([task.artifacts[1].parts[0].data, sentPdf()]).toEqual([cited, true])
  const content = [
    { type: 'text', text },
    { type: 'file', file: { filename: 'mine.pdf', file_data: base64 } },
  ]
  const { choices } = await openAi(customer).chat.completions.create({
    model: agentId,
    messages: [{ role: 'user', content }],
  })
  expect([choices[0].message.content.split('\n').at(-1), sentPdf()]).toEqual([`- Terms, page 2: ${url}`, true])
  expect((await (await mcp(customer)).call('ask_shop', { message: text })).content.at(-1)).toMatchObject({
    type: 'resource_link',
    uri: url,
  })
})

test('however a text is cut into deltas, its markers go and the rest stays', () => {
  const words = fc.array(fc.constantFrom('a', ' b', '[', '[c]', '[cite', '\n', 'x]', ' [cite:0a1b2c]', '[cite:none]'))
  fc.assert(
    fc.property(words, fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1 }), (pieces, sizes) => {
      const [whole, refs] = [pieces.join(''), []]
      let shown = ''
      const filter = new MarkerFilter(
        (text) => {
          shown += text
        },
        (ref) => refs.push(ref),
      )
      for (let [at, turn] = [0, 0]; at < whole.length; at += sizes[turn++ % sizes.length])
        filter.push(whole.slice(at, at + sizes[turn % sizes.length]))
      filter.flush()
      expect([shown, refs.length]).toEqual([
        pieces.filter((piece) => !piece.includes(':')).join(''),
        pieces.filter((piece) => piece.includes('0a')).length,
      ])
    }),
    { seed: 1, numRuns: 500 },
  )
})
