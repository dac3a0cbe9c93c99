import { expect } from 'vitest'
import { button, openConsole, row, test } from './support/browser.ts'
import { inNewWorkspace } from './support/server.ts'

test('the audit screen is paged and live, says what was done, and links only to what is still there', async () => {
  const owner = await inNewWorkspace('Records')
  const agentId = await owner.createAgent({ name: 'Archivist' })
  await Promise.all(
    Array.from({ length: 50 }, (_, index) => owner.updateAgent(agentId, { maxCostUsd: index + 1, note: null })),
  )
  const page = await openConsole(owner, '#/audit')
  await row(page, 'Changed: cost limit').first().getByText('Operator').waitFor()
  expect(await page.getByRole('table').textContent()).not.toContain('note')
  await button(page, 'Show more').click()
  const created = row(page, 'Created an agent')
  expect(await created.getByRole('link', { name: 'Archivist' }).getAttribute('href')).toBe(`#/agents/${agentId}`)

  const input = { agentId, kind: 'WEBHOOK', name: 'Hook', prompt: 'Look.' }
  const { trigger } = await owner.mutate('createTrigger', input, 'trigger { id }')
  await owner.mutate('updateTrigger', { enabled: false }, '__typename', trigger.id)
  await row(page, 'Disabled a trigger').getByRole('link', { name: 'Hook' }).waitFor()

  const skillId = await owner.createSkill({ name: 'filing' })
  await row(page, 'Created a skill').getByRole('link', { name: 'filing' }).waitFor()
  await owner.remove('deleteSkill', skillId)
  await owner.remove('deleteAgent', agentId)
  await row(page, 'Deleted a skill').getByText('filing').waitFor()
  await expect.poll(() => page.getByRole('table').getByRole('link').allTextContents()).toEqual(['Records'])
  expect(await created.textContent()).toContain('Archivist')
})
