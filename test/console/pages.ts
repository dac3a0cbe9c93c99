import { describe, expect, onTestFinished } from 'vitest'
import { startHttpServer } from '../mcp/support/http-server.ts'
import { useMcp } from '../mcp/support/mcp.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { button, gone, openConsole, row, test } from './support/browser.ts'
import { chooseFile, chooseFolder } from './support/files.ts'
import { api, inNewWorkspace, runwire } from './support/server.ts'

async function losses(page) {
  const items = page.getByRole('dialog').getByRole('listitem')
  await items.first().waitFor()
  return items.allTextContents()
}

describe('the catalog', () => {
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
    const patterns = page.getByLabel('Names and patterns')
    const ticked = await patterns.inputValue()
    await patterns.fill('list_* lsit_* no!')
    await page.getByText('It cannot read its skills').waitFor()
    const byPattern = page.getByRole('checkbox', { name: /^list_agents/ })
    expect([await byPattern.isChecked(), await byPattern.isDisabled()]).toEqual([true, true])
    await page.getByText('No known tool matches lsit_*, no!.').waitFor()
    await button(page, 'Create agent').click()
    await page.getByText('must be a tool name').waitFor()
    expect(await page.locator(':focus[aria-invalid=true]').inputValue()).toBe('list_* lsit_* no!')
    await patterns.fill(`${ticked} list_*`)
    await gone(page.getByText('It cannot read its skills'))
    await page.getByLabel('Name', { exact: true }).press('Enter')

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
    await api.mutate('createTrigger', { agentId, name: 'Dawn patrol', kind: 'WEBHOOK', prompt: 'Look.' }, 'url')
    await scout.getByRole('button', { name: 'Delete' }).click()
    expect(await losses(page)).toEqual(['Dawn patrol'])
    await button(page, 'Delete agent').click()
    await gone(scout)
  })

  test('an agent moves to one of two daemons of a name, and is then offered no tools', async () => {
    const own = await inNewWorkspace('Garage')
    const newRuntime = async () => (await own.mutate('createRuntime', { name: 'Laptop' }, 'runtime { id }')).runtime.id
    const [, second] = [await newRuntime(), await newRuntime()]
    const id = await own.createAgent({ tools: ['view_frames'], skillIds: [await own.createSkill({ name: 'oil' })] })
    const page = await openConsole(own, `#/agents/${id}`)
    await page.getByText('It cannot read its skills').waitFor()
    const runtime = page.getByLabel('Runtime', { exact: true })
    expect(new Set(await runtime.getByRole('option').allTextContents()).size).toBe(3)
    await runtime.selectOption(second)
    await page.getByLabel('Write policy').waitFor({ state: 'hidden' })
    expect(await page.getByRole('checkbox').count()).toBe(1)
    expect(await page.getByText('It cannot read its skills').count()).toBe(0)
    await page.getByLabel('Runtime settings').fill('{"allowedTools": ["no rule!"]}')
    await button(page, 'Save changes').click()
    await page.locator('.field', { hasText: 'Runtime settings' }).getByText('Must be a rule such as').waitFor()
    await page.getByLabel('Runtime settings').fill('')
    await button(page, 'Save changes').click()
    await page.getByRole('table').waitFor()
    expect(await own.read('agent', id, 'runtime { id } tools')).toEqual({
      runtime: { id: second },
      tools: ['view_frames'],
    })
  })

  test("an agent's history tells who changed what and why, and holds the whole of each version", async () => {
    const files = [{ path: 'tones.md', content: 'Warm.' }]
    const skillId = await api.createSkill({ name: 'tone', files })
    const instructions = 'Greet each guest by name, and answer in English.'
    const id = await api.createAgent({ instructions, skillIds: [skillId] })
    const page = await openConsole(api, `#/agents/${id}`)
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
    await button(page, "Copy the agent's id").click()
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(id)
    await page.getByLabel('Instructions', { exact: true }).fill(instructions.replace('English', 'French'))
    await page.getByLabel('Write policy').selectOption('Deny')
    await page.getByLabel('Note', { exact: true }).fill('For Paris')
    await button(page, 'Save changes').click()
    await page.getByRole('table').waitFor()
    await page.goBack()
    await button(page, 'History').click()
    const { name } = await api.gql('{ viewer { name } }')
    expect(await row(page, 'Version 2').textContent()).toContain(
      `(in use)For Parisjust nowInstructions, Write policy${name}`,
    )

    const dialog = page.getByRole('dialog')
    const marked = async (number) => {
      await page.getByRole('link', { name: `Version ${number}` }).click()
      await dialog.getByRole('region', { name: 'Changes' }).waitFor()
      return Promise.all(['del', 'ins'].map((mark) => dialog.locator(mark).allTextContents()))
    }
    await api.mutate('updateSkill', { files: [{ path: 'tones.md', content: 'Cool.' }] }, 'skill { id }', skillId)
    expect(await marked(3)).toEqual([['Warm.'], ['Cool.']])
    await page.keyboard.press('Escape')
    expect(await marked(2)).toEqual([
      ['English', 'Ask before each call'],
      ['French', 'Deny'],
    ])
    await page.reload()
    const whole = dialog.getByRole('region', { name: 'The whole version' })
    await whole.getByText('and answer in French.').waitFor()
    await whole.getByText('tone/tones.md').click()
    await whole.getByText('Warm.').waitFor()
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
    expect(await report.textContent()).toContain('long.md The file is too large.')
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
    await page.reload()
    await page.getByRole('dialog').getByText('![tusk]').waitFor()
    await page.keyboard.press('Escape')
    await button(results, 'Delete arctic/walrus').click()
    await button(page, 'Delete document').click()
    await page.getByText('Nothing found').waitFor()
    expect(await page.getByRole('searchbox').inputValue()).toBe('clams')
  })

  test('an upload names what it would replace, and offers another place; a document is replaced by any file', async () => {
    const own = await inNewWorkspace('Shop')
    const stored = async () =>
      Object.fromEntries(
        (await own.gql('{ knowledgeDocs { nodes { key content } } }')).nodes.map(({ key, content }) => [key, content]),
      )
    const page = await openConsole(own, '#/knowledge')
    await chooseFolder(page, 'Upload folder', 'handbook', { 'README.md': 'Staff.', 'policies/refunds.md': '7 days.' })
    await page.getByText('2 added').waitFor()

    const product = () => chooseFolder(page, 'Upload folder', 'product', { 'README.md': 'Goods.' })
    await product()
    expect(await losses(page)).toEqual(['README'])
    await page.keyboard.press('Escape')
    await product()
    await page.getByLabel('Under product/, replacing nothing').check()
    await button(page, 'Upload').click()
    await page.getByText('1 added, 0 replaced').waitFor()

    await chooseFile(page, 'Upload files', 'refunds.md', '14 days.')
    await page.getByLabel('Under policies/').check()
    expect(await losses(page)).toEqual(['policies/refunds'])
    await button(page, 'Replace 1 document').click()
    await page.getByText('0 added, 1 replaced').waitFor()

    await chooseFile(page, 'Replace product/README', 'final-2.txt', 'Better goods.')
    expect(await losses(page)).toEqual(['product/README'])
    await button(page, 'Replace 1 document').click()
    await expect
      .poll(stored)
      .toEqual({ README: 'Staff.', 'policies/refunds': '14 days.', 'product/README': 'Better goods.' })
  })

  test('an import of skills tells beforehand of two of one name, and of what it would replace', async () => {
    const own = await inNewWorkspace('Harbour')
    const stored = async () => (await own.gql('{ skills { nodes { id name content } } }')).nodes
    const page = await openConsole(own, '#/skills')
    const folder = { 'deploy/SKILL.md': 'Ship.', 'old/SKILL.md': '---\r\nname: "Deploy" # again\r\n---\r\nSink.' }
    await chooseFolder(page, 'Import folder', 'all', folder)
    expect(await losses(page)).toEqual(['all/old/ It is named deploy, as all/deploy/ is.'])
    await button(page, 'Import').click()
    await page.getByText('Imported deploy.').waitFor()
    const [{ id, content }] = await stored()
    expect(content).toBe('Ship.')

    await own.mutate('updateSkill', { content: 'Ship with care.' }, 'skill { id }', id)
    const again = () =>
      chooseFolder(page, 'Import folder', 'all', { 'deploy/SKILL.md': 'Ship.', 'moor/SKILL.md': 'Tie.' })
    await again()
    expect(await losses(page)).toEqual(['deploy'])
    await page.getByLabel('Keep them').check()
    await button(page, 'Import').click()
    await page.getByText('Imported moor.').waitFor()
    expect((await stored())[0].content).toBe('Ship with care.')
    await again()
    await button(page, 'Replace and import').click()
    await page.getByText('Imported deploy, moor.').waitFor()
    expect((await stored())[0].content).toBe('Ship.')
  })

  test('a skill and its files are edited beside changes from elsewhere, and deleting it names its agents', async () => {
    const file = (path, content) => ({ path, content })
    const id = await api.createSkill({ name: 'baking', files: [file('oven.md', 'Hot.')] })
    await api.createAgent({ name: 'Baker', tools: [], skillIds: [id] })
    const elsewhere = (input) => api.mutate('updateSkill', input, 'skill { id }', id)
    const page = await openConsole(api, `#/skills/${id}`)
    const saveOverAClash = async () => {
      await button(page, 'Save changes').click()
      await page.getByText('This was changed while you were editing').waitFor()
      await button(page, 'Save changes').click()
      await gone(page.getByRole('dialog'))
    }
    await page.getByText('It cannot read this without the tool load_skill.').waitFor()
    await button(page, 'Edit').click()
    await page.getByLabel('Instructions').fill('Knead twice.')
    await elsewhere({ description: 'For rye.' })
    await saveOverAClash()
    await page.locator('pre', { hasText: 'Knead twice.' }).waitFor()

    await button(page, 'oven.md').click()
    await button(page, 'Edit oven.md').click()
    await page.getByRole('textbox', { name: 'Text' }).fill('Very hot.')
    await elsewhere({ files: [file('oven.md', 'Hot.'), file('salt.md', 'A pinch.')] })
    await saveOverAClash()

    await button(page, 'New file').click()
    await page.getByLabel('Path').fill('Salt.md')
    await page.getByRole('textbox', { name: 'Text' }).fill('Sift.')
    await button(page, 'Add file').click()
    await page.locator('.field', { hasText: 'Path' }).getByText('is given twice').waitFor()
    await page.getByLabel('Path').fill('./notes/flour.md')
    await button(page, 'Add file').click()
    await page.locator('pre', { hasText: 'Sift.' }).waitFor()
    await button(page, 'salt.md').click()
    await button(page, 'Remove salt.md').click()
    await button(page, 'Remove file').click()
    await gone(button(page, 'salt.md'))
    expect(await api.read('skill', id, 'description content files { path content }')).toEqual({
      description: 'For rye.',
      content: 'Knead twice.',
      files: [file('notes/flour.md', 'Sift.'), file('oven.md', 'Very hot.')],
    })

    await button(page, 'Delete baking').click()
    expect(await losses(page)).toEqual(['Baker'])
    await button(page, 'Delete skill').click()
    await page.getByRole('heading', { name: 'Skills', level: 1 }).waitFor()
    expect(await api.read('skill', id, 'id')).toBeNull()
  })

  describe('with MCP servers over HTTP', () => {
    const mcp = useMcp()

    test("an agent's form offers a working server's tools by their whole names, and shows a failed one", async () => {
      const remote = await startHttpServer()
      onTestFinished(remote.close)
      const locked = { url: remote.url, headers: { Authorization: 'Bearer revoked-key' } }
      await mcp.configure({ everything: { url: remote.url }, locked })
      const { agentId, model } = await mcp.runwire.agent(['Done.'], { tools: [] })
      const page = await openConsole(mcp.api, `#/agents/${agentId}`, {
        profile: { viewport: { width: 390, height: 800 } },
      })
      const failure = await page.getByRole('status').filter({ hasText: 'The MCP server' }).textContent()
      expect(failure).toMatch(/^The MCP server locked is failing.*401/)
      expect(failure).not.toContain('revoked-key')

      const name = 'mcp__everything__trigger-long-running-operation'
      const label = page.getByText(name, { exact: true })
      const { x, width } = await label.boundingBox()
      expect(x + width).toBeLessThan(390)
      expect(await label.evaluate((code) => code.scrollWidth - code.clientWidth)).toBe(0)
      await label.click()
      await button(page, 'Save changes').click()
      await page.getByRole('table').waitFor()
      await mcp.api.turn({ agentId })
      expect(model.requests[0].tools.map((tool) => tool.name)).toEqual([name])

      const { id: workspaceId } = (await mcp.api.gql('{ workspaces { id } }'))[0]
      const admin = mcp.api.as(
        (await mcp.api.mutate('createToken', { name: 'Confined', workspaceId }, 'secret')).secret,
      )
      expect(await admin.gql('{ failingMcpServers { server error } }')).toEqual([{ server: 'locked', error: null }])
    })
  })
})
