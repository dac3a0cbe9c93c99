import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'
import { test as anyTest, onTestFinished } from 'vitest'

const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
  (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)),
)
const executablePath = process.env.CHROMIUM_PATH ?? onPath.find((path) => existsSync(path))
if (!executablePath) console.warn('The console is not tested: put chromium on PATH, or set CHROMIUM_PATH.')

/** Skipped where there is no Chromium. */
export const test = anyTest.skipIf(!executablePath)

// A worker's files share their modules, and so this browser. It exits when the worker's pipe to it closes.
let browser

/**
 * Opens the console in a new profile, signed in if there is a token, at a `path` such as `#/chat`. The test fails on an
 * error in the page, a breach of its policy or a request to another server, unless the text matches `expected`.
 * Other options are those of Playwright's `newContext`.
 */
export async function openConsole({ url, token }, path = '', { expected, ...options } = {}) {
  browser ??= chromium.launch({ executablePath })
  const context = await (await browser).newContext({ viewport: { width: 1280, height: 800 }, ...options })
  context.setDefaultTimeout(60_000)
  const faults = []
  const note = (text) => expected?.test(text) || faults.push(text)
  const noteIfOutside = (address) => new URL(address).host === new URL(url).host || note(`A request to ${address}`)
  onTestFinished(async () => {
    const seen = [...faults]
    await context.close()
    if (seen.length > 0) throw new Error(seen.join('\n'))
  })
  // Chromium reports a breach of the policy as an error on the console.
  context.on('console', (message) => message.type() === 'error' && note(message.text()))
  context.on('weberror', (failure) => note(failure.error().stack))
  context.on('request', (request) => noteIfOutside(request.url()))
  const page = await context.newPage()
  page.on('websocket', (socket) => noteIfOutside(socket.url()))
  await page.goto(`${url}/${token ? `#token=${encodeURIComponent(token)}` : ''}`)
  if (path) await page.goto(`${url}/${path}`)
  return page
}
