import { expect } from 'vitest'
import { calling } from '../support/replies.ts'
import { button, gone, openConsole, row, test, visit } from './support/browser.ts'
import { lostAnswer, submitTwice } from './support/operations.ts'
import { api, runwire } from './support/server.ts'

const expectButtons = (within, names) =>
  expect
    .poll(() => within.getByRole('button').evaluateAll((all) => all.map((one) => one.ariaLabel ?? one.textContent)))
    .toEqual(names)

const agentViews = ['Settings', 'History', 'Connect', "Copy the agent's id"]

/** The path of a shared session in which the operator's task waits for an approval. */
async function waitingSession(name) {
  const settings = { name, instructions: 'Be kind.', tools: ['write'] }
  const { agentId } = await runwire.agent([calling(['write', { file: 'a.txt' }])], settings)
  const sessionId = await api.createSession({ agentId, visibility: 'WORKSPACE' })
  await api.turn({ sessionId })
  return { agentId, chat: `#/chat/${sessionId}` }
}

test('a member is added, is offered only what they may do, and is promoted, loses their token and is removed', async () => {
  const { agentId, chat } = await waitingSession('Guide')
  const page = await openConsole(api, '#/members')
  await button(page, 'Add member').click()
  await page.getByLabel('Email').fill('ada@example.com')
  await button(page, 'Add').click()
  await row(page, 'ada@example.com').waitFor()
  await button(page, 'New token').click()
  await page.getByLabel('Name', { exact: true }).fill('Laptop')
  await page.getByLabel('Acts as').selectOption('ada (ada@example.com)')
  await button(page, 'Create token').click()
  const ada = api.as(await page.getByLabel('Secret').inputValue())
  await button(page, 'Done').click()

  const main = page.getByRole('main')
  await visit(page, ada, chat)
  await page.getByText('Needs approval').waitFor()
  await expectButtons(main, ['Context', 'Copy message', 'Fork from here', 'Copy arguments', 'Attach files', 'Send'])
  await visit(page, ada, `#/agents/${agentId}`)
  await page.getByText('Be kind.').waitFor()
  await expectButtons(main, ['Chat with Guide', ...agentViews])
  await button(page, 'History').click()
  await page.getByRole('link', { name: 'Version 1' }).waitFor()
  expect(await page.getByRole('link', { name: 'Usage' }).count()).toBe(0)
  await button(page, 'Chat with Guide').click()
  await page.getByRole('heading', { name: 'Chat with Guide' }).waitFor()
  await page.getByRole('link', { name: 'Members' }).click()
  await expectButtons(main, ['New token', 'Revoke Laptop'])
  const { members } = await api.gql('{ workspace { members { nodes { id } } } }')
  const promote = 'mutation ($id: ID!) { updateMember(id: $id, role: ADMIN) { member { id } } }'
  await api.gql(promote, members.nodes.at(-1))
  await page.getByRole('link', { name: 'Usage' }).waitFor()

  await visit(page, api, '#/members')
  await row(page, 'Operator (you)').waitFor()
  await page.getByLabel('Role of ada').selectOption('Owner')
  await expect.poll(() => page.getByLabel('Role of ada').inputValue()).toBe('OWNER')
  expect(await row(page, 'Operator (you)').locator('select, button').count()).toBe(0)
  await page.getByLabel('Role of ada').selectOption('Member')
  await page.getByRole('heading', { name: 'Lower the role of ada to member?' }).waitFor()
  expect(await ada.gql('{ workspace { viewerRole } }')).toEqual({ viewerRole: 'OWNER' })
  await button(page, 'Lower role').click()
  await expect.poll(() => ada.gql('{ workspace { viewerRole } }')).toEqual({ viewerRole: 'MEMBER' })
  await button(page, 'Revoke Laptop').click()
  await button(page, 'Revoke token').click()
  await gone(row(page, 'Laptop'))
  expect(await row(page, 'Admin token').getByRole('button').count()).toBe(0)
  await expect(ada.gql('{ viewer { id } }')).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })
  await button(page, 'Remove ada').click()
  await button(page, 'Remove member').click()
  await gone(row(page, 'ada@example.com'))
})

test('a token is made once though the answer is lost, and the list follows those made elsewhere and their expiry', async () => {
  const page = await openConsole(api, '#/members', lostAnswer)
  await button(page, 'New token').click()
  await page.getByLabel('Name', { exact: true }).fill('Pipeline')
  await submitTwice(page, 'CreateToken', 'Create token')
  await page.getByText('Your earlier try went through').waitFor()
  await button(page, 'Cancel').click()

  const { workspace } = await api.mutate('createWorkspace', { name: 'Annex' }, 'workspace { id }')
  await api.mutate('createToken', { name: 'Outpost', workspaceId: workspace.id }, 'secret')
  await api.mutate('createToken', { name: 'Mayfly', expiresAt: new Date(Date.now() + 2000) }, 'secret')
  await row(page, 'Outpost').getByText('only in another workspace: Annex').waitFor()
  await row(page, 'Mayfly').getByText('Expired').waitFor()
  expect(await row(page, 'Pipeline').count()).toBe(1)
})

test("an owner's read-only token is offered no change", async () => {
  const { agentId, chat } = await waitingSession('Scribe')
  await api.mutate('createTrigger', { agentId, kind: 'WEBHOOK', name: 'Pager', prompt: 'Look.' }, 'url')
  const { secret } = await api.mutate('createToken', { name: 'Auditor', readOnly: true }, 'secret')
  const reader = api.as(secret)
  const page = await openConsole(reader)
  for (const [path, text, buttons = []] of [
    ['#/chat', 'Choose a session'],
    [chat, 'Needs approval', ['Context', 'Copy message', 'Copy arguments']],
    ['#/agents', 'Scribe'],
    [`#/agents/${agentId}`, 'Be kind.', agentViews.toSpliced(2, 0, 'Evals')],
    ['#/tasks', 'Hello'],
    ['#/knowledge', 'Documents that'],
    ['#/skills', 'Know-how'],
    ['#/triggers', 'Pager'],
    ['#/usage', 'Monthly budget', ['Cost', 'Tokens', 'Agent', 'Model', 'User', 'Day']],
    ['#/members', 'Auditor'],
  ]) {
    await visit(page, reader, path)
    await page.getByRole('main').getByText(text).first().waitFor()
    await expectButtons(page.getByRole('main'), buttons)
  }
})
