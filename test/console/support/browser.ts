import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'
import { afterAll, test as anyTest, onTestFinished } from 'vitest'

/** The first of these programs that is on PATH. */
export const findProgram = (...names) =>
  names
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path))

const executablePath = process.env.CHROMIUM_PATH ?? findProgram('chromium', 'chromium-browser', 'google-chrome')
if (!executablePath) console.warn('The console is not tested: put chromium on PATH, or set CHROMIUM_PATH.')

/** Skipped where there is no Chromium. */
export const test = anyTest.skipIf(!executablePath)

export const button = (within, name) => within.getByRole('button', { name, exact: true })
export const row = (page, text) => page.getByRole('row').filter({ hasText: text })
export const gone = (locator) => locator.waitFor({ state: 'detached' })

let browser
let sharedPage

/** For each test file that opens pages. This module outlives the file, and the browser must not. */
export const useBrowser = () =>
  afterAll(async () => {
    await browser?.close()
    browser = undefined
    sharedPage = undefined
  })

async function newPage(options) {
  browser ??= await chromium.launch({ executablePath })
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce', ...options })
  page.setDefaultTimeout(60_000)
  return page
}

/** Signs in as a link does, unless the page is signed in so already, and goes to a path such as `#/chat`. */
export async function visit(page, { url, token }, path = '') {
  if (
    token &&
    (!page.url().startsWith(`${url}/`) || token !== (await page.evaluate(() => sessionStorage.getItem('token'))))
  ) {
    await page.goto(`${url}/#token=${encodeURIComponent(token)}`)
    await page.waitForURL(({ hash }) => !hash)
  }
  if (path || !token) await page.goto(`${url}/${path}`)
}

/**
 * Gives the page that tests share, or with `profile` (options of Playwright's `newPage`) one of its own. The test fails
 * on an error in the page, a breach of its policy or a request to another server, unless the text matches `expected`.
 */
export async function openConsole(caller, path = '', { expected, profile } = {}) {
  if (!profile) sharedPage ??= await newPage()
  const page = profile ? await newPage(profile) : sharedPage
  const faults = []
  const note = (text) => expected?.test(text) || faults.push(text)
  const noteIfOutside = (request) =>
    new URL(request.url()).host === new URL(caller.url).host || note(`A request to ${request.url()}`)
  // Chromium reports a breach of the policy as an error on the console.
  page.on('console', (message) => message.type() === 'error' && note(message.text()))
  page.on('pageerror', (error) => note(error.stack))
  page.on('request', noteIfOutside)
  page.on('websocket', noteIfOutside)
  onTestFinished(async () => {
    // Leaving for no page of the console closes all that the test had open.
    await (profile ? page.close() : page.goto(`${caller.url}/#/nowhere`))
    for (const event of ['console', 'pageerror', 'request', 'websocket']) page.removeAllListeners(event)
    if (faults.length > 0) throw new Error(faults.join('\n'))
  })
  await visit(page, caller, path)
  return page
}
