import { expect } from 'vitest'
import { openConsole } from './browser.ts'
import { api, runwire } from './server.ts'

export const box = (page) => page.getByLabel('Message', { exact: true })
export const expectLines = (page, lines) =>
  expect.poll(() => page.locator('.bubble, .markdown').allTextContents()).toEqual(lines)

export async function say(page, text) {
  await box(page).fill(text)
  await page.keyboard.press('Enter')
}

/** The page of a session whose first message, "Hello", has been sent. */
export async function openSession(replies, agent = {}, options = {}) {
  const { agentId, model } = await runwire.agent(replies, agent)
  const { session } = await api.send({ agentId })
  return { page: await openConsole(api, `#/chat/${session.id}`, options), model, agentId, sessionId: session.id }
}
