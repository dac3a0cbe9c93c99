import { expect } from 'vitest'
import { stalling } from '../support/stand-in/stand-in.ts'
import { button, gone, openConsole, row, test } from './support/browser.ts'
import { api, runwire } from './support/server.ts'

test('a task is created, cancelled, retried, filtered and read', async () => {
  const { agentId, model } = await runwire.agent([stalling(), 'Forty-two.'])
  const page = await openConsole(api, '#/tasks')
  await button(page, 'New task').click()
  await page.getByLabel('Prompt').fill('Count the stars')
  await page.getByLabel('Agent', { exact: true }).selectOption(agentId)
  await button(page, 'Create task').click()
  const stars = row(page, 'Count the stars')
  await stars.getByText('Running').waitFor()
  await expect.poll(() => model.requests.length).toBe(1)
  await button(stars, 'Cancel task').click()
  await button(stars, 'Retry task').click()
  await stars.getByText('Forty-two.').waitFor()
  expect(await stars.count()).toBe(2)

  await page.getByLabel('Filter by agent').selectOption(agentId)
  await page.getByLabel('Filter by status').selectOption('Completed')
  await gone(stars.getByText('Cancelled'))
  await stars.getByRole('link', { name: 'Count the stars' }).click()
  await page.getByRole('dialog').getByText('Forty-two.').waitFor()
  const [{ session }] = (await api.read('agent', agentId, 'tasks { nodes { session { id } } }')).tasks.nodes
  expect(await page.getByRole('dialog').getByRole('link').getAttribute('href')).toBe(`#/chat/${session.id}`)
})
