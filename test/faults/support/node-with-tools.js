// A node with a read-only tool and a writing one. Each asks the test for its output, so the test can count and block it.
import module from 'node:module'
import { createServer } from '../../../dist/index.js'

const tool = (name, readOnly) => ({
  name,
  description: `The ${name} tool.`,
  inputSchema: { type: 'object' },
  readOnly,
  run: async () => (await fetch(`${process.env.TOOL_DESK_URL}/${name}`)).text(),
})

const server = await createServer({ tools: [tool('look', true), tool('pay', false)] })
process.on('SIGTERM', () => server.stop().then(() => process.exit(0)))
// Node would do this at its exit, but most of these are killed.
module.flushCompileCache?.()
console.log(server.url)
