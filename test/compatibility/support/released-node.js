// Serves with the release whose folder is the argument.
import { pathToFileURL } from 'node:url'
import { tools } from './tools.js'

const { createServer } = await import(pathToFileURL(`${process.argv[2]}/dist/index.js`))
const server = await createServer({ tools })
process.on('SIGTERM', () => server.stop().then(() => process.exit(0)))
console.log(server.url)
