import { expect, onTestFinished } from 'vitest'
import { createServer } from '../../src/index.ts'
import { Api } from '../support/api.ts'
import { png, widthsIn } from '../support/images.ts'
import { startServerProcess } from '../support/processes.ts'
import { byHand, calling } from '../support/replies.ts'
import { stalling } from '../support/stand-in/stand-in.ts'
import { createStore, onPostgres } from '../support/store.ts'
import { button, gone, openConsole, test } from './support/browser.ts'
import { box, expectLines, openSession, say } from './support/chat.ts'
import { api, runwire } from './support/server.ts'

test('a new chat streams, carries on after a reload, and can be inspected, renamed and deleted', async () => {
  const answer = byHand()
  const { agentId, model } = await runwire.agent([answer], { instructions: 'Be brief.', tools: ['write', 'delegate'] })
  const page = await openConsole(api, '#/chat')
  await page.getByLabel('Agent', { exact: true }).selectOption(agentId)
  await box(page).pressSequentially('One')
  await box(page).dispatchEvent('keydown', { key: 'Enter', isComposing: true })
  await page.keyboard.press('Shift+Enter')
  await page.keyboard.type('two\n')

  const reply = await answer.begun
  reply.thinking(['Let me see.'])
  reply.text('**Half** an')
  await expectLines(page, ['One\ntwo', 'Half an'])
  await page.reload()
  await expectLines(page, ['One\ntwo', 'Half an'])
  reply.text(' answer')
  reply.end()
  await button(page, 'Regenerate').waitFor()
  await expectLines(page, ['One\ntwo', 'Half an answer'])
  expect([await page.locator('strong').textContent(), model.requests.length]).toEqual(['Half', 1])
  await page.getByText('Thinking').click()
  await page.getByText('Let me see.').waitFor()

  const sessionId = page.url().split('/').at(-1)
  await say(page, `${'Long '.repeat(200)}the latest words`)
  await page.getByText('ok', { exact: true }).waitFor()
  await button(page, 'Context').click()
  await page.reload()
  const inspector = page.getByRole('complementary').locator('.model-call[open]')
  await inspector.getByText('by version 1 of the agent').waitFor()
  await inspector.getByText('History').click()
  await inspector.getByText(/^….*the latest words$/).waitFor()
  await inspector.getByText('Tools').click()
  await inspector.getByText(/^(write\s+delegate|delegate\s+write)$/).waitFor()
  await inspector.getByText('Instructions').click()
  await inspector.getByText('Be brief.').waitFor()
  const { build } = await api.read(
    'session',
    sessionId,
    'build: lastContextBuild { estimatedTokens actualTokens budgetTokens }',
  )
  expect(await inspector.locator('dd').allTextContents()).toEqual(
    Object.values(build).map((n) => n.toLocaleString('en')),
  )
  await page.keyboard.press('Escape')

  await button(page, 'Rename this session').click()
  await page.getByLabel('Title').fill('Renamed')
  await page.keyboard.press('Enter')
  const link = page.getByRole('link', { name: 'Renamed' })
  await link.waitFor()
  await button(page, 'Delete this session').click()
  await button(page, 'Delete session').click()
  await gone(link)
  expect(await api.read('session', sessionId, 'id')).toBeNull()
})

test('hostile Markdown stays text, and loads nothing', async () => {
  const html = '<img src="x" onerror="document.title = 1"><script>document.title = 1</script>'
  const picture = `${api.url}/leak.png`
  const links = `[a](javascript:alert(1)) [b](data:text/html,x) [c](#token=x) [d](//elsewhere.test) ![e](${picture})`
  const { page } = await openSession([`${html}\n\n${links}\n\n\`\`\`html\n${html}\n\`\`\``])
  await button(page, 'Regenerate').waitFor()
  const answer = page.locator('.markdown')
  expect(await answer.textContent()).toContain(`${html}\na b c d Image: e`)
  expect(await answer.locator('img, script').count()).toBe(0)
  expect(await answer.locator('a').evaluateAll((all) => all.map(({ href }) => href))).toEqual([picture])
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await button(page, 'Copy html').click()
  await button(page, 'Copied').waitFor()
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(html)
})

test('calls are approved, or refused with a reason for the model, and a delegated one links to its task', async () => {
  const other = await runwire.agent(['Checked'])
  const delegating = calling(['delegate', { agent: other.agentId, prompt: 'Check it' }])
  const calls = calling(['write', { file: 'a.txt' }], ['write', { file: 'b.txt' }])
  const { page, model } = await openSession([calls, delegating, 'Done'], { tools: ['write', 'delegate'] })
  const [first, second] = ['a.txt', 'b.txt'].map((hasText) => page.getByLabel('Call of write').filter({ hasText }))
  await button(first, 'Approve').click()
  await first.getByText('Approved').waitFor()
  await second.getByLabel('Reason for refusing').fill('Not that one')
  await page.reload()
  await second.getByLabel('Reason for refusing').press('Enter')
  await second.locator('.badge').getByText('Refused').waitFor()
  await button(page.getByLabel('Call of delegate'), 'Approve').click()
  await expectLines(page, ['Hello', 'Done'])
  await first.locator('summary').click()
  await first.getByText('Wrote a.txt').waitFor()
  expect(JSON.stringify(model.requests[1].messages)).toContain('Not that one')
  await page.getByText('Open the delegated task').click()
  await expectLines(page, ['Check it', 'Checked'])
  expect(await button(page, 'Regenerate').count()).toBe(0)
})

test('a turn is queued behind, stopped, retried after a failure, regenerated and edited', async () => {
  const refusing = (reply) => reply.refuse(403, 'No credit')
  const { page } = await openSession([stalling('Half'), refusing, 'Second', 'Third', 'Fourth'])
  await say(page, 'Later')
  await expectLines(page, ['Hello', 'Half', 'Later'])
  await button(page, 'Cancel this message').click()
  await page.getByText('Cancelled before it started').waitFor()
  await expectLines(page, ['Hello', 'Half', 'Later'])
  await button(page, 'Stop').click()
  await page.getByText('Stopped.').waitFor()
  await expectLines(page, ['Hello', 'Half', 'Later'])
  await say(page, 'Again')
  expect(await page.getByRole('alert').textContent()).toMatch(/No credit/)
  await button(page, 'Retry').click()
  await expectLines(page, ['Hello', 'Half', 'Later', 'Again', 'Second'])
  await button(page, 'Regenerate').click()
  await expectLines(page, ['Hello', 'Half', 'Later', 'Again', 'Third'])
  await button(page, 'Edit message').first().click()
  await page.keyboard.type(' there\n')
  await expectLines(page, ['Later', 'Hello there', 'Fourth'])
  expect(await page.locator('.notice').count()).toBe(0)
})

test('an image is refused on attaching or sent without text, and a message that is refused stays in the box', async () => {
  const { page, model } = await openSession(['Hi', 'A black square'])
  const give = async (how, bytes, padding = 0) => {
    await box(page).evaluate(
      (target, [type, content, padding]) => {
        const data = new DataTransfer()
        data.items.add(new File([new Uint8Array(content), new Uint8Array(padding)], 'shot.png', { type: 'image/png' }))
        const Kind = type === 'paste' ? ClipboardEvent : DragEvent
        target.dispatchEvent(new Kind(type, { clipboardData: data, dataTransfer: data, bubbles: true }))
      },
      [how, [...bytes], padding],
    )
  }
  await give('drop', Buffer.from('No image'))
  await page.getByText('shot.png was not attached: it is damaged, or not an image.').waitFor()
  await give('drop', png(1, 1), 6 * 2 ** 20)
  await page.getByText('shot.png was not attached: it has 6 MB, and the most is 5 MB.').waitFor()
  await give('paste', png(37, 20))
  await button(page, 'Send').click()
  await expectLines(page, ['Hello', 'Hi', 'A black square'])
  expect(widthsIn(model.requests[1])).toEqual([37])
  await expect.poll(() => page.getByAltText('Attachment F0001').evaluate((image) => image.naturalWidth)).toBe(37)

  const tooLong = 'word '.repeat(1000)
  await say(page, tooLong)
  await page.getByText(/too large.*Your message is back in its box/).waitFor()
  expect(await box(page).inputValue()).toBe(tooLong)
})

test('the view follows an answer until the reader scrolls up, and holds still as earlier messages are added', async () => {
  const answer = byHand()
  const { agentId } = await runwire.agent([answer])
  const time = '2026-01-01T00:00:00+00:00'
  const messages = Array.from({ length: 210 }, (_, n) => ({
    type: 'user',
    id: `m${n}`,
    content: [{ type: 'text', text: `Line ${n}` }],
    timestamp: time,
  }))
  const { session } = await api.gql(
    'mutation ($agentId: ID!, $thread: JSON!) { importThread(agentId: $agentId, thread: $thread) { session { id } } }',
    { agentId, thread: { id: 'a', created: time, updated: time, messages } },
  )
  const page = await openConsole(api, `#/chat/${session.id}`)
  const scroller = page.locator('.scroller')
  const below = () => scroller.evaluate((it) => it.scrollHeight - it.scrollTop - it.clientHeight)
  await say(page, 'Go on')
  const reply = await answer.begun
  reply.text(`${'More\n\n'.repeat(40)}Middle`)
  await page.getByText('Middle').waitFor()
  await expect.poll(below).toBeLessThan(2)

  await scroller.evaluate((it) => it.scrollTo(0, 0))
  await page.locator('.to-bottom').waitFor()
  const line = page.getByText('Line 10', { exact: true })
  const before = await line.boundingBox()
  reply.text('\n\nEnd')
  reply.end()
  await page.getByText('End', { exact: true }).waitFor()
  await page.getByText('Show earlier messages').click()
  await scroller.getByText('Line 0').waitFor()
  expect((await line.boundingBox()).y).toBeCloseTo(before.y, -1)
  await page.getByLabel('Go to the latest').click()
  await expect.poll(below).toBeLessThan(2)
})

test('when the server is killed in mid-answer and started again, the page ends with one whole answer', async () => {
  const store = await createStore()
  const env = { ...store.env, ...runwire.standIn.env }
  const server = await startServerProcess(env)
  let successor
  onTestFinished(() => Promise.all([server.kill(), successor?.stop()]).then(store.drop))
  const own = new Api(server.url, api.token)
  const model = runwire.standIn.script(stalling('Half an'), 'A whole answer')
  const { session } = await own.send({ agentId: await own.createAgent({ model: model.id }) })
  const page = await openConsole(own, `#/chat/${session.id}`, {
    expected: /net::ERR_|WebSocket connection/,
    profile: {},
  })
  await expectLines(page, ['Hello', 'Half an'])

  await server.kill()
  await page.getByText('Reconnecting').waitFor()
  if (onPostgres) await store.sql(`update pgboss.job set heartbeat_on = now() - interval '1 minute'`)
  successor = await createServer({ env: { ...env, PORT: new URL(own.url).port }, logTo: { write() {} } })
  await button(page, 'Regenerate').waitFor()
  await expectLines(page, ['Hello', 'A whole answer'])
  await expect.poll(() => page.locator('.notice').allTextContents()).toEqual([])
})
