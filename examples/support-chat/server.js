// Your product's backend. It alone holds a Runwire token, and gives each customer a narrow one of their own.
import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { fileURLToPath } from 'node:url'
import { buildSync } from 'esbuild'
import { Client } from 'runwire/client'

const { RUNWIRE_URL, RUNWIRE_TOKEN, AGENT_ID, PORT = 3000 } = process.env
if (!RUNWIRE_URL || !RUNWIRE_TOKEN || !AGENT_ID) throw new Error('Set RUNWIRE_URL, RUNWIRE_TOKEN and AGENT_ID.')
const runwire = new Client(RUNWIRE_URL, RUNWIRE_TOKEN)

const here = (name) => fileURLToPath(new URL(name, import.meta.url))
const page = readFileSync(here('index.html'))
const [script] = buildSync({
  entryPoints: [here('page.js')],
  bundle: true,
  format: 'esm',
  write: false,
  define: { RUNWIRE_URL: JSON.stringify(RUNWIRE_URL), AGENT_ID: JSON.stringify(AGENT_ID) },
}).outputFiles

/** In place of your own sign-in: each browser is a customer. */
function customerOf(request, response) {
  const id = request.headers.cookie?.match(/\bcustomer=([\w-]{36})/)?.[1] ?? randomUUID()
  response.setHeader('set-cookie', `customer=${id}; HttpOnly; SameSite=Strict`)
  return id
}

async function tokenFor(id) {
  const { createToken } = await runwire.request(
    'mutation ($endUser: EndUserInput) { createToken(input: { name: "Support chat", endUser: $endUser }) { secret } }',
    { endUser: { id, agentIds: [AGENT_ID] } },
  )
  return createToken.secret
}

const server = createServer(async (request, response) => {
  const send = (status, type, body) => response.writeHead(status, { 'content-type': type }).end(body)
  if (request.url === '/page.js') return send(200, 'text/javascript', script.contents)
  if (request.method !== 'POST' || request.url !== '/token') return send(200, 'text/html; charset=utf-8', page)
  try {
    send(200, 'text/plain', await tokenFor(customerOf(request, response)))
  } catch (error) {
    console.error(error.message)
    send(502, 'text/plain', 'The chat is not available.')
  }
})
server.listen(PORT, '127.0.0.1', () => console.log(`Open http://127.0.0.1:${server.address().port}`))
