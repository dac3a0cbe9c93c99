import { describe, expect } from 'vitest'
import { calling } from '../support/replies.ts'
import { violationsIn } from './support/axe.ts'
import { button, gone, openConsole, test, visit } from './support/browser.ts'
import { busyWorkspace } from './support/busy-workspace.ts'
import { expectLines } from './support/chat.ts'
import { chooseFile, chooseFolder } from './support/files.ts'
import { phone } from './support/operations.ts'
import { inNewWorkspace, runwire } from './support/server.ts'

/** Presses Tab until the target has the focus, which must then be seen. */
async function tabTo(page, target, key = 'Tab') {
  await target.waitFor()
  const hasFocus = () => target.evaluate((it) => it.matches(':focus-visible'))
  for (let presses = 0; presses < 40 && !(await hasFocus()); presses++) await page.keyboard.press(key)
  expect(await hasFocus()).toBe(true)
}

describe('accessibility', () => {
  test('axe finds nothing serious on any screen or in any dialog, light or dark', async () => {
    const { owner, agentId, sessionId, skillId, webhookId, hookUrl, taskId } = await busyWorkspace('Busy')
    const page = await openConsole(owner, '', { profile: {} })
    const dialog = page.getByRole('dialog')
    const found = []
    const check = async (where) => found.push(...(await violationsIn(page)).map((text) => `${where}, ${text}`))
    const checkDialog = async (where) => {
      await dialog.waitFor()
      await check(where)
      await page.keyboard.press('Escape')
      // The browser hides it a frame before the page hears of that, and changes its address.
      await page.locator('dialog').waitFor({ state: 'detached' })
    }
    /** Checks a screen once it shows `text`, and then the dialog of each of these buttons. */
    async function screen(path, text, buttons = []) {
      await visit(page, owner, `#/${path}`)
      await page.getByRole('main').getByText(text).filter({ visible: true }).first().waitFor()
      await page.evaluate(() => {
        for (const one of document.querySelectorAll('details')) one.open = true
      })
      await check(path)
      for (const name of buttons) {
        await button(page, name).click()
        await checkDialog(name)
      }
    }
    const linkedDialog = (path) => visit(page, owner, `#/${path}`).then(() => checkDialog(path))

    await screen('chat', 'Chat with Support')
    await screen(`chat/${sessionId}`, 'Needs approval', ['Rename this session', 'Delete this session'])
    await screen(`chat/${sessionId}?panel=context`, 'History')
    await screen('agents', 'Answers customers.', ['Delete Support'])
    await screen('agents/new', 'Names and patterns')
    await screen(`agents/${agentId}`, 'It cannot read its skills')
    await button(page, 'History').click()
    await page.getByRole('link', { name: 'Version 2' }).waitFor()
    await check('History')
    await page.getByRole('link', { name: 'Version 2' }).click()
    await checkDialog('Version')
    await screen('tasks', 'Waits for an earlier task', ['New task'])
    await linkedDialog(`tasks/${taskId}`)

    await screen('knowledge', 'No documents yet')
    const upload = () =>
      chooseFile(page, 'Upload files', 'refunds.md', `# Refunds\n\n${'Within 14 days.\n'.repeat(55)}`)
    await upload()
    await screen('knowledge', 'Refunds', ['Delete refunds'])
    await upload()
    await checkDialog('Upload')
    await page.getByRole('searchbox').fill('days')
    await page.locator('mark').first().waitFor()
    await check('Search')
    await page.getByRole('link', { name: 'Refunds' }).first().click()
    await checkDialog('Document')

    await screen('skills', 'A skill.', ['New skill'])
    await chooseFolder(page, 'Import folder', 'all', { 'refunds/SKILL.md': 'Pay.' })
    await checkDialog('Import')
    await screen(`skills/${skillId}`, 'Check the order', ['Edit', 'New file', 'Delete refunds'])
    await screen('approvals', 'b.txt')
    await screen('tools', 'Sent once', ['New HTTP tool', 'Delete refund'])
    await screen('end-users', 'c-1', ['New provider', 'Erase c-1', 'Memories of c-1'])
    await screen('triggers', 'Digest', ['New trigger', 'Edit Digest', 'Delete Digest'])
    await screen('webhooks', 'Failing', ['New webhook', `Edit ${hookUrl}`, `Delete ${hookUrl}`])
    await linkedDialog(`webhooks/${webhookId}`)
    await screen('runtimes', 'Laptop', ['New runtime', 'Replace the token of Laptop', 'Delete Laptop'])
    await button(page, 'Replace the token of Laptop').click()
    await button(page, 'Replace token').click()
    await page.getByLabel('Secret').waitFor()
    await expect.poll(() => dialog.count()).toBe(1)
    await checkDialog('Secret')
    await screen('usage', 'Support', ['Set budget'])
    await screen('members', 'Grace', ['Add member', 'New token', 'Remove Grace', 'Revoke Busy'])
    await page.getByLabel('Role of Grace').selectOption('Member')
    await checkDialog('Lower role')
    await screen('audit', 'Created an agent')
    await screen('nowhere', 'No such page')

    await page.setViewportSize(phone.viewport)
    await screen(`chat/${sessionId}`, 'Needs approval')
    await screen('tasks', 'Waits for an earlier task')
    await button(page, 'Menu').click()
    await check('Menu')
    await button(page, 'Sign out').click()
    await page.getByRole('heading', { name: 'Sign in to Runwire' }).waitFor()
    await check('Sign in')
    expect(found).toEqual([])
  })

  test('by keyboard alone a task is started, its call is approved, and its session is renamed', async () => {
    const owner = await inNewWorkspace('Keys')
    const model = runwire.standIn.script(calling(['write', { file: 'a.txt' }]), 'Written.')
    await owner.createAgent({ model: model.id, tools: ['write'] })
    const page = await openConsole(owner, '#/agents')
    const link = (name) => page.getByRole('link', { name, exact: true })
    const press = (target, key) => tabTo(page, target, key).then(() => page.keyboard.press('Enter'))

    await press(link('Tasks'), 'Shift+Tab')
    await expect.poll(() => button(page, 'New task').isEnabled()).toBe(true)
    await press(button(page, 'New task'))
    await tabTo(page, page.getByLabel('Prompt'))
    await page.keyboard.type('Write it')
    await press(button(page, 'Create task'))
    await gone(page.getByRole('dialog'))
    expect(await page.locator(':focus').textContent()).toBe('New task')

    await press(link('Write it'))
    await press(page.getByRole('dialog').getByRole('link', { name: 'Open session' }))
    await press(button(page, 'Approve'), 'Shift+Tab')
    await expectLines(page, ['Write it', 'Written.'])
    await press(button(page, 'Rename this session'), 'Shift+Tab')
    await page.keyboard.press('ControlOrMeta+a')
    await page.keyboard.type('Notes\n')
    await page.getByRole('heading', { name: 'Notes' }).waitFor()
    await gone(page.getByRole('dialog'))
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Rename this session')
  })
})
