// Playwright sends Firefox ESR a command that it does not know, so this test is driven by Puppeteer.
import { launch } from 'puppeteer-core'
import { expect, onTestFinished, test } from 'vitest'
import { byHand, calling } from '../support/replies.ts'
import { findProgram } from './support/browser.ts'
import { inNewWorkspace, runwire } from './support/server.ts'

const executablePath = process.env.FIREFOX_PATH ?? findProgram('firefox-esr', 'firefox')
if (!executablePath) console.warn('The console is not tested in Firefox: put firefox on PATH, or set FIREFOX_PATH.')

const withFirefox = test.skipIf(!executablePath)

withFirefox('in Firefox a chat streams past an approval, a form saves, and each page opens', async () => {
  const owner = await inNewWorkspace('Foxes')
  const answer = byHand()
  const model = runwire.standIn.script(calling(['write', { file: 'a.txt' }]), answer)
  const agentId = await owner.createAgent({ name: 'Fox', model: model.id, tools: ['write'] })
  const defaultViewport = { width: 1280, height: 800 }
  const browser = await launch({ browser: 'firefox', executablePath, defaultViewport, timeout: 120_000 })
  onTestFinished(() => browser.close())
  const [page] = await browser.pages()
  page.setDefaultTimeout(60_000)
  const faults = []
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  page.on('pageerror', (error) => faults.push(error.message))
  const textsOf = (selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent))
  const expectTexts = (selector, texts) => expect.poll(() => textsOf(selector)).toEqual(texts)
  const click = (selector) => page.locator(selector).click()
  const enter = (selector, text) => click(selector).then(() => page.keyboard.type(`${text}\n`))

  await page.goto(owner.url)
  await page.evaluate(() =>
    addEventListener('securitypolicyviolation', ({ violatedDirective }) => console.error(violatedDirective)),
  )
  await enter('input[type=password]', owner.token)
  await page.waitForSelector('::-p-text(Chat with Fox)')
  await enter('#message', 'Write it')
  await click('button::-p-text(Approve)')
  const reply = await answer.begun
  reply.text('Half')
  await expectTexts('.bubble, .markdown', ['Write it', 'Half'])
  reply.text(' and whole')
  reply.end()
  await expectTexts('.bubble, .markdown', ['Write it', 'Half and whole'])

  await click('nav a[href="#/agents"]')
  await click(`a[href="#/agents/${agentId}"]`)
  await click('[name=description]')
  await page.keyboard.type('Quick.')
  await click('button::-p-text(Save changes)')
  await page.waitForSelector('table ::-p-text(Quick.)')
  expect(await owner.read('agent', agentId, 'description')).toEqual({ description: 'Quick.' })

  const [_chat, ...titles] = await textsOf('nav a[href^="#/"]')
  expect(titles).toContain('Usage')
  for (const title of titles) {
    await click(`nav a::-p-text(${title})`)
    await expectTexts('h1, .loading, [role=alert]', [title])
  }
  expect(faults).toEqual([])
})
