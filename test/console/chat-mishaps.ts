import { describe, expect } from 'vitest'
import { byHand, calling } from '../support/replies.ts'
import { gate, stalling } from '../support/stand-in/stand-in.ts'
import { button, gone, openConsole, test, visit } from './support/browser.ts'
import { box, expectLines, openSession, say } from './support/chat.ts'
import { api, runwire } from './support/server.ts'

const expectTyped = (page, text) => expect.poll(() => box(page).inputValue()).toBe(text)

/** Hands the page's requests for one operation to `handle`, until the function that it gives is called. */
async function intercept(page, operation, handle) {
  const isIt = (route) => route.request().postData()?.includes(`mutation ${operation}`)
  await page.route('**/graphql', (route) => (isIt(route) ? handle(route) : route.continue()))
  return () => page.unroute('**/graphql')
}

describe('mishaps in a chat', () => {
  test('a double click on Stop only stops, what was queued stays, and each failed turn keeps its error', async () => {
    const failing = byHand()
    const { page, model } = await openSession([failing, stalling('Half'), 'Whole'])
    await say(page, 'Two')
    await say(page, 'Three')
    await expectLines(page, ['Hello', 'Two', 'Three'])
    ;(await failing.begun).refuse(400, 'Bad request')
    await expectLines(page, ['Hello', 'Two', 'Half', 'Three'])
    await page.getByRole('alert').getByText('Bad request').waitFor()

    await box(page).fill('Unsent')
    await button(page, 'Stop').click()
    for (const name of ['Retry', 'Send']) {
      await button(page, name).hover()
      await page.mouse.down({ clickCount: 2 })
      await page.mouse.up({ clickCount: 2 })
    }
    await page.reload()
    await expectTyped(page, 'Unsent')
    await expectLines(page, ['Hello', 'Two', 'Half', 'Three'])
    expect(model.requests.length).toBe(2)

    await button(page, 'Retry').click()
    await expectLines(page, ['Hello', 'Two', 'Whole', 'Three'])
    expect(await page.locator('.notice').allTextContents()).toEqual([expect.stringContaining('Bad request')])
    await button(page, 'Put back in the box').click()
    await expectTyped(page, 'Unsent\nThree')
  })

  test("typed text outlasts a new chat's start and its lost reply, leaving, and a send that fails", async () => {
    const { agentId } = await runwire.agent()
    const page = await openConsole(api, '#/chat', { expected: /net::ERR_FAILED/, profile: {} })
    await page.getByLabel('Agent', { exact: true }).selectOption(agentId)
    let tries = 0
    let release = await intercept(page, 'CreateSession', (route) =>
      tries++ === 0 ? route.fetch().then(() => route.abort()) : route.continue(),
    )
    await say(page, 'One')
    let typed = ''
    for (let after = 0; after < 5; typed += 'x', after += Number(page.url().includes('ses_')))
      await page.keyboard.type('x')
    await expectLines(page, ['One', 'ok'])
    await expectTyped(page, typed)
    expect((await api.gql(`{ sessions(agentId: "${agentId}") { nodes { id } } }`)).nodes).toHaveLength(1)
    await release()

    await button(page, 'Edit message').click()
    await page.keyboard.type(' more')
    await page.keyboard.press('Escape')
    const away = gate()
    const refusal = { errors: [{ message: 'Not now.', extensions: { code: 'FORBIDDEN' } }] }
    release = await intercept(page, 'SendMessage', (route) => away.opened.then(() => route.fulfill({ json: refusal })))
    await say(page, 'Two')
    await page.getByText('Sending: Two').waitFor()
    await box(page).fill('Three')
    await page.getByRole('link', { name: 'New chat' }).click()
    await page.getByRole('heading', { name: 'New chat' }).waitFor()
    await expectTyped(page, '')
    away.open()
    await page.getByText('Not now. Your message is back in its box.').waitFor()
    await page.goBack()
    await expectTyped(page, 'Two\nThree')
    await release()

    // The message is stored, and the page is reloaded before it hears so.
    release = await intercept(page, 'SendMessage', (route) => route.fetch())
    await button(page, 'Send').click()
    await expectLines(page, ['One', 'ok', 'Two\nThree', 'ok'])
    await page.reload()
    await release()
    await expectTyped(page, 'Two\nThree')
    await button(page, 'Send').click()
    await say(page, 'Four')
    await expectLines(page, ['One', 'ok', 'Two\nThree', 'ok', 'Four', 'ok'])
    await button(page, 'Edit message').first().click()
    expect(await page.getByLabel('New text').inputValue()).toBe('One more')
  })

  test("a delegated task's approval is given in its parent's chat, and results and an empty reply can be read", async () => {
    const child = await runwire.agent(
      [calling(['write', { file: 'c.txt' }]), '{"files":[{"id":12345678901234567890}]}'],
      {
        tools: ['write'],
      },
    )
    const delegating = calling(['delegate', { agent: child.agentId, prompt: 'Write it' }])
    const { page } = await openSession([delegating, () => {}], { tools: ['delegate'], writePolicy: 'ALLOW' })
    await page.getByText('A delegated task asks').waitFor()
    await page.reload()
    await button(page.getByLabel('Call of write'), 'Approve').click()
    await page.getByText("The model's reply was empty.").waitFor()
    await gone(page.getByLabel('Call of write'))
    expect(await page.locator('.outline li dl > div > *').allTextContents()).toEqual(['id', '12345678901234567890'])
  })

  test("a link leads to its session's workspace, where a held turn and the budget's error say why", async () => {
    const { workspace } = await api.mutate('createWorkspace', { name: 'Thrifty' }, 'workspace { id }')
    const { agentId } = await runwire.agent([], { workspaceId: workspace.id })
    await api.updateAgent(agentId, { paused: true })
    await api.mutate('updateWorkspace', { monthlyBudgetUsd: 0 }, '__typename', workspace.id)
    const { id, session } = await api.createTask({ agentId })
    const phone = { viewport: { width: 390, height: 800 }, hasTouch: true }
    const page = await openConsole(api, '#/chat', { profile: phone })
    await visit(page, api, `#/chat/${session.id}`)
    await page.getByText('Queued: the agent is paused').waitFor()
    await expect.poll(() => page.locator('select[aria-label=Workspace]').inputValue()).toBe(workspace.id)
    await api.mutate('updateSession', { title: 'Retitled' }, '__typename', session.id)
    await page.getByRole('heading', { name: 'Retitled' }).waitFor()
    await api.updateAgent(agentId, { paused: false })
    await page.getByText("Queued: the workspace's monthly budget is spent").waitFor()
    await api.cancel(id)
    await say(page, 'Hello')
    await page.getByRole('alert').getByText("The workspace's monthly budget is spent.").waitFor()

    const [rename, remove] = await Promise.all(
      ['Rename', 'Delete'].map((verb) => button(page, `${verb} this session`).boundingBox()),
    )
    expect(Math.min(remove.width, remove.height, remove.x - rename.x - rename.width)).toBeGreaterThanOrEqual(44)
  })
})
