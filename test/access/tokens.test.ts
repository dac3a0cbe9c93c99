import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { useRunwire } from '../support/runwire.ts'
import { codeOf, createTenant, idsOf, inMs, setRole, tokenBy, viewerCode } from './support/tenant.ts'

const runwire = useRunwire()
const { api } = runwire
const hour = 3600_000

const roleOf = async (caller) => (await caller.gql('{ workspace { viewerRole } }')).viewerRole
const tokensOf = async (caller) => idsOf((await caller.gql('{ viewer { tokens { id } } }')).tokens)

test('a confined token makes only tokens that are confined as it is, and has no operator rights', async () => {
  const [here, there] = [await createTenant(runwire), await createTenant(runwire)]
  const confined = await tokenBy(api, { workspaceId: here.id })
  const child = await tokenBy(confined)
  expect(await child.gql('{ workspaces { id } }')).toEqual([{ id: here.id }])
  expect(await codeOf(child.mutate('createWorkspace', { name: 'Mine' }, '__typename'))).toBe('FORBIDDEN')
  expect(await codeOf(tokenBy(confined, { workspaceId: there.id }))).toBe('NOT_FOUND')
  expect(await codeOf(tokenBy(confined, { memberId: there.owner.memberId }))).toBe('NOT_FOUND')
  expect(await codeOf(here.endUser({ agentIds: [there.agentId] }))).toBe('NOT_FOUND')
})

test('a token names the workspace that it is confined to, but not to a caller who is confined to another', async () => {
  const [here, there] = [await createTenant(runwire), await createTenant(runwire)]
  const [free, near, far] = await Promise.all([null, here.id, there.id].map((id) => tokenBy(api, { workspaceId: id })))
  const seenBy = (caller, { tokenId }) => caller.read('node', tokenId, '... on Token { workspace { id } }')
  expect(await seenBy(api, free)).toEqual({ workspace: null })
  expect(await seenBy(api, far)).toEqual({ workspace: { id: there.id } })
  expect(await seenBy(near, near)).toEqual({ workspace: { id: here.id } })
  expect(await seenBy(near, far)).toBeNull()
})

test("an owner's token for the operator's membership reaches no further than that workspace", async () => {
  const { id, owner, operator } = await createTenant(runwire)
  const borrowed = await tokenBy(await tokenBy(owner, { memberId: (await operator()).memberId }))
  expect(await borrowed.gql('{ viewer { isOperator } }')).toEqual({ isOperator: true })
  expect(await borrowed.gql('{ workspaces { id } }')).toEqual([{ id }])
  expect(await codeOf(borrowed.mutate('createWorkspace', { name: 'Mine' }, '__typename'))).toBe('FORBIDDEN')
})

test("a token expires no later than its maker's, and an end user's within an hour by default", async () => {
  const tenant = await createTenant(runwire)
  const maker = await tokenBy(tenant.owner, { expiresAt: inMs(hour / 2) })
  const sooner = inMs(hour / 4)
  expect((await tokenBy(maker)).expiresAt).toBe(maker.expiresAt)
  expect((await tokenBy(maker, { expiresAt: inMs(9 * hour) })).expiresAt).toBe(maker.expiresAt)
  expect((await tokenBy(maker, { expiresAt: sooner })).expiresAt).toBe(sooner)
  expect((await tenant.endUser({}, maker)).expiresAt).toBe(maker.expiresAt)
  const { expiresAt, createdAt } = await api.read(
    'node',
    (await tenant.endUser()).tokenId,
    '... on Token { expiresAt createdAt }',
  )
  expect(Math.round((Date.parse(expiresAt) - Date.parse(createdAt)) / hour)).toBe(1)
  await expect(tokenBy(maker, { expiresAt: inMs(-hour) })).rejects.toMatchObject({ field: 'expiresAt' })
})

test("a member's token acts with the lower of two current roles, and so do those that it makes", async () => {
  const tenant = await createTenant(runwire)
  const maker = await tenant.join('ADMIN')
  const holder = await tenant.join('MEMBER', {}, maker)
  const child = await tokenBy(holder)
  const roles = () => Promise.all([holder, child].map(roleOf))
  expect(await roles()).toEqual(['MEMBER', 'MEMBER'])
  await setRole(api, holder, 'OWNER')
  expect(await roles()).toEqual(['ADMIN', 'ADMIN'])
  await setRole(api, maker, 'MEMBER')
  expect(await roles()).toEqual(['MEMBER', 'MEMBER'])
})

test("a token that acts with less than its user's role cannot revoke that user's stronger tokens", async () => {
  const tenant = await createTenant(runwire)
  const admin = await tenant.join('ADMIN')
  const promoted = await tenant.join('MEMBER')
  const borrowed = await tokenBy(admin, { memberId: promoted.memberId })
  await setRole(api, promoted, 'OWNER')
  expect(await codeOf(admin.remove('revokeToken', promoted.tokenId))).toBe('FORBIDDEN')
  expect(await codeOf(borrowed.remove('revokeToken', promoted.tokenId))).toBe('FORBIDDEN')
  expect(await codeOf(borrowed.remove('revokeToken', (await tokenBy(borrowed)).tokenId))).toBe('ok')
  expect(await codeOf(borrowed.remove('revokeToken', borrowed.tokenId))).toBe('ok')
})

test.each(['maker', 'holder'])("a member's token ends for good when its %s leaves", async (who) => {
  const tenant = await createTenant(runwire)
  const maker = await tenant.join('ADMIN')
  const holder = await tenant.join('MEMBER', {}, maker)
  const child = await tokenBy(holder)
  const leaver = { maker, holder }[who]
  await api.remove('removeMember', leaver.memberId)
  expect(await viewerCode(holder)).toBe('UNAUTHENTICATED')
  await tenant.join('ADMIN', { email: leaver.email })
  expect(await Promise.all([holder, child].map(viewerCode))).toEqual(['UNAUTHENTICATED', 'UNAUTHENTICATED'])
})

test.each([
  ['token is revoked', (maker) => api.remove('revokeToken', maker.tokenId)],
  ['user leaves', (maker) => api.remove('removeMember', maker.memberId)],
  ['user is no longer an admin', (maker) => setRole(api, maker, 'MEMBER')],
])("an end user's token ends when its maker's %s", async (_how, end) => {
  const tenant = await createTenant(runwire)
  const maker = await tenant.join('ADMIN')
  const endUsers = [await tenant.endUser({}, maker), await tenant.endUser()]
  await end(maker)
  expect(await Promise.all(endUsers.map(viewerCode))).toEqual(['UNAUTHENTICATED', 'ok'])
})

test('a confined token lists and revokes only within its confinement', async () => {
  const [here, there] = [await createTenant(runwire), await createTenant(runwire)]
  const [confined, sibling] = [
    await tokenBy(api, { workspaceId: here.id }),
    await tokenBy(api, { workspaceId: here.id }),
  ]
  const outside = [await tokenBy(api), await tokenBy(api, { workspaceId: there.id })]
  expect(await tokensOf(confined)).toEqual([confined.tokenId, sibling.tokenId].sort())
  const { members } = await here.owner.gql('{ workspace { members { nodes { tokens { id } } } } }')
  expect(idsOf(members.nodes[0].tokens)).toEqual(await tokensOf(confined))
  for (const { tokenId } of outside) {
    expect(await tokensOf(api)).toContain(tokenId)
    for (const caller of [confined, here.owner])
      expect(await codeOf(caller.remove('revokeToken', tokenId))).toBe('NOT_FOUND')
  }
  await confined.remove('revokeToken', sibling.tokenId)
  expect(await tokensOf(confined)).toEqual([confined.tokenId])
})

test('lastUsedAt is null until the token is used', async () => {
  const caller = await tokenBy(api)
  const read = () => api.read('node', caller.tokenId, '... on Token { lastUsedAt createdAt }')
  expect((await read()).lastUsedAt).toBeNull()
  await viewerCode(caller)
  const { lastUsedAt, createdAt } = await read()
  expect(Date.parse(lastUsedAt)).toBeGreaterThanOrEqual(Date.parse(createdAt))
})

test("the database holds hashes and no secret, and replacing the admin token ends the end users' that it made", async () => {
  const tenant = await createTenant(runwire)
  const endUser = await tenant.endUser({}, api)
  const callers = [api, tenant.owner, endUser]
  await endUser.turn({ agentId: tenant.agentId })
  const [{ dump }] = await runwire.restart({ RUNWIRE_ADMIN_TOKEN: 'another-admin-token-0123456789' }, () =>
    runwire.store.sql(`
      select string_agg(query_to_xml(format('select * from %I', tablename), false, false, '')::text, '') as dump
      from pg_tables where schemaname = 'public'`),
  )
  for (const { token } of callers) {
    expect(dump.includes(token)).toBe(false)
    expect(dump.includes(createHash('sha256').update(token).digest('base64url'))).toBe(true)
  }
  const codes = await Promise.all(callers.map(({ token }) => viewerCode(api.as(token))))
  expect(codes).toEqual(['UNAUTHENTICATED', 'ok', 'UNAUTHENTICATED'])
})
