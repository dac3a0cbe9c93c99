import { expect, test } from 'vitest'
import { refresh } from '../../src/tools/mcp/oauth/protocol.ts'

const grant = {
  discovery: { authorizationServerUrl: 'https://login.example' },
  client: { client_id: 'own', client_secret: 'old' },
  tokens: { access_token: 'a', refresh_token: 'r' },
}
const answering = (status, body) => ({ fetch: async () => Response.json(body, { status }) })

test.each([
  [200, { error: 'bad_refresh_token' }, 'ended'],
  [400, { error: 'invalid_request' }, 'ended'],
  [400, { error_code: 'refresh_token_not_found' }, 'ended'],
  [401, { error: 'invalid_client' }, 'kept'],
  [400, { error: 'temporarily_unavailable' }, 'kept'],
  [503, {}, 'kept'],
])('after %i and %j, the grant is %s', async (status, body, fate) => {
  expect(
    await refresh(answering(status, body), grant, { id: 'own', secret: 'old' }).then(
      (tokens) => tokens ?? 'ended',
      () => 'kept',
    ),
  ).toBe(fate)
})

test("a refresh sends the config's secret as it is now", async () => {
  const fetch = async (_url, { headers }) =>
    Response.json({ access_token: atob(new Headers(headers).get('authorization').slice(6)), token_type: 'Bearer' })
  expect((await refresh({ fetch }, grant, { id: 'own', secret: 'new' })).access_token).toBe('own:new')
})
