import { readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, onTestFinished } from 'vitest'
import { startProtectedServer } from '../mcp/support/protected-server.ts'
import { startKeyServer } from '../support/key-server.ts'
import { calling } from '../support/replies.ts'
import { button, gone, openConsole, row, test } from './support/browser.ts'
import { takeSecret } from './support/operations.ts'
import { api, inNewWorkspace, mcpConfig, runwire } from './support/server.ts'

describe("the screens for a team's own backend", () => {
  test('an HTTP tool is made, left to staff, refused from the inbox, edited and deleted', async () => {
    const owner = await inNewWorkspace('Backend')
    const model = runwire.standIn.script(calling(['refund', { orderId: '7' }]))
    const agentId = await owner.createAgent({ name: 'Clerk', model: model.id, tools: ['refund'], writePolicy: 'ALLOW' })
    const page = await openConsole(owner, '#/tools?dialog=new')
    await page.getByLabel('Name').fill('refund')
    await page.getByLabel('Description').fill('Refunds an order.')
    await page.getByLabel('URL').fill('https://shop.invalid/refund')
    await button(page, 'Create tool').click()
    expect(await takeSecret(page)).toMatch(/^whsec_/)

    await page.goto(`${owner.url}/#/agents/${agentId}`)
    await page.getByLabel('Exceptions').fill('look sometimes')
    await button(page, 'Save changes').click()
    await page.getByText('Line 1 must be a tool').waitFor()
    await page.getByLabel('Exceptions').fill('look deny')
    await page.getByLabel('Add one for').selectOption('refund')
    await page.getByLabel('A call of it').selectOption('Asks staff')
    await button(page, 'Save changes').click()
    await page.getByRole('table', { name: 'Agents' }).waitFor()
    expect((await owner.read('agent', agentId, 'toolPolicies { tools policy approver }')).toolPolicies).toEqual([
      { tools: 'refund', policy: 'ASK', approver: 'STAFF' },
      { tools: 'look', policy: 'DENY', approver: 'REQUESTER' },
    ])

    const { session } = await owner.turn({ agentId })
    await page.getByRole('link', { name: 'Approvals 1' }).click()
    await page.getByLabel('Reason for refusing').fill('Too late')
    await page.keyboard.press('Enter')
    await page.getByRole('heading', { name: 'Nothing waits for you' }).waitFor()
    expect(await owner.results(session.id)).toEqual(['Not run: staff refused. Reason: Too late'])

    await page.goto(`${owner.url}/#/tools`)
    await button(page, 'Edit refund').click()
    await page.getByLabel(/^Idempotent/).check()
    await button(page, 'Save changes').click()
    await row(page, 'Idempotent').getByText('Clerk').waitFor()
    await button(page, 'Delete refund').click()
    await page.getByRole('dialog').getByText('Clerk').waitFor()
    await button(page, 'Delete tool').click()
    await gone(row(page, 'refund'))
  })

  test('an identity provider is added, and its user is found, exported and erased', async () => {
    const owner = await inNewWorkspace('Customers')
    const agentId = await owner.createAgent({ name: 'Greeter' })
    const keyServer = await startKeyServer()
    onTestFinished(() => keyServer.close())
    const provider = await keyServer.register(owner, { agentIds: [agentId] })
    await owner.remove('deleteIdentityProvider', provider.id)
    const page = await openConsole(owner, '#/end-users?dialog=new')
    await page.getByLabel('Issuer').fill(provider.issuer)
    await page.getByLabel('Audience').fill(provider.audience)
    await page.getByLabel('Greeter').check()
    await button(page, 'Create provider').click()
    await page.getByText('has no OpenID configuration').waitFor()
    await page.getByLabel('Address of its keys').fill(provider.jwksUrl)
    await button(page, 'Create provider').click()
    await row(page, provider.audience).getByText('Greeter').waitFor()

    for (const sub of ['c-1', 'c-2']) await (await provider.signIn({ sub })).turn({ agentId, text: `I am ${sub}` })
    await page.getByRole('searchbox').fill('C-2')
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Export the data of c-2').click(),
    ])
    expect(readFileSync(await download.path(), 'utf8')).toContain('I am c-2')
    await button(page, 'Erase c-2').click()
    await button(page, 'Erase end user').click()
    await page.getByText('Nobody matches').waitFor()
    expect(await owner.gql('{ endUsers { nodes { endUserId } } }')).toEqual({ nodes: [{ endUserId: 'c-1' }] })
  })

  test('a chat says which MCP server it went without, which is then connected and disconnected', async () => {
    const remote = await startProtectedServer()
    const configure = (mcpServers) => {
      writeFileSync(mcpConfig, JSON.stringify({ mcpServers }))
      return api.gql('mutation { reloadMcp { servers } }')
    }
    onTestFinished(() => configure({}).finally(remote.close))
    await configure({ crm: { url: remote.url, oauth: 'user', workspaces: '*' } })
    remote.openId.account = 'account'
    const owner = await inNewWorkspace('Consent')
    const { session } = await owner.turn({ agentId: await owner.createAgent({ tools: ['mcp__*'] }) })
    const page = await openConsole(owner, `#/chat/${session.id}`, { expected: /^A request to/ })
    await page.getByRole('link', { name: 'See the connections' }).click()
    await button(page, 'Connect crm').click()
    await row(page, 'crm').getByText('Connected', { exact: true }).waitFor()
    expect(page.url()).toBe(`${owner.url}/#/tools`)
    await button(page, 'Disconnect crm').click()
    await button(page, 'Disconnect server').click()
    await row(page, 'crm').getByText('Not connected').waitFor()
  })
})
