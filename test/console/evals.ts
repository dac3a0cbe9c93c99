import { expect } from 'vitest'
import { calling } from '../support/replies.ts'
import { violationsIn } from './support/axe.ts'
import { button, gone, openConsole, row, test } from './support/browser.ts'
import { box, expectLines, openSession, say } from './support/chat.ts'
import { api, inNewWorkspace, runwire } from './support/server.ts'

test('a thumbs-down becomes a case, and a draft that passes it is tried, published and gone back from', async () => {
  const owner = await inNewWorkspace('Evals')
  const model = runwire.standIn.script()
  model.fallback = (reply, { system = [] }) =>
    reply.text(JSON.stringify(system).includes('30 days') ? 'You have 30 days.' : 'No returns.')
  const agentId = await owner.createAgent({ name: 'Support', model: model.id })
  const { session } = await owner.turn({ agentId, text: 'Can I return it?' })
  const page = await openConsole(owner, `#/chat/${session.id}`, { profile: {} })
  const field = (label) => page.getByLabel(label, { exact: true })
  const violations = []
  await button(page, 'Bad answer').click()
  await field('Comment').fill('We do take returns')
  await button(page, 'Send comment').click()
  await gone(page.getByRole('dialog'))

  await page.getByRole('link', { name: 'Feedback' }).click()
  await button(page, 'Make an eval case').click()
  expect(await field('True of a good answer').inputValue()).toContain('We do take returns')
  violations.push(...(await violationsIn(page)))
  await field('True of a good answer').fill('')
  await field('The answer contains').fill('30 days')
  await button(page, 'Create case').click()
  const card = page.getByRole('article', { name: 'Case Can I return it?' })
  await card.waitFor()

  await button(page, 'Settings').click()
  await field('Instructions').fill('Returns are taken for 30 days.')
  await button(page, 'Save as draft').click()
  await page.getByRole('region', { name: 'Changes' }).locator('ins').getByText('Returns are taken').waitFor()
  await page.getByRole('link', { name: 'Chat with it' }).click()
  await page.getByText('Version 2 (draft) answers your messages here.').waitFor()
  await say(page, 'And mine?')
  await expectLines(page, ['And mine?', 'You have 30 days.'])
  expect((await owner.turn({ agentId })).result).toBe('No returns.')

  await page.goto(`${owner.url}/#/agents/${agentId}?tab=evals`)
  await button(page, 'Run both versions').click()
  await card.getByText('Better').waitFor()
  expect(await card.locator('pre').allTextContents()).toEqual(['No returns.', 'You have 30 days.'])
  violations.push(...(await violationsIn(page)))
  await button(page, 'Publish version 2').click()
  await button(page, 'Publish').click()
  await button(page, 'Run the cases').waitFor()
  await button(page, 'History').click()
  await row(page, 'Version 1').getByText('0 up, 1 down').waitFor()
  await page.getByRole('link', { name: 'Version 1' }).click()
  await button(page, 'Go back to version 1').click()
  await button(page, 'Publish').click()
  await row(page, 'Version 1 (in use)').waitFor()
  expect(violations).toEqual([])
})

test('a message reaches the task that waits, a fork goes another way, and the inspector shows the request', async () => {
  const { page, model, sessionId } = await openSession([calling(['write', { file: 'a' }]), 'Then b.', 'Forked.'], {
    tools: ['write'],
  })
  await button(page, 'Approve').waitFor()
  await box(page).fill('No wait, b')
  await button(page, 'Send now').click()
  await expectLines(page, ['Hello', 'No wait, b', 'Then b.'])

  await button(page, 'Context').click()
  await button(page, 'Show the exact request').first().click()
  expect(JSON.parse(await page.getByRole('dialog').locator('pre').textContent())).toEqual(model.requests[1])
  await page.keyboard.press('Escape')
  await button(page, 'Close the inspector').click()

  await button(page, 'Fork from here').first().click()
  await expectLines(page, ['Hello'])
  await say(page, 'Otherwise')
  await expectLines(page, ['Hello', 'Otherwise', 'Forked.'])
  expect((await api.messages(sessionId)).at(-1).text).toBe('Then b.')
})
