import { vi } from 'vitest'

/** 'ok', or the code of the refusal. */
export const codeOf = (promise) =>
  promise.then(
    () => 'ok',
    (error) => error.code ?? Promise.reject(error),
  )

export const viewerCode = (caller) => codeOf(caller.gql('{ viewer { id } }'))
export const endCode = async (stream) => (await stream.ended)?.[0]?.extensions.code
export const idsOf = (nodes) => nodes.map(({ id }) => id).sort()
export const inMs = (ms) => new Date(Date.now() + ms).toISOString()

/** A client with a new token, which knows that token's id and expiry. */
export async function tokenBy(maker, input = {}) {
  const fields = 'secret token { id expiresAt }'
  const { secret, token } = await maker.mutate('createToken', { name: 'Test', ...input }, fields)
  return Object.assign(maker.as(secret), { tokenId: token.id, expiresAt: token.expiresAt })
}

/** Gives `use` a token that is about to expire, and a longer-lived one each time that it came too late. */
export async function withExpiringToken(maker, use) {
  for (let lifeMs = 500; ; lifeMs *= 2) {
    try {
      return await use(await tokenBy(maker, { expiresAt: inMs(lifeMs) }))
    } catch (error) {
      if (lifeMs > 15_000) throw error
    }
  }
}

export const untilRefused = (caller) =>
  vi.waitUntil(async () => (await viewerCode(caller)) === 'UNAUTHENTICATED', { timeout: 30_000 })

export const setRole = (by, { memberId }, role) =>
  by.gql(`mutation { updateMember(id: "${memberId}", role: ${role}) { member { role } } }`)

export const updateSession = (by, id, input) => by.mutate('updateSession', input, 'session { id }', id)

let people = 0
export const newEmail = () => `person-${++people}@example.com`

/** A new workspace with an owner beside the operator, and an agent that all its members and end users see. */
export async function createTenant(runwire, name = 'Tenant') {
  const { api } = runwire
  const { id } = (await api.mutate('createWorkspace', { name }, 'workspace { id }')).workspace
  const tenant = {
    id,
    async join(role, input = {}, maker = api) {
      const given = { workspaceId: id, email: newEmail(), role, ...input }
      const { member } = await api.mutate('addMember', given, 'member { id user { id } }')
      const ids = { memberId: member.id, userId: member.user.id, email: given.email }
      return Object.assign(await tokenBy(maker, { memberId: member.id }), ids)
    },
    agent: (replies = [], input = {}) => runwire.agent(replies, { workspaceId: id, ...input }),
    endUser: (input = {}, maker = tenant.owner) =>
      tokenBy(maker, { workspaceId: id, endUser: { id: 'customer', agentIds: [tenant.agentId], ...input } }),
    /** The operator's client, with their member id here. */
    async operator() {
      const { members } = await api.read('workspace', id, 'members(first: 1) { nodes { id } }')
      return Object.assign(api.as(api.token), { memberId: members.nodes[0].id })
    },
  }
  tenant.owner = await tenant.join('OWNER')
  tenant.agentId = (await tenant.agent()).agentId
  return tenant
}

/** Whether the stream gave an event before it ended. A live feed is silent until `stir` changes something. */
export async function delivers(stream, stir) {
  let over = false
  void stream.ended.then(() => {
    over = true
  })
  while (!over && stream.events.length === 0) await stir()
  return stream.events.length > 0
}

/** A `workspaceEvents` subscription that is known to be live. The operator's changes to the tenant's agent show that. */
export async function openFeed(runwire, tenant, caller) {
  const stream = caller.subscribe(
    `subscription { workspaceEvents(workspaceId: "${tenant.id}") {
      type action nodeId actor { id } node { id ... on Agent { status } } } }`,
  )
  if (!(await delivers(stream, () => runwire.api.updateAgent(tenant.agentId, { description: newEmail() })))) {
    throw new Error(`The feed was refused: ${JSON.stringify(await stream.ended)}`)
  }
  return stream
}
