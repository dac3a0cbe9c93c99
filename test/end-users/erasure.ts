import { describe, expect, onTestFinished, test } from 'vitest'
import { codeOf, createTenant, endCode, tokenBy, viewerCode } from '../access/support/tenant.ts'
import { addTranscript } from '../recordings/support.ts'
import { callBack, startBackend } from '../support/backend.ts'
import { serversDatabase, stirUpkeep, tablesHolding } from '../support/dump.ts'
import { png } from '../support/images.ts'
import { calling } from '../support/replies.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { deliveriesOf, startReceiver } from '../webhooks/support/receiver.ts'
import { keyServer, remote, runwire } from './server.ts'

const marker = 'zebrawood'
const onUser = (caller, mutation, endUserId, fields) =>
  caller.gql(`mutation ($endUserId: String!) { ${mutation}(endUserId: $endUserId) { ${fields} } }`, { endUserId })

/** An end user who has left the marker wherever their data can go. Add to it with each feature that stores any. */
async function plant() {
  const tenant = await createTenant(runwire)
  const { owner } = tenant
  const receiver = await (await startReceiver((response) => response.writeHead(500).end())).register(owner)
  onTestFinished(() => receiver.close())
  const backend = await startBackend(owner, (response) => response.writeHead(202).end())
  const { agentId, model } = await tenant.agent([], { tools: ['echo', 'crash', 'remote_*'], writePolicy: 'ALLOW' })
  const endUserId = `${marker}-id`
  const about = { id: endUserId, name: `${marker} name`, groups: [`${marker}-group`], agentIds: [agentId] }
  const user = await tokenBy(owner, { name: `Chat of ${marker}`, idempotencyKey: `${marker}-key`, endUser: about })
  const provider = await keyServer.register(owner, { agentIds: [agentId], groupsClaim: 'groups' })
  const signedIn = await provider.signIn({ sub: endUserId, name: about.name, groups: about.groups })
  await remote.authorize(user, 'own', 'account')
  await remote.consent(user, 'own', 'account')

  const clientTools = [{ name: `${marker}_tool`, description: marker, inputSchema: { type: 'object' } }]
  const hidden = {
    immutableRules: [`${marker} staff rule`],
    projectProfile: { staff: marker },
    metadata: { staff: marker },
  }
  const sessionId = await owner.createSession({
    agentId,
    endUserId,
    title: marker,
    clientTools,
    idempotencyKey: marker,
    ...hidden,
  })
  const data = Buffer.concat([png(2, 2), Buffer.from(marker)]).toString('base64')
  await user.gql(
    'mutation ($id: ID!, $data: String!) { addFrames(sessionId: $id, frames: [{ data: $data }]) { __typename } }',
    { id: sessionId, data },
  )
  await addTranscript(owner, sessionId, [`${marker} speech`])
  model.add(
    (reply) =>
      reply.thinking([`${marker} thought`]) ??
      calling(['echo', { said: marker }], ['crash'], [`${marker}_tool`])(reply),
    `${marker} answer`,
  )
  const message = { text: `${marker} question`, pageContext: `${marker} page`, metadata: { note: marker } }
  const upload = async (name) =>
    (await user.mutate('createFile', { name, data: btoa(`${marker} file`) }, 'file { id }')).file.id
  await upload(`${marker} unused`)
  await user.mutate('createMemory', { text: `${marker} memory` }, 'memory { id }')
  const first = await signedIn.turn({ sessionId, ...message, fileIds: [await upload(marker)], idempotencyKey: marker })
  await user.submit((await user.read('task', first.id, 'pendingToolUses { id }')).pendingToolUses[0].id, {
    output: `${marker} cart`,
  })
  await user.settled(first.id)

  const answer = (await user.messages(sessionId, 'id')).at(-1)
  await user.mutate(
    'rateMessage',
    { messageId: answer.id, rating: 'DOWN', comment: `${marker} complaint` },
    '__typename',
  )
  await owner.gql(`mutation { forkSession(id: "${sessionId}") { __typename } }`)
  const evalCase = { agentId, taskId: first.id, name: marker, checks: [{ contains: marker }, { rubric: marker }] }
  await owner.mutate('createEvalCase', evalCase, '__typename')
  const agentVersionId = (await owner.read('agent', agentId, 'version { id }')).version.id
  const started = await owner.mutate('startEval', { agentVersionId }, 'eval { id }')
  await owner.gql(`{ eval(id: "${started.eval.id}", waitSeconds: 50) { id } }`)
  const deleted = await user.turn({ agentId, ...message })
  await user.remove('deleteSession', deleted.session.id)
  model.add(calling([backend.name, { said: marker }]), stalling(`${marker} draft`))
  await user.turn({ agentId, ...message })
  const running = await user.send({ agentId, ...message })
  const stream = user.followSession(running.session.id)
  await stream.untilText('draft')
  await user.send({ sessionId: running.session.id, whenBusy: 'ENQUEUE', text: `${marker} queued` })
  await expect.poll(async () => (await deliveriesOf(owner, receiver)).length).toBe(4)
  return { tenant, agentId, endUserId, user, signedIn, provider, stream, backend, receiver }
}

describe('an end user', () => {
  test('is exported with all that they said and could read, and then erased from every table', async () => {
    const db = await serversDatabase(runwire)
    const { tenant, agentId, endUserId, user, signedIn, provider, stream, backend } = await plant()
    const { owner } = tenant
    const neighbour = await tenant.endUser({ id: 'neighbour', agentIds: [agentId] })
    const kept = await neighbour.turn({ agentId, text: 'Next door' })
    const userId = (await user.gql('{ viewer { id } }')).id
    await expect
      .poll(() => tablesHolding(db, marker))
      .toEqual(
        expect.arrayContaining([
          ...['audit_entries', 'blobs', 'events', 'messages', 'profiles', 'sessions', 'task_search'],
          ...[
            'tasks',
            'tokens',
            'transcript_segments',
            'users',
            'webhook_deliveries',
            'files',
            'memories',
            'feedback',
            'eval_cases',
            'eval_results',
            'request_parts',
          ],
        ]),
      )

    // Its rows hold no words, so the search for Runwire's own id shows that they go.
    await expect.poll(() => tablesHolding(db, userId)).toContain('message_search')

    const { url } = await onUser(owner, 'exportEndUser', endUserId, 'url')
    const text = await (await fetch(url)).text()
    for (const word of [
      'name',
      'question',
      'page',
      'thought',
      'answer',
      'cart',
      'speech',
      'queued',
      'memory',
      'unused',
      'complaint',
      'file',
    ])
      expect(text).toContain(`${marker} ${word}`)
    expect(text).not.toMatch(/staff|Next door/)
    const { endUser, sessions } = JSON.parse(text)
    expect([endUser.authorizedMcpServers, sessions.length]).toEqual([['own'], 3])
    expect(Buffer.from(sessions[0].frames[0].base64, 'base64').includes(marker)).toBe(true)
    expect((await fetch(url.replace(userId, (await neighbour.gql('{ viewer { id } }')).id))).status).toBe(403)

    const usage = `{ usage(from: "2020-01-01T00:00:00Z", to: "2999-01-01T00:00:00Z", groupBy: USER) { label } }`
    expect(await onUser(owner, 'eraseEndUser', endUserId, 'sessions')).toEqual({ sessions: 3 })
    expect(await tablesHolding(db, marker)).toEqual([])
    expect([await endCode(stream), await viewerCode(user), await viewerCode(signedIn)]).toEqual(
      Array(3).fill('UNAUTHENTICATED'),
    )
    expect([
      (await fetch(url)).status,
      (await callBack((await backend.payload()).callbackUrl, { output: marker }))[0],
    ]).toEqual([404, 404])
    expect(await owner.gql(usage)).toContainEqual({ label: 'Erased users' })
    const log = await owner.gql('{ auditLog(first: 200) { nodes { action actor { id } } } }')
    expect(log.nodes).toContainEqual({ action: 'tool:echo', actor: null })
    expect((await neighbour.read('task', kept.id, 'status')).status).toBe('COMPLETED')

    // What was under way may write Runwire's own id for them once more, until upkeep's last sweep.
    await db.script(`update erasures set erased_at = erased_at - interval '3 minutes'`)
    await expect.poll(() => stirUpkeep(runwire).then(() => tablesHolding(db, userId)), { interval: 250 }).toEqual([])
    const returned = await provider.signIn({ sub: endUserId })
    expect(await returned.gql('{ sessions { totalCount } }')).toEqual({ totalCount: 0 })
    await onUser(owner, 'eraseEndUser', endUserId, 'sessions')
  })

  test('is erased from a notice that is still in the queue, which is then sent with ids alone', async () => {
    const db = await serversDatabase(runwire)
    const tenant = await createTenant(runwire)
    const receiver = await (await startReceiver()).register(tenant.owner)
    onTestFinished(() => receiver.close())
    await db.script(`
      create function hold() returns trigger language plpgsql as $$ begin new.start_after = now() + interval '1 hour'; return new; end $$;
      create trigger hold before insert on pgboss.job for each row when (new.name = 'notice') execute function hold()`)
    await (await tenant.endUser()).turn({ agentId: tenant.agentId, metadata: { note: marker } })
    expect((await tablesHolding(db, marker)).join()).toContain('pgboss.')
    await onUser(tenant.owner, 'eraseEndUser', 'customer', 'sessions')
    expect(await tablesHolding(db, marker)).toEqual([])
    await db.script(`drop trigger hold on pgboss.job; update pgboss.job set start_after = now() where name = 'notice'`)
    expect((await receiver.payload()).data).toMatchObject({ status: 'COMPLETED', metadata: null })
  })

  test('whose erasure a crash cut short is finished by upkeep', async () => {
    const db = await serversDatabase(runwire)
    const tenant = await createTenant(runwire)
    await (await tenant.endUser()).turn({ agentId: tenant.agentId, text: marker })
    await db.script(`
      create function crash() returns trigger language plpgsql as 'begin raise exception $$Crashed$$; end';
      create trigger crash before delete on sessions execute function crash()`)
    expect(await codeOf(onUser(tenant.owner, 'eraseEndUser', 'customer', 'sessions'))).toBe('INTERNAL')
    await db.script('drop trigger crash on sessions')
    await expect.poll(() => stirUpkeep(runwire).then(() => tablesHolding(db, marker)), { interval: 250 }).toEqual([])
    runwire.logs.length = 0
  })

  test('who never came can be erased, which refuses the JWTs that they hold', async () => {
    const tenant = await createTenant(runwire)
    const provider = await keyServer.register(tenant.owner, { agentIds: [tenant.agentId] })
    const users = [await provider.signIn(), await provider.signIn({ iat: undefined })]
    expect(await codeOf(onUser(tenant.owner, 'exportEndUser', 'customer', 'url'))).toBe('NOT_FOUND')
    expect(await onUser(tenant.owner, 'eraseEndUser', 'customer', 'sessions')).toEqual({ sessions: 0 })
    expect(await Promise.all(users.map(viewerCode))).toEqual(['UNAUTHENTICATED', 'UNAUTHENTICATED'])
  })
})
