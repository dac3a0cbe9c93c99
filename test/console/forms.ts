import { describe, expect } from 'vitest'
import { deferred } from '../../src/lib/wait.ts'
import { button, gone, openConsole, test } from './support/browser.ts'
import { api } from './support/server.ts'

const field = (page, label) => page.getByLabel(label, { exact: true })
const faultOf = (page, label) => page.locator('.field', { has: field(page, label) }).getByRole('alert')

/** The inputs of the page's calls of one mutation, from now on. */
function inputsOf(page, operation) {
  const inputs = []
  page.on('request', (request) => {
    if (request.postData()?.includes(`mutation ${operation}(`)) inputs.push(request.postDataJSON().variables.input)
  })
  return inputs
}

describe('a form', () => {
  test('sends only what was changed, and shows what was changed elsewhere before it saves over that', async () => {
    const id = await api.createAgent({ description: 'Old.', instructions: 'Be brief.' })
    const skillId = await api.createSkill({ name: 'given-elsewhere' })
    const page = await openConsole(api, `#/agents/${id}`)
    const sent = inputsOf(page, 'UpdateAgent')

    await field(page, 'Description').focus()
    await api.updateAgent(id, { maxIterations: 7 })
    await expect.poll(() => field(page, 'Model calls per task').inputValue()).toBe('7')
    await page.keyboard.press('ControlOrMeta+a')
    await page.keyboard.type('Mine.')
    await field(page, 'Instructions').fill('Be kind.')
    const theirs = { visibility: 'PRIVATE', writePolicy: 'DENY', instructions: 'Be quick.' }
    await api.updateAgent(id, { ...theirs, skillIds: [skillId] })
    await button(page, 'Save changes').click()
    await page.getByText('This was changed while you were editing').waitFor()
    await faultOf(page, 'Instructions').getByText('Be quick.').waitFor()
    expect(await page.locator('form').getByRole('alert').count()).toBe(1)
    expect(await page.locator(':focus').inputValue()).toBe('Be kind.')
    expect(await field(page, 'Visibility').inputValue()).toBe('PRIVATE')
    const read = () => api.read('agent', id, 'description instructions visibility writePolicy skills { id }')
    expect(await read()).toMatchObject({ ...theirs, description: 'Old.' })

    await button(page, 'Save changes').click()
    await page.getByRole('table', { name: 'Agents' }).waitFor()
    const mine = { description: 'Mine.', instructions: 'Be kind.' }
    expect(await read()).toEqual({ ...theirs, ...mine, skills: [{ id: skillId }] })
    expect(sent.at(-1)).toEqual({ ...mine, note: null, ifUpdatedAt: expect.any(String) })
    await api.remove('deleteSkill', skillId)
  })

  test('keeps what is typed through leaving and a reload, until it is discarded', async () => {
    const id = await api.createAgent({ tools: ['load_skill'] })
    const page = await openConsole(api, `#/agents/${id}`)
    await field(page, 'Instructions').fill('Line one.\nLine two.')
    await field(page, 'Model').selectOption('Another…')
    await field(page, 'Model id').fill('openai/mine')
    await page.getByRole('checkbox', { name: /^view_frames/ }).check()
    const values = () =>
      Promise.all(['Instructions', 'Model id', 'Names and patterns'].map((label) => field(page, label).inputValue()))
    const typed = ['Line one.\nLine two.', 'openai/mine', 'load_skill view_frames']

    await page.getByRole('link', { name: 'Skills', exact: true }).click()
    await page.getByRole('heading', { name: 'Skills', level: 1 }).waitFor()
    await page.goBack()
    expect(await values()).toEqual(typed)
    await page.reload()
    expect(await values()).toEqual(typed)
    await button(page, 'Discard my changes').click()
    await gone(field(page, 'Model id'))
    await page.reload()
    expect(await field(page, 'Instructions').inputValue()).toBe('')
  })

  test('in a dialog outlasts Escape, stays while it sends, and has its errors beside their fields', async () => {
    const id = await api.createSkill({ name: 'taken' })
    const page = await openConsole(api, '#/skills')
    await button(page, 'New skill').click()
    await field(page, 'Name').fill('taken')
    await field(page, 'Description').fill('x'.repeat(4097))
    await page.keyboard.press('Escape')
    await gone(page.getByRole('dialog'))
    await button(page, 'New skill').click()
    await page.getByText('Your unsaved changes are back.').waitFor()
    await page.reload()
    await button(page, 'Create skill').click()
    expect(await faultOf(page, 'Description').textContent()).toMatch(/^[^<]*4,?096 characters/)
    await field(page, 'Description').fill('Short.')

    const sendSlowly = async () => {
      const { promise, resolve } = deferred()
      await page.route('**/graphql', (route) =>
        route.request().postData().includes('CreateSkill') ? resolve(route) : route.fallback(),
      )
      await button(page, 'Create skill').click()
      const held = await promise
      return () => held.continue().then(() => page.unroute('**/graphql'))
    }
    let release = await sendSlowly()
    await page.goBack()
    await gone(page.getByRole('dialog'))
    await release()
    await page.getByText('“Create skill” failed. Another skill').waitFor()

    await button(page, 'New skill').click()
    release = await sendSlowly()
    for (let press = 0; press < 3; press++) await page.keyboard.press('Escape')
    await page.getByRole('dialog').waitFor()
    await release()
    await faultOf(page, 'Name').getByText('Another skill of this workspace has that name.').waitFor()
    expect(await page.locator(':focus').inputValue()).toBe('taken')

    await api.remove('deleteSkill', id)
    await page.keyboard.press('Enter')
    await page.getByRole('heading', { name: 'taken' }).waitFor()
    await page.goto(`${api.url}/#/skills?dialog=new`)
    expect(await field(page, 'Name').inputValue()).toBe('')
  })
})
