import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { expect } from 'vitest'

/** Has one task connect to `count` servers that never answer. Gives the first error, and how many were then open. */
export async function fillConnections(api, configPath, count) {
  const silent = createServer(() => {})
  await once(silent.listen(0, '127.0.0.1'), 'listening')
  const server = { url: `http://127.0.0.1:${silent.address().port}`, timeout: 1000 }
  async function configure(length) {
    const mcpServers = Object.fromEntries(Array.from({ length }, (_, index) => [`s${index}`, server]))
    writeFileSync(configPath, JSON.stringify({ mcpServers }))
    await api.gql('mutation { reloadMcp { servers } }')
  }
  const firstError = async () => (await api.gql('{ mcpStatus { connections { error } } }')).connections[0]?.error
  try {
    await configure(count)
    await api.send({ agentId: await api.createAgent({ model: 'offline/demo', tools: ['mcp__*'] }) })
    await expect.poll(firstError, { interval: 200 }).toBeDefined()
    return { error: await firstError(), open: await api.metric('runwire_mcp_connections') }
  } finally {
    await configure(0)
    silent.closeAllConnections()
    silent.close()
  }
}
