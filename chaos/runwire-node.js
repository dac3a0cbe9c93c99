// One node of the cluster: the built package, with a tool that reads and a tool that writes.
import { appendFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { createServer } from '../dist/index.js'

const tool = (name, readOnly) => ({
  name,
  readOnly,
  description: `The ${name} tool.`,
  inputSchema: { type: 'object' },
  async run({ ms }, { toolUseId }) {
    const stamp = `@${Date.now()}`
    // A file, so that the record outlives this process and owes nothing to the database.
    appendFileSync(process.env.EXECUTIONS_FILE, `${JSON.stringify({ toolUseId, toolName: name })}\n`)
    await sleep(ms)
    return stamp
  },
})

const server = await createServer({ tools: [tool('look', true), tool('charge', false)] })
process.on('SIGTERM', () => server.stop().then(() => process.exit(0)))
console.log(`${server.url} is serving`)
