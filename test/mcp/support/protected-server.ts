import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { decodeJwt } from 'jose'
import { startOpenId } from '../../support/openid.ts'

const tools = ['whoami', 'write'].map((name) => ({ name, inputSchema: { type: 'object' } }))

/** An MCP server that takes the tokens of a real authorization server. `whoami` repeats the token that it was sent. */
export async function startProtectedServer() {
  const openId = await startOpenId()
  const server = createServer(async (request, response) => {
    const send = (body) => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body))
    const challenge = (status, more) =>
      response.writeHead(status, { 'www-authenticate': `Bearer resource_metadata="${origin}/about", ${more}` }).end()
    if (request.url === '/about') return send({ resource: remote.url, authorization_servers: [openId.url] })
    const token = request.headers.authorization?.slice('Bearer '.length)
    const claims = token && !remote.expired.has(token) && decodeJwt(token)
    if (claims?.aud !== remote.url) return challenge(401, 'scope="read"')
    remote.tokens.add(token)
    if (request.method !== 'POST') return response.writeHead(405).end()
    const { id, method, params } = await json(request)
    if (id === undefined) return response.writeHead(202).end()
    if (params?.name === 'write' && !claims.scope.includes('write'))
      return challenge(403, 'error="insufficient_scope", scope="write"')
    const results = {
      initialize: {
        protocolVersion: '2025-11-25',
        capabilities: { tools: {} },
        serverInfo: { name: 'own', version: '1' },
      },
      'tools/list': { tools },
      'tools/call': { content: [{ type: 'text', text: `${claims.sub} with ${token}` }] },
    }
    send({ jsonrpc: '2.0', id, result: results[method] ?? {} })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`

  const remote = {
    openId,
    url: `${origin}/mcp`,
    /** All that it has taken, and those that it takes no more. */
    tokens: new Set(),
    expired: new Set(),
    expireTokens() {
      remote.expired = new Set(remote.tokens)
    },

    /** Begins as `caller`, consents as `account`, and gives the address that the browser ends at. */
    async consent(caller, name, account, returnUrl = `${caller.url}/back`) {
      const { url } = await caller.gql(
        'mutation ($name: String!, $returnUrl: String!) { authorizeMcpServer(server: $name, returnUrl: $returnUrl) { url } }',
        { name, returnUrl },
      )
      const callback = await openId.consent(url, account)
      const response = await fetch(callback, { redirect: 'manual' })
      return Object.assign(new URL(response.headers.get('location')), { callback })
    },

    async authorize(caller, name, account) {
      return complete(caller, (await remote.consent(caller, name, account)).searchParams.get('code'))
    },

    close() {
      openId.close()
      server.closeAllConnections()
      server.close()
    },
  }
  return remote
}

export const complete = (caller, code) =>
  caller.gql('mutation ($code: String!) { completeMcpAuthorization(code: $code) { server authorized } }', { code })
