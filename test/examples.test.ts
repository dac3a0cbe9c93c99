import { parseEnv } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { tokenBy } from './access/support/tenant.ts'
import { openConsole, test as testInBrowser, useBrowser } from './console/support/browser.ts'
import { asModule, examplesIn } from './support/docs.ts'
import { freePort } from './support/postgres-server.ts'
import { findProgram, startProcess } from './support/processes.ts'
import { useRunwire } from './support/runwire.ts'

const runwire = useRunwire({
  env: { RUNWIRE_MODEL: 'offline/demo', RUNWIRE_CORS_ORIGINS: '*', RUNWIRE_ALLOW_PRIVATE_WEBHOOKS: 'true' },
})
const { api } = runwire
useBrowser()

const start = (args, agentId, env = {}) =>
  startProcess(args, { RUNWIRE_URL: api.url, RUNWIRE_TOKEN: api.token, AGENT_ID: agentId, ...env })

test("the ten lines of the client's page stream an answer", async () => {
  const [program] = examplesIn('docs/client.md', 'js')
  const { code, stdout } = await start(asModule(program)).exited
  expect([program.trim().split('\n').filter(Boolean).length <= 10, code]).toEqual([true, 0])
  expect(stdout).toMatch(/^This.*\nThis is offline\/demo.*You wrote: "Hello"/s)
})

test('Apollo sees a task end through its cache alone', async () => {
  const { code, stdout, stderr } = await start(
    ['--import', 'tsx', 'examples/apollo/main.ts'],
    await api.createAgent({ name: 'Greeter' }),
  ).exited
  expect([code, stderr]).toEqual([0, ''])
  expect(stdout).toMatch(/Greeter: COMPLETED\n.*You wrote: "Say hello\."/s)
})

test('the batch hears of each task by webhook, and a second run makes no new one', async () => {
  const { agentId, model } = await runwire.agent([], { maxConcurrentTasks: 2 })
  model.fallback = (reply, { messages }) =>
    reply.text(JSON.stringify({ mood: /pieces/.test(JSON.stringify(messages)) ? 'sad' : 'glad' }))
  for (const _ of [1, 2]) {
    const { code, stdout } = await start(['examples/batch/batch.js'], agentId).exited
    expect([code, stdout.trim().split('\n').sort(), model.requests.length]).toEqual([
      0,
      ['r1: sad', 'r2: glad', 'r3: glad'],
      3,
    ])
  }
})

testInBrowser("the support chat runs the page's tool for an end user, and carries on after a reload", async () => {
  const agentId = await api.createAgent()
  const shop = start(['examples/support-chat/server.js'], agentId, { PORT: '0' })
  onTestFinished(() => shop.kill())
  const [url] = await shop.printed(/http:\S+/)
  const page = await openConsole({ url }, '', {
    expected: new RegExp(`^A request to (http|ws)://${new URL(api.url).host}/`),
  })
  await page.getByLabel('Message').fill('read cart <b>now</b>')
  await page.keyboard.press('Enter')
  for (const _ of ['at first', 'after a reload']) {
    await page
      .getByRole('log')
      .getByText(/The tool answered:\s+2 mugs/)
      .waitFor()
    expect(await page.locator('.UserMessage').allTextContents()).toEqual(['read cart <b>now</b>'])
    await page.reload()
  }
  const { tasks } = await api.read('agent', agentId, 'tasks { nodes { requester { endUserId } } }')
  expect(tasks.nodes).toEqual([{ requester: { endUserId: expect.any(String) } }])
})

testInBrowser(
  "the support copilot's refund waits for staff, and is then made once, for that customer",
  async ({ skip }) => {
    const program = findProgram('python3')
    skip(!program, 'This example needs python3.')
    const [serve, run] = examplesIn('README.md', 'sh').filter((example) => /ALLOWED_HOSTS|backend\.py/.test(example))
    const settings = parseEnv(serve.replace(' npm start', '').replace(' ', '\n'))
    const PORT = String(await freePort())
    await runwire.restart({
      ...settings,
      RUNWIRE_CORS_ORIGINS: settings.RUNWIRE_CORS_ORIGINS.replace('3000', PORT),
      RUNWIRE_ALLOW_PRIVATE_WEBHOOKS: '',
    })
    const env = { RUNWIRE_URL: api.url, RUNWIRE_TOKEN: api.token, HOME: process.env.HOME, PORT }
    const shop = startProcess(['-B', run.trim().split(' ')[1]], env, { program })
    onTestFinished(() => shop.kill().then(() => runwire.restart()))
    const [url] = await shop.printed(/http:\S+/)
    const page = await openConsole({ url }, '', { expected: /^A request to/, profile: {} })
    await page.getByRole('button', { name: 'Send' }).click()
    await page.getByText('Waiting for our staff').waitFor()
    await page.reload()
    await page.getByText('Waiting for our staff').waitFor()
    expect((await fetch(`${url}/tools/refund_order`, { method: 'POST', body: '{}' })).status).toBe(401)

    const { member } = await api.mutate('addMember', { email: 'staff@example.com' }, 'member { id }')
    const staff = await openConsole(await tokenBy(api, { memberId: member.id }), '#/approvals')
    const request = staff.getByRole('article', { name: 'Call of refund_order' })
    expect(await request.textContent()).toContain('"orderId": "1042"')
    await request.getByRole('button', { name: 'Approve' }).click()
    await page.getByText('Order 1042, 2 mugs: refunded').waitFor()
    expect(shop.output.stderr.match(/POST \/tools\/refund_order \S+ 200/g)).toHaveLength(1)
    expect((await (await fetch(`${url}/orders`)).json())[1042].status).toBe('delivered')

    async function ask(text) {
      await page.getByLabel('Message').fill(text)
      await page.keyboard.press('Enter')
      await page.getByText(new RegExp(`You wrote: "${text}".*API_KEY set`, 's')).waitFor()
    }
    await ask('Can I return it')
    expect(await page.getByText('Source: Returns').getAttribute('href')).toBe(`${url}/help/returns.html`)
    await ask('Is there a discount')
    expect(await page.getByRole('log').textContent()).not.toContain('12%')
    await page.getByText('signed in as Acme').click()
    await page.waitForURL(/acme$/)
    await ask('Is there a discount')
    await page.getByText('Source: Contract with Acme').waitFor()
  },
)

testInBrowser('a page whose origin is not allowed names the setting', async () => {
  await runwire.restart({ RUNWIRE_CORS_ORIGINS: '' })
  const shop = start(['examples/support-chat/server.js'], await api.createAgent(), { PORT: '0' })
  onTestFinished(() => shop.kill().then(() => runwire.restart()))
  const [url] = await shop.printed(/http:\S+/)
  const page = await openConsole({ url }, '', { expected: /^A request to|CORS|ERR_FAILED/ })
  await expect.poll(() => page.getByRole('status').textContent()).toContain(`RUNWIRE_CORS_ORIGINS may lack ${url}.`)
})
