import { once } from 'node:events'
import { createServer } from 'node:http'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { createElement } from 'react'
import { renderToString } from 'react-dom/server'
import { expect, onTestFinished, test } from 'vitest'
import { Client } from '../../src/client/index.ts'
import { useChat } from '../../src/client/react.ts'
import { button, openConsole, test as testInBrowser, useBrowser } from '../console/support/browser.ts'
import { asModule, examplesIn } from '../support/docs.ts'
import { startProcess } from '../support/processes.ts'
import { byHand, calling } from '../support/replies.ts'
import { useRunwire } from '../support/runwire.ts'

const runwire = useRunwire({ env: { RUNWIRE_CORS_ORIGINS: '*', RUNWIRE_MODEL: 'offline/demo' } })
const { api } = runwire
useBrowser()

const page = 'docs/connect-a-ui.md'
const root = fileURLToPath(new URL('../../', import.meta.url))
const envFor = (agentId) => ({ RUNWIRE_URL: api.url, RUNWIRE_TOKEN: api.token, AGENT_ID: agentId })

/** Opens a page of another origin that renders `element`, with `source` as the module `example`. */
async function render(source, element, agentId) {
  const contents = `
    import { StrictMode } from 'react'
    import { createRoot } from 'react-dom/client'
    import Chat, * as example from 'example'
    createRoot(document.querySelector('main')).render(${element})`
  const inMemory = ({ onResolve, onLoad }) => {
    onResolve({ filter: /^example$/ }, () => ({ path: 'example', namespace: 'docs' }))
    onLoad({ filter: /./, namespace: 'docs' }, () => ({ contents: source, loader: 'jsx', resolveDir: root }))
  }
  const { outputFiles } = await build({
    stdin: { contents, loader: 'jsx', resolveDir: root },
    plugins: [{ name: 'example', setup: inMemory }],
    define: Object.fromEntries(
      Object.entries(envFor(agentId)).map(([name, value]) => [`process.env.${name}`, JSON.stringify(value)]),
    ),
    bundle: true,
    write: false,
    format: 'esm',
    jsx: 'automatic',
  })
  const site = createServer(({ url }, response) =>
    url === '/page.js'
      ? response.setHeader('content-type', 'text/javascript').end(outputFiles[0].text)
      : response
          .setHeader('content-type', 'text/html')
          .end('<main></main><script type="module" src="/page.js"></script>'),
  )
  await once(site.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void site.close().closeAllConnections())
  return openConsole({ url: `http://127.0.0.1:${site.address().port}` }, '', { expected: /^A request to/, profile: {} })
}

const shows = (tab, ...texts) => expect.poll(() => tab.locator('p').allTextContents()).toEqual(texts)

async function say(tab, text) {
  await tab.getByLabel('Message').fill(text)
  await tab.keyboard.press('Enter')
}

test('no snippet is longer than 15 lines', () => {
  const lengths = examplesIn(page, 'jsx?').map((code) => code.trim().split('\n').length)
  expect([lengths.length, lengths.filter((length) => length > 15)]).toEqual([5, []])
})

test.each(['AG-UI', 'A2A', 'OpenAI', 'MCP'].map((name, index) => [name, examplesIn(page, 'js')[index]]))(
  'the snippet for %s prints an answer',
  async (_name, code) => {
    const program = await startProcess(asModule(code), envFor(await api.createAgent()), { cwd: root }).exited
    expect(program).toMatchObject({ code: 0, stdout: expect.stringContaining('You wrote: "Hello"') })
  },
)

testInBrowser("the AI SDK's useChat survives a reload in mid-answer, and then stops it", async () => {
  const reply = byHand()
  const { agentId } = await runwire.agent(['Hello', reply])
  const tab = await render(
    examplesIn(page, 'jsx')[0],
    `<><Chat id="one" history={await example.load('one')} /><button onClick={() => example.stop('one')}>Stop</button></>`,
    agentId,
  )
  await say(tab, 'Hi')
  await shows(tab, 'Hi', 'Hello')
  await say(tab, 'Go on')
  const writer = await reply.begun
  writer.text('So far')
  await shows(tab, 'Hi', 'Hello', 'Go on', 'So far')
  await tab.reload()
  writer.text(', so good')
  await shows(tab, 'Hi', 'Hello', 'Go on', 'So far, so good')
  await button(tab, 'Stop').click()
  await writer.closed
})

testInBrowser("the example of Runwire's own hook streams in strict mode", async () => {
  const reply = byHand()
  const { agentId, model } = await runwire.agent([reply])
  const tab = await render(
    examplesIn('docs/client.md', 'jsx')[0],
    '<StrictMode><Chat token={process.env.RUNWIRE_TOKEN} /></StrictMode>',
    agentId,
  )
  await say(tab, 'Hi')
  const writer = await reply.begun
  writer.text('So far')
  await shows(tab, 'Hi', 'So far')
  await button(tab, 'Stop').click()
  await writer.closed
  expect(model.requests).toHaveLength(1)
})

testInBrowser(
  "the hook keeps the session that it started, switches to others, and runs the latest render's tools",
  async () => {
    const { agentId, model } = await runwire.agent([calling(['count'])])
    const source = `
    import { useEffect, useState } from 'react'
    import { Client } from 'runwire/client'
    import { useChat } from 'runwire/react'
    const client = new Client(process.env.RUNWIRE_URL, process.env.RUNWIRE_TOKEN)
    export default function Chat() {
      const [[sessionId, count], set] = useState([undefined, 0])
      const tools = { count: { description: 'Counts.', run: () => count } }
      const chat = useChat(client, { agentId: process.env.AGENT_ID, sessionId, tools })
      useEffect(() => { Object.assign(window, { chat, set, loaded: window.loaded || chat.loading }) })
      return chat.messages.map(({ id, text }) => text && <p key={id}>{text}</p>)
    }`
    const tab = await render(source, '<StrictMode><Chat /></StrictMode>', agentId)
    await tab.waitForFunction('window.chat')
    await tab.evaluate('set([undefined, 7]); chat.send("Hi")')
    await shows(tab, 'Hi', 'ok')
    expect(model.requests[1].messages.at(-1).content[0].content).toBe('7')
    await tab.evaluate('window.first = chat.sessionId; set([first, 0]); chat.send("More")')
    await shows(tab, 'Hi', 'ok', 'More', 'ok')
    expect(await tab.evaluate('loaded')).toBe(false)
    await tab.evaluate('set([undefined, 0])')
    await shows(tab)
    await tab.evaluate('chat.send("Other")')
    await shows(tab, 'Other', 'ok')
    await tab.evaluate('set([first, 0])')
    await shows(tab, 'Hi', 'ok', 'More', 'ok')
  },
)

test('on a server, the hook renders as loading', () => {
  const Page = () => String(useChat(new Client(api.url, 'unused'), { sessionId: 'any' }).loading)
  expect(renderToString(createElement(Page))).toBe('true')
})

testInBrowser("the console shows an agent's addresses, and marks what was imported", async () => {
  const agentId = await api.createAgent()
  const { session } = await api.gql(examplesIn(page, 'graphql')[0], { agentId })
  const tab = await openConsole(api, `#/agents/${agentId}`)
  await button(tab, 'Connect').click()
  await tab.getByText(`${api.url}/agents/${agentId}/ai-sdk`).waitFor()
  await tab.goto(`${api.url}/#/chat/${session.id}`)
  await expect.poll(() => tab.getByText('Imported', { exact: true }).count()).toBe(2)
})
