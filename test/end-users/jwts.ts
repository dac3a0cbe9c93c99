import { SignJWT, UnsecuredJWT } from 'jose'
import { describe, expect, onTestFinished, test } from 'vitest'
import { codeOf, createTenant, endCode, viewerCode } from '../access/support/tenant.ts'
import { newKey, startKeyServer } from '../support/key-server.ts'
import { startOpenId } from '../support/openid.ts'
import { calling } from '../support/replies.ts'
import { api, keyServer, runwire } from './server.ts'

const viewerOf = (caller) => caller.gql('{ viewer { id endUserId name groups } }')

async function withProvider(input = {}, issuer = keyServer, replies = []) {
  const tenant = await createTenant(runwire)
  const { agentId } = await tenant.agent(replies, { tools: ['who'] })
  return { tenant, agentId, provider: await issuer.register(tenant.owner, { agentIds: [agentId], ...input }) }
}

async function ownKeyServer() {
  const issuer = await startKeyServer()
  onTestFinished(() => issuer.close())
  return issuer
}

describe('a JWT', () => {
  test('of oidc-provider signs its user in over HTTP, a socket and a plain stream, before and after its keys rotate', async () => {
    const openId = await startOpenId()
    onTestFinished(() => openId.close())
    const tenant = await createTenant(runwire)
    const { agentId } = await tenant.agent([calling(['who'])], { tools: ['who'], writePolicy: 'ALLOW' })
    const input = {
      issuer: openId.url,
      audience: openId.audience,
      agentIds: [agentId],
      idPrefix: 'sso:',
      groupsClaim: 'groups',
    }
    const create = (more) =>
      tenant.owner.mutate('createIdentityProvider', { ...input, ...more }, 'identityProvider { jwksUrl }')
    await expect(create({ issuer: `${openId.url}/` })).rejects.toThrow(`just as its JWTs have it: ${openId.url}`)
    expect((await create()).identityProvider.jwksUrl).toBe(`${openId.url}/jwks`)

    const user = api.as(await openId.idTokenOf('u1'))
    const task = await user.send({ agentId })
    await user.followTask(task.id).all()
    expect(await user.results(task.session.id)).toEqual(['{"endUserId":"sso:u1","groups":["acme"]}'])
    const stream = await fetch(`${api.url}/sessions/${task.session.id}/stream?token=${user.token}`)
    expect(stream.status).toBe(200)
    await stream.body.cancel()

    openId.rotateKeys()
    const viewer = await viewerOf(api.as(await openId.idTokenOf('u1')))
    expect(viewer).toEqual({ ...(await viewerOf(user)), name: 'Name of u1' })
    expect((await viewerOf(await tenant.endUser({ id: 'sso:u1' }))).id).toBe(viewer.id)
    expect(await api.as(await openId.idTokenOf('u2')).read('session', task.session.id, 'id')).toBeNull()
  })

  test('is refused, with the cause, unless it is whole, signed by a listed key and meant for us', async () => {
    const { provider } = await withProvider({ groupsClaim: 'groups' })
    const { issuer: iss, audience: aud, sign } = provider
    const now = Date.now() / 1000
    const claims = { iss, aud, sub: 'a', exp: now + 60 }
    const cases = [
      [new UnsecuredJWT(claims).encode(), 'asymmetric'],
      [await new SignJWT(claims).setProtectedHeader({ alg: 'HS256' }).sign(new Uint8Array(32)), 'asymmetric'],
      [await sign({}, { ...(await newKey()), kid: keyServer.keys[0].kid }), 'signature'],
      [await sign({ exp: undefined }), '"exp"'],
      [await sign({ exp: now - 1 }), 'expired'],
      [await sign({ nbf: now + 600 }), '"nbf"'],
      [await sign({ aud: 'other' }), 'its aud is ["other"]'],
      [await sign({ aud: undefined }), 'its aud is missing'],
      [await sign({ iss: `${iss}\0` }), 'No identity provider'],
      ...(await Promise.all(
        [undefined, '', ' a', 'a\0', 2 ** 60, {}, 'x'.repeat(201)].map(async (sub) => [await sign({ sub }), 'sub']),
      )),
      [await sign({ groups: [{}] }), 'groups'],
      ['eyJ.eyJ.x', 'malformed'],
    ]
    for (const [jwt, words] of cases)
      await expect(viewerOf(api.as(jwt))).rejects.toMatchObject({
        code: 'UNAUTHENTICATED',
        message: expect.stringContaining(words),
      })
    const usual = await provider.signIn({ sub: 42, aud: ['other', aud], nbf: now + 5, exp: 1e300, groups: 'one' })
    expect(await viewerOf(usual)).toMatchObject({ endUserId: '42', groups: ['one'] })
  })

  test("takes claims by name or by path, and an older one does not undo a newer one's", async () => {
    const { provider } = await withProvider({ idClaim: 'https://app.invalid/id', groupsClaim: 'realm.roles' })
    const signIn = (name, roles, iat) => provider.signIn({ 'https://app.invalid/id': 'x', name, realm: { roles }, iat })
    const [older, newer] = [await signIn('Old', ['a', 'b'], 1000), await signIn('New', ['a'], 2000)]
    const firstRequests = await Promise.all([1, 2, 3].map(() => viewerOf(older)))
    expect(firstRequests).toEqual(
      Array(3).fill({ id: firstRequests[0].id, endUserId: 'x', name: 'Old', groups: ['a', 'b'] }),
    )
    await viewerOf(newer)
    expect(await viewerOf(older)).toMatchObject({ name: 'New', groups: ['a'] })
  })

  test('with a known key works while the key server is down, after a restart too', async () => {
    const issuer = await ownKeyServer()
    const { tenant, provider } = await withProvider({}, issuer)
    const user = await provider.signIn()
    await viewerOf(user)
    issuer.isDown = true
    await runwire.restart({ PORT: new URL(api.url).port })
    expect(await viewerCode(user)).toBe('ok')
    await expect(viewerOf(await provider.signIn({}, await newKey()))).rejects.toThrow('cannot be read now')
    expect(await tenant.owner.gql('{ identityProviders { keysError } }')).toEqual([
      { keysError: expect.stringContaining('503') },
    ])
  })

  test('with a made-up key id, sent by the hundred, causes one fetch', async () => {
    const issuer = await ownKeyServer()
    const { provider } = await withProvider({}, issuer)
    await viewerOf(await provider.signIn())
    const key = await newKey()
    const forged = await Promise.all(
      Array.from({ length: 100 }, (_, index) => provider.signIn({}, { ...key, kid: `k${index}` })),
    )
    const startedAt = Date.now()
    expect(new Set(await Promise.all(forged.map(viewerCode)))).toEqual(new Set(['UNAUTHENTICATED']))
    expect(issuer.fetches).toBeLessThanOrEqual(2 + Math.floor((Date.now() - startedAt) / 10_000))
  })

  test('ends its subscriptions when it expires, and its task goes on', async () => {
    const { tenant, agentId, provider } = await withProvider({}, keyServer, [calling(['who'])])
    const task = await (await provider.signIn()).turn({ agentId })
    const brief = await provider.signIn({ exp: Date.now() / 1000 + 2 })
    expect(await endCode(brief.followSession(task.session.id))).toBe('UNAUTHENTICATED')
    await tenant.owner.decide((await tenant.owner.messages(task.session.id)).at(-1).id, true)
    expect((await tenant.owner.settled(task.id)).status).toBe('COMPLETED')
  })

  test("follows its provider's changes at once, and is revoked with it", async () => {
    const { tenant, agentId, provider } = await withProvider({}, keyServer, [calling(['who'])])
    const user = await provider.signIn()
    const task = await user.turn({ agentId })
    const call = (await user.messages(task.session.id)).at(-1)
    const update = (input) => tenant.owner.mutate('updateIdentityProvider', input, '__typename', provider.id)
    expect(await codeOf(user.decide(call.id, true))).toBe('FORBIDDEN')
    const [hidden, revoked] = [
      user.followSession(task.session.id),
      user.subscribe('subscription { workspaceEvents { nodeId } }'),
    ]
    await hidden.until('InputRequested')
    await update({ agentIds: [tenant.agentId] })
    expect(await endCode(hidden)).toBe('NOT_FOUND')
    await tenant.owner.remove('deleteIdentityProvider', provider.id)
    expect([await endCode(revoked), await viewerCode(user)]).toEqual(['UNAUTHENTICATED', 'UNAUTHENTICATED'])
    await tenant.owner.decide(call.id, true)
    expect((await tenant.owner.settled(task.id)).error.code).toBe('UNAUTHENTICATED')
  })

  test("cannot stand for another issuer's user, or another workspace's", async () => {
    const { tenant, agentId, provider } = await withProvider()
    const { issuer, audience } = provider
    const elsewhere = await createTenant(runwire)
    expect(await codeOf(keyServer.register(elsewhere.owner, { issuer, audience, agentIds: [elsewhere.agentId] }))).toBe(
      'CONFLICT',
    )
    const partner = { issuer: 'https://partner.invalid', agentIds: [agentId] }
    expect(await codeOf(keyServer.register(tenant.owner, partner))).toBe('CONFLICT')
    await keyServer.register(tenant.owner, { ...partner, idPrefix: 'partner:' })
    expect(await viewerCode(await provider.signIn({ sub: 'partner:a' }))).toBe('UNAUTHENTICATED')
    const guarded = keyServer.register(tenant.owner, { agentIds: [agentId], jwksUrl: 'http://localhost:1/keys' })
    await expect(guarded).rejects.toThrow('RUNWIRE_ALLOWED_HOSTS')
  })

  test("counts against its user's rate, however many of them there are", async () => {
    const { provider } = await withProvider()
    const users = await Promise.all(Array.from({ length: 110 }, (_, jti) => provider.signIn({ jti: `${jti}` })))
    const codes = await Promise.all(users.map(viewerCode))
    expect(codes.filter((code) => code === 'RATE_LIMITED')).toHaveLength(10)
    expect(await viewerCode(await provider.signIn({ sub: 'another' }))).toBe('ok')
  })
})
