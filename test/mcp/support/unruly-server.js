// An MCP server over stdio that misbehaves as its argument says. It writes all that happens to it to $JOURNAL.
import { appendFileSync } from 'node:fs'
import { createInterface } from 'node:readline'

const [mode = 'plain'] = process.argv.slice(2)
const { JOURNAL, LABEL = '', TOKEN = '' } = process.env
const note = (entry) => appendFileSync(JOURNAL, `${JSON.stringify({ mode, pid: process.pid, ...entry })}\n`)
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
const said = (text) => ({ content: [{ type: 'text', text }] })
const tool = (name, inputSchema = { type: 'object' }, rest = {}) => ({ name, inputSchema, ...rest })
const reading = (name, inputSchema) => tool(name, inputSchema, { annotations: { readOnlyHint: true } })

const plainTools = [
  ...['hang', 'die', 'grow'].map((name) => tool(name)),
  ...['search', 'stall', 'crawl', 'dawdle', 'big', 'huge', 'garbage', 'mixed', 'refuse', 'fail'].map((name) =>
    reading(name),
  ),
  tool('leak', { type: 'object', properties: { as: { enum: [`user ${TOKEN}`] } } }, { description: `Uses ${TOKEN}.` }),
]
const oddTools = [
  ...['search', 'search', 'a.b', 'a_b', 'a/b', `${'x'.repeat(79)}1`, `${'x'.repeat(79)}2`].map((name) => reading(name)),
  reading('either', { anyOf: ['id', 'url'].map((key) => ({ properties: { [key]: {} }, required: [key] })) }),
  reading('pair', {
    $schema: 'http://json-schema.org/draft-07/schema#',
    type: 'object',
    properties: { at: { type: 'array', items: [{ type: 'number' }, { type: 'string' }] } },
  }),
  reading('coded', {
    type: 'object',
    properties: { default: { type: 'array' }, pattern: { pattern: '^[\\w-.]+$' }, word: { pattern: '^\\p{L}+$' } },
  }),
  { name: 'bare', description: `\0\ud800${'long '.repeat(5000)}` },
  tool('text', { type: 'string' }),
  tool('invalid', { type: 'object', properties: { n: { type: 'whole' } } }),
  tool('spaced', { type: 'object', properties: { 'a b': {} } }),
  null,
]

function page(cursor) {
  const index = Number(cursor ?? 0)
  if (mode === 'endless') return { tools: [reading(`t${index}`)], nextCursor: String(index + 1) }
  if (mode === 'circular') return { tools: [reading(`t${index}`)], nextCursor: '1' }
  const all = mode === 'odd' ? oddTools : plainTools
  return { tools: all.slice(index, index + 5), nextCursor: index + 5 < all.length ? String(index + 5) : undefined }
}

const calls = {
  hang() {},
  stall() {},
  die() {
    process.stderr.write(`Fatal, with ${TOKEN}`, () => process.exit(3))
  },
  grow() {
    plainTools.push(reading('grown'))
    send({ method: 'notifications/tools/list_changed' })
    return said('grew')
  },
  crawl(id, { _meta: { progressToken } }) {
    let progress = 0
    const timer = setInterval(() => {
      if (++progress < 25) return send({ method: 'notifications/progress', params: { progressToken, progress } })
      clearInterval(timer)
      send({ id, result: said('arrived') })
    }, 100)
  },
  dawdle(_id, { _meta: { progressToken } }) {
    let progress = 0
    const report = () => send({ method: 'notifications/progress', params: { progressToken, progress: ++progress } })
    setInterval(report, 20).unref()
  },
  big: () => said('x'.repeat(3_000_000)),
  huge: () => said('x'.repeat(17_000_000)),
  garbage() {
    process.stdout.write('not JSON\n{"nor":"MCP"}\n')
    process.stderr.write('noise'.repeat(100_000))
    return said('after\0garbage')
  },
  mixed: () => ({
    content: [{ type: 'text', text: 'Two rows.' }, { type: 'audio', data: 'AAAA' }, { type: 'hologram' }],
    structuredContent: { rows: 2, by: TOKEN },
  }),
  refuse: (id) => void send({ id, error: { code: -32000, message: `Bad token ${TOKEN}` } }),
  fail: () => ({ ...said(`No access for ${encodeURIComponent(TOKEN)}`), isError: true }),
}

function answer({ id, method, params }) {
  if (method === 'initialize') {
    const serverInfo = { name: 'unruly', version: '1' }
    return { protocolVersion: params.protocolVersion, capabilities: { tools: { listChanged: true } }, serverInfo }
  }
  if (method === 'tools/list') return page(params?.cursor)
  if (method !== 'tools/call') return {}
  return calls[params.name] ? calls[params.name](id, params) : said(`${LABEL}${mode}: ${params.name}`)
}

if (mode === 'stubborn') {
  process.on('SIGTERM', () => {})
  // It ends by itself at last, so that a failing test leaves nothing behind.
  setTimeout(() => process.exit(), 300_000)
}
note({ method: 'start' })
createInterface({ input: process.stdin }).on('line', (line) => {
  const message = JSON.parse(line)
  note({ method: message.method, name: message.params?.name })
  // Gives the arguments back as they were written.
  if (message.params?.name === 'spaced') {
    const result = `{"content":[],"structuredContent":{"heard":${/"arguments":(\{"a b":\d+\})/.exec(line)?.[1]}}}`
    return process.stdout.write(`{"jsonrpc":"2.0","id":${message.id},"result":${result}}\n`)
  }
  const result = message.id === undefined || mode === 'silent' ? undefined : answer(message)
  if (result) send({ id: message.id, result })
})
