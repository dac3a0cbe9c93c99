import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { expect, onTestFinished } from 'vitest'
import { button, openConsole, test } from './support/browser.ts'
import { api } from './support/server.ts'

test('the built files are served under a strict policy, and no others', async () => {
  const page = await fetch(`${api.url}/`)
  const policy = page.headers.get('content-security-policy')
  expect(policy).toMatch(/default-src 'none'.*frame-ancestors 'none'/)
  expect(policy).not.toMatch(/unsafe|http|\*/)
  expect(page.headers.get('cache-control')).toBe('no-cache')
  const script = await fetch(new URL((await page.text()).match(/src="(.*?)"/)[1], page.url), { method: 'HEAD' })
  expect(Object.fromEntries(script.headers)).toMatchObject({
    'content-type': 'text/javascript; charset=utf-8',
    'cache-control': expect.stringContaining('immutable'),
    'x-content-type-options': 'nosniff',
  })
  for (const path of ['assets/', 'assets/missing.js', 'assets/..%2f..%2findex.js'])
    expect((await fetch(`${api.url}/${path}`)).status).toBe(404)
  expect((await fetch(page.url, { method: 'POST' })).status).toBe(405)
})

test('under a prefix and in a narrow window, a link signs in, and what is chosen in the menu outlasts a reload', async () => {
  const proxy = createServer((incoming, response) => {
    const { url, method, headers } = incoming
    if (!url.startsWith('/agents/')) return response.writeHead(404).end()
    const forwarded = request(api.url + url.slice('/agents'.length), { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    )
    incoming.pipe(forwarded.on('error', () => response.destroy()))
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void proxy.close())
  const url = `http://127.0.0.1:${proxy.address().port}/agents`
  const { workspace } = await api.mutate('createWorkspace', { name: 'Second' }, 'workspace { id }')

  // This proxy carries no WebSocket.
  const page = await openConsole({ url, token: api.token }, '', {
    expected: /WebSocket connection to '.*\/agents\/graphql'/,
    profile: { viewport: { width: 390, height: 800 }, colorScheme: 'dark' },
  })
  await page.getByText('Chat with Assistant').waitFor()
  expect(page.url()).toBe(`${url}/`)

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor)
  await button(page, 'Menu').click()
  expect(await background()).not.toBe('rgb(255, 255, 255)')
  await button(page, 'Use the light theme').click()
  await page.getByLabel('Workspace').selectOption('Second')
  expect(await page.getByLabel('Workspace').isVisible()).toBe(false)
  await page.clock.install()
  await page.reload()
  await page.getByText('No agents yet').waitFor()
  // With no feed of changes, it reads again as time passes.
  await api.createAgent({ name: 'Latecomer', workspaceId: workspace.id })
  await page.clock.fastForward(10_000)
  await page.getByText('Chat with Latecomer').waitFor()
  expect(await background()).toBe('rgb(255, 255, 255)')

  await button(page, 'Menu').click()
  await page.keyboard.press('Escape')
  expect(await page.getByLabel('Workspace').isVisible()).toBe(false)
  await page.keyboard.press('Enter')
  await button(page, 'Sign out').click()
  await page.getByText('RUNWIRE_DATA_DIR').waitFor()
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0)
})

test('the form refuses a wrong token, takes a right one, and is back once that is revoked', async () => {
  const { secret, token } = await api.mutate('createToken', { name: 'Console' }, 'secret token { id }')
  const page = await openConsole({ url: api.url, token: 'wrong' }, '', { expected: /status of 401/ })
  expect(await page.getByRole('alert').textContent()).toBe('That token is unknown, expired or revoked.')
  await page.getByLabel('Token').fill(` ${secret} `)
  await page.keyboard.press('Enter')
  await page.getByText('Save knowledge').click()
  await button(page, 'Approve').click()
  await page.getByRole('paragraph').getByText('Created notes/first.').waitFor()
  await api.remove('revokeToken', token.id)
  await page.getByRole('heading', { name: 'Sign in to Runwire' }).waitFor()
  expect(await page.evaluate(() => sessionStorage.getItem('token'))).toBe(null)
})
