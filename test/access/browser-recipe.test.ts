import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import WebSocket from 'ws'
import { useRunwire } from '../support/runwire.ts'
import { scratchDir } from '../support/store.ts'
import { createTenant } from './support/tenant.ts'

const page = readFileSync(new URL('../../docs/access.md', import.meta.url), 'utf8')
const blocks = (language) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, code]) => code)
const env = parseEnv(blocks('sh').join('\n'))
const runwire = useRunwire({ env })

test("the page's recipe streams an answer to an end user on a listed origin", async () => {
  const file = join(scratchDir(), 'recipe.mjs')
  const library = new URL('../../node_modules/graphql-ws/dist/client.js', import.meta.url)
  writeFileSync(file, blocks('js').join('\n').replace("'graphql-ws'", `'${library}'`))
  const { tokenForCustomer, ask } = await import(file)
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
  const { agentId } = await agent([(reply) => reply.text('Hello, ', 'Una')])
  const { url } = owner
  const getToken = () => tokenForCustomer({ url, adminToken: owner.token, agentId }, { id: 'u-7', name: 'Una' })
  const pieces = []
  await ask({ url, getToken, agentId }, 'Hi', (text) => pieces.push(text))
  expect(pieces.join('')).toBe('Hello, Una')
  expect(await owner.gql('{ sessions(endUserId: "u-7") { nodes { title owner { name } } } }')).toEqual({
    nodes: [{ title: 'Hi', owner: { name: 'Una' } }],
  })
})
