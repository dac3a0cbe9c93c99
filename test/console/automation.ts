import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { Webhook } from 'standardwebhooks'
import { expect, onTestFinished } from 'vitest'
import { button, gone, openConsole, row, test } from './support/browser.ts'
import { api, runwire } from './support/server.ts'

async function takeSecret(page) {
  const secret = await page.getByLabel('Secret', { exact: true }).inputValue()
  await button(page, 'Done').click()
  return secret
}

async function remove(page, what, name) {
  await button(page, `Delete ${name}`).click()
  await button(page, `Delete ${what}`).click()
  await gone(row(page, name))
}

test('a runtime is made, its token is known to the server, and it is deleted', async () => {
  const page = await openConsole(api, '#/runtimes')
  await button(page, 'New runtime').click()
  await page.keyboard.type('Bench\n')
  const daemon = api.as(await takeSecret(page))
  await row(page, 'Bench').getByText('Offline').waitFor()
  await expect(daemon.gql('{ viewer { id } }')).rejects.toMatchObject({ code: 'FORBIDDEN' })
  await remove(page, 'runtime', 'Bench')
  await expect(daemon.gql('{ viewer { id } }')).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })
})

test('a wrong schedule is pointed out, and a trigger fires from its address while it is enabled', async () => {
  const { agentId } = await runwire.agent()
  const page = await openConsole(api, '#/triggers')
  await button(page, 'New trigger').click()
  await page.getByLabel('Name', { exact: true }).fill('Alerts')
  await page.getByLabel('Agent', { exact: true }).selectOption(agentId)
  await page.getByLabel('Prompt').fill('Look into it.')
  await page.getByLabel('Schedule').fill('often')
  await page.keyboard.press('Enter')
  expect(await page.locator(':focus[aria-invalid=true]').inputValue()).toBe('often')
  await page.getByLabel('Fires').selectOption('On a POST')
  await button(page, 'Create trigger').click()
  const url = await takeSecret(page)
  const fires = async () => (await fetch(url, { method: 'POST', body: 'Disk full' })).ok

  await button(page, 'Disable Alerts').click()
  await row(page, 'Alerts').getByText('Disabled').waitFor()
  expect(await fires()).toBe(false)
  await button(page, 'Enable Alerts').click()
  await row(page, 'Alerts').getByText('Enabled').waitFor()
  expect(await fires()).toBe(true)
  await remove(page, 'trigger', 'Alerts')
})

test('a webhook signs with the secret that was shown, lists its delivery, and is deleted', async () => {
  const receiver = createServer()
  await once(receiver.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void receiver.close())
  const url = `http://127.0.0.1:${receiver.address().port}/notices`
  const { agentId } = await runwire.agent()
  const page = await openConsole(api, '#/webhooks')
  await button(page, 'New webhook').click()
  await page.getByLabel('URL').fill(url)
  await page.getByLabel('Agent', { exact: true }).selectOption(agentId)
  await button(page, 'Create webhook').click()
  const verifier = new Webhook(await takeSecret(page))

  const [[request, response]] = await Promise.all([once(receiver, 'request'), api.turn({ agentId })])
  expect(verifier.verify(await buffer(request), request.headers)).toMatchObject({ data: { agentId } })
  response.writeHead(204).end()
  await expect
    .poll(() => api.gql('{ webhooks { deliveries { nodes { attempts } } } }'))
    .toEqual([{ deliveries: { nodes: [{ attempts: 1 }] } }])
  await page.getByRole('link', { name: 'Deliveries' }).click()
  await row(page, 'Task completed').getByText('Delivered').waitFor()
  await page.keyboard.press('Escape')
  await remove(page, 'webhook', url)
})
