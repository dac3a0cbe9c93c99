import { expect } from 'vitest'
import { useRunwire } from '../support/runwire.ts'
import { openConsole, test } from './support/browser.ts'

const { api } = useRunwire()

test('a link signs in, leaves no token in the address, and lasts until signing out', async () => {
  const page = await openConsole(api)
  await page.getByRole('navigation', { name: 'Pages' }).waitFor()
  expect(page.url()).toBe(`${api.url}/`)
  await page.reload()
  await page.getByRole('button', { name: 'Sign out' }).click()
  await page.reload()
  await page.getByText('.runwire/admin-token').waitFor()
})
