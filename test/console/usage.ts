import { expect } from 'vitest'
import { button, openConsole, row, test } from './support/browser.ts'
import { api, runwire } from './support/server.ts'

test('usage is charted and broken down, and the budget is set', async () => {
  const { agentId, model } = await runwire.agent()
  await api.turn({ agentId })
  const { usage } = (await api.read('agent', agentId, 'tasks { nodes { usage { outputTokens } } }')).tasks.nodes[0]
  const page = await openConsole(api, '#/usage')
  await button(page, 'Tokens').click()
  await page.getByRole('img', { name: /^Tokens by day\. \w+ \d+: [1-9]/ }).waitFor()
  await button(page, 'Model').click()
  expect(await row(page, model.id).getByRole('cell').nth(2).textContent()).toBe(String(usage.outputTokens))
  await button(page, 'Set budget').click()
  await page.getByLabel('Amount in USD').fill('250')
  await button(page, 'Save').click()
  await page.getByText('of $250.00 spent').waitFor()
})
