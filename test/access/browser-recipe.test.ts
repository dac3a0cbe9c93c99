import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import WebSocket from 'ws'
import { examplesIn } from '../support/docs.ts'
import { useRunwire } from '../support/runwire.ts'
import { scratchDir } from '../support/store.ts'
import { createTenant } from './support/tenant.ts'

const env = parseEnv(examplesIn('docs/end-users.md', 'sh').join('\n'))
const runwire = useRunwire({ env })

function load(code) {
  const file = join(scratchDir(), 'recipe.mjs')
  writeFileSync(file, code.replace('runwire/client', new URL('../../src/client/index.ts', import.meta.url)))
  return import(file)
}

test("the page's recipe streams an answer to an end user on a listed origin", async () => {
  const [{ openChat }, { tokenForCustomer }] = await Promise.all(examplesIn('docs/end-users.md', 'js').map(load))
  vi.stubGlobal(
    'WebSocket',
    class extends WebSocket {
      constructor(address, protocol) {
        super(address, protocol, { origin: env.RUNWIRE_CORS_ORIGINS })
      }
    },
  )
  onTestFinished(() => vi.unstubAllGlobals())

  const { owner, agent } = await createTenant(runwire)
  const { agentId } = await agent(['Hello, Una'])
  const { url } = owner
  const getToken = () => tokenForCustomer({ url, adminToken: owner.token, agentId }, { id: 'u-7', name: 'Una' })
  const render = vi.fn()
  const chat = openChat({ url, getToken, agentId }, render)
  onTestFinished(() => chat.close())
  await chat.send('Hi')
  await expect.poll(() => render.mock.lastCall[0].messages.map(({ text }) => text)).toEqual(['Hi', 'Hello, Una'])
  expect(await owner.gql('{ sessions(endUserId: "u-7") { nodes { title owner { name } } } }')).toEqual({
    nodes: [{ title: 'Hi', owner: { name: 'Una' } }],
  })
})
