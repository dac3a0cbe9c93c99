import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect } from 'vitest'
import { stalling } from '../support/stand-in/stand-in.ts'
import { button, gone, openConsole, row, test } from './support/browser.ts'
import { api, inNewWorkspace, runwire } from './support/server.ts'

async function chooseFolder(page, label, name, files) {
  const folder = join(mkdtempSync(join(process.env.TEST_SCRATCH, 'upload-')), name)
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, label).click()])
  await chooser.setFiles(folder)
}

test('an agent is created, mended where the server refuses it, followed live, edited, paused and deleted', async () => {
  const model = runwire.standIn.script(stalling())
  const skillId = await api.createSkill({ name: 'triage' })
  const page = await openConsole(api, '#/agents')
  await page.getByRole('link', { name: 'New agent' }).click()
  await page.getByLabel('Name', { exact: true }).fill('<b>Scout</b>')
  await page.getByLabel('Model', { exact: true }).selectOption('Another…')
  await page.getByLabel('Model id').fill(model.id)
  await page.getByRole('checkbox', { name: 'triage' }).check()
  await page.getByRole('checkbox', { name: /^view_frames/ }).uncheck()
  await page.getByLabel('Patterns').fill('list_* lsit_* no!')
  await page.getByText('No known tool matches lsit_*, no!.').waitFor()
  await button(page, 'Create agent').click()
  await page.getByText('must be a tool name').waitFor()
  expect(await page.locator(':focus[aria-invalid=true]').inputValue()).toBe('list_* lsit_* no!')
  await page.getByLabel('Patterns').fill('list_*')
  await page.keyboard.press('Enter')

  const scout = row(page, '<b>Scout</b>')
  await scout.getByText('Idle').waitFor()
  const agentId = (await scout.getByRole('link').first().getAttribute('href')).split('/').at(-1)
  const read = () => api.read('agent', agentId, 'model tools skills { id } maxCostUsd')
  const created = await read()
  expect(created).toMatchObject({ model: model.id, skills: [{ id: skillId }], maxCostUsd: null })
  expect(created.tools.toSorted()).toEqual([
    'list_*',
    'load_skill',
    'read_knowledge',
    'search_knowledge',
    'search_transcript',
  ])
  const task = await api.createTask({ agentId })
  await scout.getByText('Working').waitFor()
  await api.cancel(task.id)

  await scout.getByRole('link').first().click()
  await page.getByLabel('Cost per task').fill('0.25')
  await button(page, 'Save changes').click()
  await scout.getByRole('button', { name: 'Pause' }).click()
  await scout.getByText('Paused').waitFor()
  expect(await read()).toEqual({ ...created, maxCostUsd: 0.25 })
  await scout.getByRole('button', { name: 'Delete' }).click()
  await button(page, 'Delete agent').click()
  await gone(scout)
})

test('documents are uploaded, less those that are named as left out, then found, read and deleted', async () => {
  const page = await openConsole(await inNewWorkspace('Zoo'), '#/knowledge')
  await page.getByText('No documents yet').waitFor()
  await chooseFolder(page, 'Upload folder', 'zoo', {
    ...Object.fromEntries(Array.from({ length: 51 }, (_, index) => [`pens/${index}.txt`, 'Straw.'])),
    'arctic/walrus.md': '# Walrus\n\nIt eats clams. ![tusk](https://example.invalid/tusk.png)',
    'long.md': 'a '.repeat(600),
    'map.png': 'x',
    'noise.txt': Buffer.from([0xff, 0xfe]),
    '.git/notes.md': 'Hidden.',
  })
  const report = page.getByRole('status').filter({ hasText: '52 added' })
  await report.waitFor()
  expect((await report.locator('code').allTextContents()).toSorted()).toEqual(['long.md', 'map.png', 'noise.txt'])
  await button(page, 'Show more').click()
  await page.getByText('pens/9', { exact: true }).waitFor()

  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer()
    dropped.items.add(new File(['# Otter'], 'otter.md'))
    return dropped
  })
  await page.getByRole('table').dispatchEvent('drop', { dataTransfer })
  await row(page, 'Otter').waitFor()

  await page.getByRole('searchbox').fill('clams')
  const results = page.getByRole('list', { name: 'Results' })
  expect(await results.locator('mark').textContent()).toBe('clams')
  await results.getByRole('link', { name: 'Walrus' }).click()
  await page.getByRole('dialog').getByText('![tusk]').waitFor()
  await page.keyboard.press('Escape')
  await page.getByRole('searchbox').clear()
  await button(page, 'Delete Walrus').click()
  await button(page, 'Delete document').click()
  await gone(row(page, 'Walrus'))
})

test('a skill is imported, read, edited and deleted, and another is written', async () => {
  const page = await openConsole(api, '#/skills')
  await chooseFolder(page, 'Import folder', 'baking', {
    'SKILL.md': '---\nname: baking\ndescription: For bread.\n---\nKnead.',
    'notes/oven.md': 'Very hot.',
  })
  await page.getByRole('link', { name: 'baking' }).click()
  await button(page, 'Edit').click()
  await page.getByLabel('Instructions').fill('Knead twice.')
  await button(page, 'Save changes').click()
  await page.locator('pre', { hasText: 'Knead twice.' }).waitFor()
  await button(page, 'notes/oven.md').click()
  await page.getByText('Very hot.').waitFor()
  await button(page, 'Delete baking').click()
  await button(page, 'Delete skill').click()

  await button(page, 'New skill').click()
  await page.getByLabel('Name', { exact: true }).fill('brewing')
  await page.getByLabel('Description').fill('For tea.')
  await page.getByLabel('Instructions').fill('Steep.')
  await button(page, 'Create skill').click()
  await page.getByRole('heading', { name: 'brewing' }).waitFor()
  const names = (await api.gql('{ skills { nodes { name } } }')).nodes.map(({ name }) => name)
  expect(names.filter((name) => name !== 'triage')).toEqual(['brewing'])
})
