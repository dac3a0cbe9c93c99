import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { Webhook } from 'standardwebhooks'
import { describe, expect, onTestFinished } from 'vitest'
import { gate } from '../support/stand-in/stand-in.ts'
import { button, gone, openConsole, row, test } from './support/browser.ts'
import { expectFitForPhone, interceptOnce, lostAnswer, phone, submitTwice, takeSecret } from './support/operations.ts'
import { api, runwire } from './support/server.ts'

async function remove(page, what, name) {
  await button(page, `Delete ${name}`).click()
  await button(page, `Delete ${what}`).click()
  await gone(row(page, name))
}

async function replaceSecret(page, what, name) {
  await button(page, `Replace the ${what} of ${name}`).click()
  await button(page, `Replace ${what}`).click()
  return takeSecret(page)
}

const refusalOf = (token) =>
  api
    .as(token)
    .gql('{ viewer { id } }')
    .catch(({ code }) => code)

describe('the automation screens', () => {
  test('a runtime is made, told from its namesake, given a new token and deleted', async () => {
    const page = await openConsole(api, '#/runtimes', lostAnswer)
    await button(page, 'New runtime').click()
    await page.getByLabel('Name').fill('Bench')
    await submitTwice(page, 'CreateRuntime', 'Create runtime')
    await page.getByText('Your earlier try went through').waitFor()
    const benches = async () => (await api.gql('{ runtimes { id name } }')).filter(({ name }) => name === 'Bench')
    expect(await benches()).toHaveLength(1)
    await button(page, 'Create runtime').click()
    const first = await takeSecret(page)
    const name = `Bench (${(await benches())[1].id.slice(-4)})`
    await row(page, name).getByText('Offline').waitFor()
    expect(await refusalOf(first)).toBe('FORBIDDEN')
    const second = await replaceSecret(page, 'token', name)
    expect([await refusalOf(first), await refusalOf(second)]).toEqual(['UNAUTHENTICATED', 'FORBIDDEN'])
    await remove(page, 'runtime', name)
    expect(await refusalOf(second)).toBe('UNAUTHENTICATED')
    await api.mutate('createRuntime', { name: 'Made elsewhere' }, 'secret')
    await row(page, 'Made elsewhere').waitFor()
  })

  test("a trigger's address is shown after a slow save, fires while it is enabled, and is replaced", async () => {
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
    const slow = gate()
    const stop = await interceptOnce(page, 'CreateTrigger', (route) => slow.opened.then(() => route.continue()))
    await button(page, 'Create trigger').click()
    await expect.poll(() => button(page, 'Cancel').isDisabled()).toBe(true)
    await page.goBack()
    await gone(page.getByRole('dialog'))
    slow.open()
    const url = await takeSecret(page)
    await stop()
    const fires = async (address) => (await fetch(address, { method: 'POST', body: 'Disk full' })).ok

    const alerts = row(page, 'Alerts')
    await button(page, 'Disable Alerts').click()
    await alerts.getByText('Disabled').waitFor()
    expect(await fires(url)).toBe(false)
    await button(page, 'Enable Alerts').click()
    await alerts.getByText('Enabled').waitFor()
    const newUrl = await replaceSecret(page, 'address', 'Alerts')
    expect([await fires(url), await fires(newUrl)]).toEqual([false, true])
    await alerts.getByRole('link', { name: 'Completed' }).click()
    await page.getByRole('dialog').getByRole('link', { name: 'The trigger Alerts' }).click()
    await remove(page, 'trigger', 'Alerts')
  })

  test("on a phone a trigger's schedule is whole, and an edit leaves alone what was changed elsewhere", async () => {
    const cron = '0,15,30,45 9,10,11,12,13 1 1,4,7,10 *'
    const input = { agentId: await api.createAgent(), kind: 'CRON', name: 'Digest', prompt: 'Sum up.', cron }
    const { id } = (await api.mutate('createTrigger', input, 'trigger { id }')).trigger
    const page = await openConsole(api, '#/triggers', { profile: phone })
    await page.getByText(`${cron} (UTC)`).waitFor()
    await expectFitForPhone(page)
    await button(page, 'Edit Digest').click()
    await page.getByLabel('Name').fill('Yearbook')
    await page.getByLabel('Schedule').fill('@yearly')
    await api.mutate('updateTrigger', { prompt: 'Be brief.' }, '__typename', id)
    await page.getByRole('table').getByText('Be brief.').waitFor()
    await button(page, 'Save changes').click()
    await page.getByText('This was changed while you were editing').waitFor()
    await button(page, 'Save changes').click()
    await row(page, 'Yearbook').getByText('@yearly (UTC)').waitFor()
    expect(await api.read('node', id, '... on Trigger { prompt }')).toEqual({ prompt: 'Be brief.' })
  })

  test('a webhook is marked while it fails, is mended, and sends its notice again under a new secret', async () => {
    const notices = []
    const receiver = createServer(async (request, response) => {
      notices.push([await buffer(request), request.headers])
      response.writeHead(request.url === '/new' ? 204 : 410).end()
    })
    await once(receiver.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void receiver.close())
    const [oldUrl, url] = ['old', 'new'].map((path) => `http://127.0.0.1:${receiver.address().port}/${path}`)
    const { agentId } = await runwire.agent([], { name: 'Herald' })
    const page = await openConsole(api, '#/webhooks', lostAnswer)
    await button(page, 'New webhook').click()
    await page.getByLabel('URL').fill(oldUrl)
    await page.getByRole('checkbox', { name: 'Herald' }).check()
    await submitTwice(page, 'CreateWebhook', 'Create webhook')
    await page.getByText('Your earlier try went through').waitFor()
    await button(page, 'Cancel').click()

    await api.turn({ agentId })
    await row(page, oldUrl).getByText('Failing').waitFor()
    expect(await row(page, oldUrl).textContent()).toMatch(/For Herald.*answered 410/)
    await button(page, `Edit ${oldUrl}`).click()
    await page.getByLabel('URL').fill(url)
    await page.getByRole('checkbox', { name: /waiting/i }).uncheck()
    const { id } = (await api.gql('{ webhooks { id url } }')).find((webhook) => webhook.url === oldUrl)
    await api.mutate('updateWebhook', { topics: ['TASK_COMPLETED', 'TASK_WAITING'] }, '__typename', id)
    await button(page, 'Save changes').click()
    await page.getByText('This was changed while you were editing').waitFor()
    await button(page, 'Save changes').click()
    await row(page, url).waitFor()
    expect(await api.read('node', id, '... on Webhook { topics }')).toEqual({ topics: ['TASK_COMPLETED'] })
    const verifier = new Webhook(await replaceSecret(page, 'secret', url))
    await page.getByRole('link', { name: 'Deliveries' }).click()
    await button(page, 'Send again').click()
    await page.getByRole('dialog').getByText('Delivered').waitFor()
    expect(notices).toHaveLength(2)
    expect(verifier.verify(...notices[1])).toMatchObject({ data: { agentId } })
    await page.keyboard.press('Escape')
    await row(page, url).getByText('Delivered').waitFor()
    await remove(page, 'webhook', url)
  })
})
