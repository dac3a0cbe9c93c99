import { describe, expect } from 'vitest'
import { byHand, calling } from '../support/replies.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { button, gone, openConsole, row, test, visit } from './support/browser.ts'
import { expectFitForPhone, lostAnswer, phone, submitTwice } from './support/operations.ts'
import { api, inNewWorkspace, runwire } from './support/server.ts'

const statusesOf = async (agentId) =>
  (await api.read('agent', agentId, 'tasks { nodes { status } }')).tasks.nodes.map(({ status }) => status)

describe('the tasks screen', () => {
  test('a task is made once though the answer is lost, cancelled by a double click, retried, filtered and read', async () => {
    const { agentId, model } = await runwire.agent([stalling(), 'Forty-two.'])
    const page = await openConsole(api, '#/tasks', lostAnswer)
    await button(page, 'New task').click()
    await page.getByLabel('Prompt').fill('Count the stars')
    await page.getByLabel('Agent', { exact: true }).selectOption(agentId)
    await submitTwice(page, 'CreateTask', 'Create task')
    await gone(page.getByRole('dialog'))
    const stars = row(page, 'Count the stars')
    await stars.getByText('Running').waitFor()
    await expect.poll(() => model.requests.length).toBe(1)
    await button(stars, 'Cancel task').click()
    await button(stars, 'Retry task').waitFor()
    await page.mouse.down({ clickCount: 2 })
    await page.mouse.up({ clickCount: 2 })

    await stars.getByRole('link', { name: 'Count the stars' }).click()
    const dialog = page.getByRole('dialog')
    await button(dialog, 'Retry task').waitFor()
    expect(await statusesOf(agentId)).toEqual(['CANCELLED'])
    await button(dialog, 'Retry task').click()
    await dialog.getByText('Forty-two.').waitFor()
    const [{ id, session }] = (await api.read('agent', agentId, 'tasks { nodes { id session { id } } }')).tasks.nodes
    expect(await dialog.textContent()).toMatch(new RegExp(`${id}.*Agent's version1`))
    expect(await dialog.getByRole('link', { name: 'Open session' }).getAttribute('href')).toBe(`#/chat/${session.id}`)

    await page.keyboard.press('Escape')
    await page.getByLabel('Filter by agent').selectOption(agentId)
    await page.getByLabel('Filter by status').selectOption('Completed')
    await stars.getByText('Forty-two.').waitFor()
    expect(await stars.count()).toBe(1)
    await stars.getByRole('link', { name: 'Count the stars' }).click()
    await button(dialog, 'Close').click()
    expect(new URL(page.url()).hash).toBe(`#/tasks?agent=${agentId}&status=COMPLETED`)
  })

  test('a click does not cancel a task that has slid under the pointer', async () => {
    const agentId = await api.createAgent()
    await api.updateAgent(agentId, { paused: true })
    await api.createTask({ agentId, prompt: 'Aimed at' })
    const page = await openConsole(api, `#/tasks?agent=${agentId}`)
    await button(row(page, 'Aimed at'), 'Cancel task').hover()
    await api.createTask({ agentId, prompt: 'Newcomer' })
    await row(page, 'Newcomer').waitFor()
    await page.mouse.down()
    await page.mouse.up()
    await button(row(page, 'Aimed at'), 'Cancel task').click()
    await row(page, 'Aimed at').getByText('Cancelled').waitFor()
    expect(await statusesOf(agentId)).toEqual(['QUEUED', 'CANCELLED'])
  })

  test('a phone shows in full why a task is held or has failed, and a delegated task has no Retry', async () => {
    const owner = await inNewWorkspace('Holds')
    const reason = 'The provider will not take this request, for a reason that is far longer than a line of a phone.'
    const failing = runwire.standIn.script((reply) => reply.refuse(400, reason))
    await owner.createAgent({ name: 'Clerk', model: failing.id })
    const boss = runwire.standIn.script(calling(['delegate', { agent: 'Clerk', prompt: 'File it' }]))
    const agentId = await owner.createAgent({ model: boss.id, tools: ['delegate'], writePolicy: 'ALLOW' })
    await owner.settled((await owner.createTask({ agentId })).id)
    await owner.updateAgent(agentId, { paused: true })
    await owner.createTask({ agentId, prompt: 'Later' })
    const page = await openConsole(owner, '#/tasks', { profile: phone })
    await row(page, 'Later').getByText('its agent is paused').waitFor()
    await owner.mutate(
      'updateWorkspace',
      { monthlyBudgetUsd: 0 },
      '__typename',
      (await owner.gql('{ workspace { id } }')).id,
    )
    await owner.updateAgent(agentId, { paused: false })
    await row(page, 'Later').getByText("this month's budget is spent").waitFor()
    await row(page, 'File it').getByText(reason).waitFor()
    await expectFitForPhone(page)
    await page.getByRole('link', { name: 'File it' }).click()
    await page.getByRole('dialog').getByRole('link', { name: 'Another task' }).waitFor()
    expect(await button(page.getByRole('dialog'), 'Retry task').count()).toBe(0)
  })

  test('among 200 tasks a page costs one request, a change reads its own page and the first, and one is found', async () => {
    const owner = await inNewWorkspace('Crowd')
    const reply = byHand()
    const [agentId, busyId] = [
      await owner.createAgent(),
      await owner.createAgent({ model: runwire.standIn.script(reply).id }),
    ]
    await owner.updateAgent(agentId, { paused: true })
    const oldest = await owner.createTask({ agentId, prompt: 'Polish the astrolabe', issueKey: 'NAV-7' })
    const create = (index) => `t${index}: createTask(input: { agentId: $agentId, prompt: "Chore" }) { __typename }`
    const batch = (size) =>
      owner.gql(`mutation ($agentId: ID!) { ${Array.from({ length: size }, (_, index) => create(index))} }`, {
        agentId,
      })
    await Promise.all([49, 50, 50, 50].map(batch))

    // Without the ticks of the clock, only paging and changes make requests.
    const page = await openConsole(owner, '#/nowhere', { profile: {} })
    await page.addInitScript(() => Object.assign(globalThis, { setInterval: () => 0 }))
    await page.reload()
    await visit(page, owner, '#/tasks')
    const pagesRead = []
    page.on('request', (request) => {
      const { query, variables } = request.postDataJSON() ?? {}
      if (query?.startsWith('query Tasks(')) pagesRead.push(variables.after)
    })
    const laterPagesRead = () => pagesRead.splice(0).filter(Boolean).length
    const rows = page.locator('tbody tr')
    // A change that is shown proves that the feed has begun, and that its first reading of everything is over.
    await rows.first().waitFor()
    await owner.updateAgent(agentId, { name: 'Sweeper' })
    await rows.first().getByText('Sweeper').waitFor()
    pagesRead.length = 0
    for (let shown = 50; shown < 200; shown += 50) {
      await page.locator('.load-more').click()
      await rows.nth(shown + 49).waitFor()
    }
    expect(pagesRead.filter(Boolean).length).toBe(3)
    expect(pagesRead.splice(0).length).toBeLessThanOrEqual(4)

    await owner.createTask({ agentId: busyId, prompt: 'Fresh' })
    const writer = await reply.begun
    await rows.first().getByText('Running').waitFor()
    writer.text('Swept.')
    writer.end()
    await rows.first().getByText('Swept.').waitFor()
    // It was queued, dispatched, started and completed.
    expect(pagesRead.length).toBeLessThanOrEqual(5)
    expect(laterPagesRead()).toBe(0)
    await owner.cancel(oldest.id)
    await rows.last().getByText('Cancelled').waitFor()
    expect(laterPagesRead()).toBe(1)
    expect(await rows.count()).toBe(201)

    for (const text of ['astrolabe', 'NAV-7', oldest.id]) {
      await page.getByLabel('Search tasks').fill(text)
      await page.waitForURL(({ hash }) => hash === `#/tasks?search=${text}`)
      await expect.poll(() => rows.allTextContents()).toEqual([expect.stringContaining('Polish the astrolabe')])
    }
  })
})
