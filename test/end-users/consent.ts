import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { Client } from '../../src/client/index.ts'
import { createServer } from '../../src/index.ts'
import { readConfigFile } from '../../src/tools/mcp/config-file.ts'
import { codeOf, createTenant } from '../access/support/tenant.ts'
import { configFile } from '../mcp/support/mcp.ts'
import { complete } from '../mcp/support/protected-server.ts'
import { Api } from '../support/api.ts'
import { examplesIn } from '../support/docs.ts'
import { serversDatabase, tablesHolding } from '../support/dump.ts'
import { calling } from '../support/replies.ts'
import { onPostgres, scratchDir } from '../support/store.ts'
import { api, remote, runwire } from './server.ts'

const { openId } = remote
const authorizationsOf = (caller) => caller.gql('{ mcpAuthorizations { server authorized } }')
const refreshes = () => openId.grants.filter((type) => type === 'refresh_token').length

/** A workspace whose agent calls the tool that each message names. */
async function withAgent(server = 'own') {
  const tenant = await createTenant(runwire)
  const { agentId, model } = await tenant.agent([], { tools: [`mcp__${server}__*`], writePolicy: 'ALLOW' })
  model.fallback = (reply, { messages }) => {
    const { text } = messages.at(-1).content.at(-1)
    return /^(whoami|write)$/.test(text) ? calling([`mcp__${server}__${text}`])(reply) : reply.text('ok')
  }
  async function use(caller, text = 'whoami', sessionId = undefined) {
    const { id, session } = await caller.turn({ text, ...(sessionId ? { sessionId } : { agentId }) })
    const { missingServers } = await caller.read('task', id, 'missingServers { server reason }')
    return { result: (await caller.results(session.id)).at(-1), missingServers, sessionId: session.id }
  }
  return { tenant, agentId, model, use, customer: (id) => tenant.endUser({ id, agentIds: [agentId] }) }
}

describe('an MCP server with OAuth', () => {
  test("is used with each requester's own grant, which is stored encrypted, and never shown", async () => {
    const { use, customer, model } = await withAgent()
    const [first, second] = [await customer('first'), await customer('second')]
    expect(await authorizationsOf(first)).toEqual([{ server: 'own', authorized: false }])
    expect((await use(first)).missingServers).toEqual([{ server: 'own', reason: 'NEEDS_AUTHORIZATION' }])
    expect(JSON.stringify(model.requests[0].system)).toContain('The server own needs to be authorized')

    expect(await remote.authorize(first, 'own', 'account-1')).toEqual({ server: 'own', authorized: true })
    const registrations = openId.registrations
    expect(await use(first)).toMatchObject({ result: 'account-1 with [hidden]', missingServers: [] })
    expect((await use(second)).missingServers).toHaveLength(1)
    await remote.authorize(second, 'own', 'account-2')
    const { result, sessionId } = await use(second)
    expect([result, openId.registrations]).toEqual(['account-2 with [hidden]', registrations])
    const signature = [...remote.tokens].at(-1).split('.')[2].slice(0, 30)
    expect(await tablesHolding(await serversDatabase(runwire), signature)).toEqual([])
    expect(JSON.stringify(runwire.logs)).not.toContain(signature)

    await second.gql('mutation { disconnectMcpServer(server: "own") { authorized } }')
    expect((await use(second, 'whoami', sessionId)).missingServers).toHaveLength(1)
    expect(await authorizationsOf(first)).toEqual([{ server: 'own', authorized: true }])
  })

  test("is connected by the docs' code, and their config is valid", async () => {
    const file = join(scratchDir(), 'recipe.mjs')
    writeFileSync(file, examplesIn('docs/mcp-oauth.md', 'js')[0])
    const { consentPageFor, finishConsent } = await import(file)
    const client = new Client(api.url, (await (await withAgent()).customer('reader')).token)
    const callback = await openId.consent(await consentPageFor(client, 'own', 'https://app.invalid/'), 'a')
    const address = (await fetch(callback, { redirect: 'manual' })).headers.get('location')
    expect(await finishConsent(client, address)).toEqual({ completeMcpAuthorization: { authorized: true } })
    const config = configFile(JSON.parse(examplesIn('docs/mcp-oauth.md', 'json')[0]).mcpServers)
    expect(await readConfigFile(config, {})).toMatchObject({ tickets: { oauth: 'user' }, wiki: { oauth: 'workspace' } })
  })

  test('gives the grant only to the user who began, once, on an allowed origin', async () => {
    const { customer } = await withAgent()
    const [beginner, other] = [await customer('beginner'), await customer('other')]
    await expect(remote.consent(beginner, 'own', 'a', 'https://elsewhere.invalid/')).rejects.toThrow(
      'RUNWIRE_CORS_ORIGINS',
    )
    expect((await remote.consent(beginner, 'own', undefined)).search).toBe('?error=access_denied')
    const back = await remote.consent(beginner, 'own', 'a', 'https://app.invalid/page?tab=1#top')
    expect(back.href).toMatch(/^https:\/\/app\.invalid\/page\?tab=1&code=[\w-]+#top$/)
    expect((await fetch(back.callback, { redirect: 'manual' })).status).toBe(400)
    expect(await authorizationsOf(beginner)).toMatchObject([{ authorized: false }])
    const code = back.searchParams.get('code')
    const tries = [
      await codeOf(complete(other, code)),
      await codeOf(complete(beginner, code)),
      await codeOf(complete(beginner, code)),
    ]
    expect(tries).toEqual(['NOT_FOUND', 'ok', 'NOT_FOUND'])
  })

  test("with an admin's grant serves the whole workspace, and no other", async () => {
    const { tenant, use, customer } = await withAgent('shared')
    expect(await codeOf(remote.authorize(await tenant.join('MEMBER'), 'shared', 'a'))).toBe('FORBIDDEN')
    await remote.authorize(tenant.owner, 'shared', 'company')
    expect(await tenant.owner.gql('{ tools { name } }')).toContainEqual({ name: 'mcp__shared__whoami' })
    expect((await use(await customer('anyone'))).result).toBe('company with [hidden]')
    const elsewhere = await withAgent('shared')
    expect((await elsewhere.use(elsewhere.tenant.owner)).missingServers).toHaveLength(1)
  })

  test('has its token refreshed once, whatever the number of sessions and nodes', async () => {
    const { tenant, use } = await withAgent()
    await remote.authorize(tenant.owner, 'own', 'busy')
    const callers = [tenant.owner]
    if (onPostgres) {
      const env = {
        ...runwire.store.env,
        ...runwire.standIn.env,
        RUNWIRE_ALLOWED_HOSTS: '127.0.0.1',
        RUNWIRE_LOG_LEVEL: 'error',
      }
      const node = await createServer({ env })
      onTestFinished(node.stop)
      callers.push(new Api(node.url, tenant.owner.token))
    }
    await use(tenant.owner)
    for (const _round of [1, 2]) {
      const before = refreshes()
      remote.expireTokens()
      const uses = await Promise.all(Array.from({ length: 6 }, (_, index) => use(callers[index % callers.length])))
      expect([uses.map(({ result }) => result), refreshes() - before]).toEqual([Array(6).fill('busy with [hidden]'), 1])
    }
  })

  test('keeps its grant while the authorization server is down, and asks again once that has ended it', async () => {
    const { tenant, use } = await withAgent()
    await remote.authorize(tenant.owner, 'own', 'a')
    await use(tenant.owner)
    remote.expireTokens()
    openId.isDown = true
    expect((await use(tenant.owner)).missingServers).toEqual([{ server: 'own', reason: 'FAILING' }])
    openId.isDown = false
    const { result, sessionId } = await use(tenant.owner)
    expect(result).toBe('a with [hidden]')

    remote.expireTokens()
    await openId.lastGrant.destroy()
    expect(await use(tenant.owner, 'whoami', sessionId)).toMatchObject({
      result: 'Not run: its server needs to be authorized.',
      missingServers: [{ reason: 'NEEDS_AUTHORIZATION' }],
    })
    expect(await authorizationsOf(tenant.owner)).toContainEqual({ server: 'own', authorized: false })
  })

  test('that asks for a wider scope gets it with the next consent', async () => {
    const { use, customer } = await withAgent()
    const user = await customer('writer')
    await remote.authorize(user, 'own', 'a')
    expect((await use(user, 'write')).result).toBe('Not run: its server needs to be authorized.')
    expect(await authorizationsOf(user)).toMatchObject([{ authorized: false }])
    await remote.authorize(user, 'own', 'a')
    expect((await use(user, 'write')).result).toBe('a with [hidden]')
  })

  test('whose authorization server is private is refused, unless that host is allowed', async () => {
    await runwire.restart({ RUNWIRE_ALLOWED_HOSTS: '' })
    onTestFinished(() => runwire.restart())
    await expect(remote.consent(api, 'own', 'a')).rejects.toThrow('RUNWIRE_ALLOWED_HOSTS')
  })
})
