// A stand-in for the Anthropic API that validates nothing, so that it takes little CPU from what is measured.
import { randomUUID } from 'node:crypto'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { orderIn, writeDelta } from './delta-text.js'
import { prose } from './prose.js'

/** For a request that orders nothing, such as one for a summary. */
const plainAnswer = { deltas: 20, width: 100, rate: 0 }

const event = (type, fields) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`
const deltaEvent = (text) =>
  `event: content_block_delta\ndata: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"${text}"}}\n\n`

function lastText({ messages }) {
  const { content } = messages.at(-1)
  return typeof content === 'string' ? content : (content.at(-1).text ?? '')
}

/** A task of a batch gets its item's number back as JSON, over a tenth of a second. */
function itemIn(body) {
  const [, item] = lastText(body).match(/^Item (\d+)\./) ?? []
  const pieces = ['{\\"item\\":', item, '}']
  return item && { deltas: pieces.length, width: 4, rate: 20, write: (index) => pieces[index] }
}

/** It streams slowly enough for most deltas to be stored singly. */
function proseIn(body) {
  if (!lastText(body).startsWith('Write on.')) return undefined
  const answer = prose(900)
  return { deltas: 45, width: 20, rate: 25, write: (index) => answer.slice(20 * index, 20 * index + 20) }
}

async function stream(response, message, { deltas, width, rate, write = writeDelta }) {
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.write(event('message_start', { message }))
  response.write(event('content_block_start', { index: 0, content_block: { type: 'text', text: '' } }))
  const began = performance.now()
  for (let index = 0; index < deltas && !response.destroyed; index++) {
    const wait = rate && began + (index * 1000) / rate - performance.now()
    if (wait > 0) await sleep(wait)
    const delta = deltaEvent(write(index, width))
    if (response.writableNeedDrain) await new Promise((resolve) => response.write(delta, resolve))
    else response.write(delta)
  }
  const usage = { output_tokens: Math.ceil((deltas * width) / 4) }
  response.write(event('content_block_stop', { index: 0 }))
  response.write(event('message_delta', { delta: { stop_reason: 'end_turn', stop_sequence: null }, usage }))
  response.end(event('message_stop'))
}

const server = createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
  // It does not describe its models.
  if (request.method === 'GET') return response.writeHead(404).end()
  const raw = await text(request)
  const body = JSON.parse(raw)
  const message = {
    id: `msg_${randomUUID()}`,
    type: 'message',
    role: 'assistant',
    model: body.model,
    content: [],
    stop_reason: null,
    stop_sequence: null,
    usage: { input_tokens: Math.ceil(raw.length / 4), output_tokens: 1 },
  }
  if (body.stream)
    return stream(response, message, orderIn(lastText(body)) ?? itemIn(body) ?? proseIn(body) ?? plainAnswer)
  const content = [{ type: 'text', text: writeDelta(0, plainAnswer.deltas * plainAnswer.width) }]
  response.writeHead(200, { 'content-type': 'application/json' })
  response.end(JSON.stringify({ ...message, content, stop_reason: 'end_turn' }))
})
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`))
