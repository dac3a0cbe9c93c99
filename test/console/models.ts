import { expect } from 'vitest'
import { button, openConsole, row, test } from './support/browser.ts'
import { inNewWorkspace, runwire } from './support/server.ts'

test("the picker tells each model's window and price, fallbacks are saved, and a held task says why", async () => {
  const owner = await inNewWorkspace('Models')
  const down = runwire.standIn.script()
  down.fallback = (reply) => reply.refuse(429, 'Later', { 'retry-after': '50' })
  const agentId = await owner.createAgent({ name: 'Sturdy', model: down.id })
  const page = await openConsole(owner, '#/tasks')
  const task = await owner.createTask({ agentId })
  await row(page, 'Sturdy').getByText('Waits for its model').waitFor()
  await owner.cancel(task.id)

  await page.goto(`${owner.url}/#/agents/${agentId}`)
  const demo = "offline/demo (200K tokens, priced, the server's default)"
  await page.getByLabel('Add a fallback').selectOption(demo)
  const choices = await page.getByLabel('Model', { exact: true }).locator('option').allTextContents()
  expect(choices).toContain(demo)
  await page.getByLabel('Fallback models').fill('offline/demo nowhere/x')
  await button(page, 'Save changes').click()
  await page.getByText('must be anthropic/MODEL').waitFor()
  expect(await page.locator(':focus[aria-invalid=true]').inputValue()).toBe('offline/demo nowhere/x')
  await page.getByLabel('Fallback models').fill('offline/demo')
  await button(page, 'Save changes').click()
  await page.getByRole('table', { name: 'Agents' }).waitFor()
  expect(await owner.read('agent', agentId, 'fallbackModels')).toEqual({ fallbackModels: ['offline/demo'] })
})
