import { describe, expect } from 'vitest'
import { pdfOf, terms } from '../support/documents.ts'
import { button, gone, openConsole, row, test } from './support/browser.ts'
import { inNewWorkspace, runwire } from './support/server.ts'

const pdf = (name, buffer) => ({ name, mimeType: 'application/pdf', buffer })

async function pick(page, label, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, label).click()])
  await chooser.setFiles(files)
}

describe('files, sources and memory', () => {
  test('a PDF is uploaded for a group, cited and opened at its passage, and the chat is found again', async () => {
    const owner = await inNewWorkspace('Files')
    const citing = (reply, request) =>
      reply.citedText('Thirty days.', {
        type: 'search_result_location',
        source: /"source":"([^"]+)"/.exec(JSON.stringify(request))[1],
        cited_text: 'Refunds take thirty days.',
      })
    const agentId = await owner.createAgent({ model: runwire.standIn.script('Hi', citing).id })
    const page = await openConsole(owner, '#/knowledge', { expected: /status of 400/ })
    await page.getByLabel('Groups for uploads').fill('acme')
    await pick(page, 'Upload files', [pdf('terms.pdf', terms), pdf('scan.pdf', pdfOf([[]]))])
    await page.getByText('has no text layer').waitFor()
    await expect.poll(() => row(page, 'Terms').textContent()).toContain('acme')

    const { session } = await owner.turn({ agentId })
    await page.goto(`${owner.url}/#/chat/${session.id}`)
    await pick(page, 'Attach files', { name: 'order.csv', mimeType: 'text/csv', buffer: Buffer.from('a,b\n1,2') })
    await button(page, 'Remove order.csv').waitFor()
    await page.getByLabel('Message', { exact: true }).fill('How long do refunds take?')
    await page.keyboard.press('Enter')
    await page.getByRole('link', { name: 'order.csv' }).waitFor()
    await button(page, 'Terms, page 2').click()
    await page.reload()
    await page.getByRole('dialog').getByText('We ship on Mondays.').waitFor()
    expect(await page.locator('dialog mark').textContent()).toBe('Refunds take thirty days.')
    await page.keyboard.press('Escape')
    await page.getByLabel('Search chats').fill('refund')
    await page.getByRole('navigation', { name: 'Sessions' }).getByText('How long do refunds take?').waitFor()
  })

  test("an end user's memory is listed and forgotten", async () => {
    const owner = await inNewWorkspace('Memory')
    await owner.mutate('createMemory', { endUserId: 'una', text: 'Likes tea.' }, 'memory { id }')
    const page = await openConsole(owner, '#/end-users')
    await button(page, 'Memories of una').click()
    await button(page, 'Forget: Likes tea.').click()
    await gone(page.getByText('Likes tea.'))
    expect(await owner.gql('{ memories(endUserId: "una") { totalCount } }')).toEqual({ totalCount: 0 })
  })
})
