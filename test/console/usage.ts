import { expect } from 'vitest'
import { button, openConsole, row, test } from './support/browser.ts'
import { expectFitForPhone, phone } from './support/operations.ts'
import { inNewWorkspace, runwire } from './support/server.ts'

function billed(reply) {
  reply.usage = {
    input_tokens: 100_001,
    output_tokens: 132_000,
    cache_read_input_tokens: 30_000,
    cache_creation_input_tokens: 4000,
  }
  reply.text('ok')
}

test('the usage screen gives the known cost of a day with priced and unpriced calls, exactly, and follows it', async () => {
  const owner = await inNewWorkspace('Ledger')
  // For a million tokens: input $1, output $5, cache reads $0.10, cache writes $1.25.
  const [priced, unpriced] = [runwire.standIn.named('claude-haiku-4-5', billed), runwire.standIn.script(billed)]
  await owner.turn({ agentId: await owner.createAgent({ model: priced.id }) })
  const page = await openConsole(owner, '#/nowhere', { profile: phone })
  await page.clock.install()
  await page.reload()
  await page.goto(`${owner.url}/#/usage`)
  await page.getByText('$0.77 spent this month').waitFor()
  await owner.turn({ agentId: await owner.createAgent({ model: unpriced.id }) })
  await page.clock.fastForward(10_000)
  await page.getByText('The cost leaves out 1 call with no known price').waitFor()
  expect(await page.getByRole('definition').allTextContents()).toEqual([
    '$0.768001',
    '200,002',
    '264,000',
    '60,000',
    '8,000',
  ])
  await page.getByRole('img', { name: /^Cost by day\. \w+ \d+: \$0\.77/ }).waitFor()

  await button(page, 'Model').click()
  await row(page, unpriced.id).getByText('1 call with no known price').waitFor()
  expect(await row(page, priced.id).textContent()).toBe(`${priced.id}$0.768001100,001132,00030,0004,000`)
  expect(page.url()).toContain('by=MODEL')
  await expectFitForPhone(page)

  await button(page, 'Set budget').click()
  await page.getByLabel('Amount in USD').fill('0.5')
  await button(page, 'Save').click()
  await page.getByText('$0.77 of $0.50 spent this month. Model calls are stopped.').waitFor()
  await page.getByText('That leaves out 1 call').waitFor()

  await owner.mutate(
    'updateWorkspace',
    { monthlyBudgetUsd: 20 },
    '__typename',
    (await owner.gql('{ workspaces { id } }'))[0].id,
  )
  await owner.turn({ agentId: await owner.createAgent({ model: runwire.standIn.script(billed).id }) })
  await page.clock.fastForward(10_000)
  await page.getByText('That includes an assumed $7.68 for 2 calls').waitFor()
})
