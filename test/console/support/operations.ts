import { expect } from 'vitest'
import { button } from './browser.ts'

export const phone = { viewport: { width: 390, height: 800 }, hasTouch: true }

export async function takeSecret(page) {
  const secret = await page.getByLabel('Secret', { exact: true }).inputValue()
  await button(page, 'Done').click()
  return secret
}

/** Gives the page's next request of this operation to `handle`, which is given Playwright's route. */
export async function interceptOnce(page, operation, handle) {
  const isApi = ({ pathname }) => pathname === '/graphql'
  let isTaken = false
  const handler = async (route) => {
    if (isTaken || !route.request().postData()?.includes(` ${operation}(`)) return route.fallback()
    isTaken = true
    await handle(route)
  }
  await page.route(isApi, handler)
  return () => page.unroute(isApi, handler)
}

/** Clicks a form's button twice. The server acts on the first click, whose answer is lost. */
export async function submitTwice(page, operation, name) {
  const stop = await interceptOnce(page, operation, (route) => route.fetch().then(() => route.abort()))
  await button(page, name).click()
  await page.getByRole('dialog').getByRole('alert').waitFor()
  await stop()
  await button(page, name).click()
}

export const lostAnswer = { expected: /ERR_FAILED/ }

/** Nothing in the page's table is cut off or out of the window, and a finger can hit each control. */
export async function expectFitForPhone(page) {
  const faults = await page.getByRole('main').evaluate((main) => {
    const shown = (selector) => [...main.querySelectorAll(selector)].filter((one) => one.checkVisibility())
    const isCut = (one) => one.scrollWidth > one.clientWidth + 1 || one.getBoundingClientRect().right > innerWidth
    const isSmall = (one) => Math.min(one.offsetWidth, one.offsetHeight) < 44
    return [...shown('.table, td > div').filter(isCut), ...shown('.button, select, input').filter(isSmall)].map((one) =>
      one.outerHTML.slice(0, 200),
    )
  })
  expect(faults).toEqual([])
}
