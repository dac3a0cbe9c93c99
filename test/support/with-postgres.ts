// Runs a command with DATABASE_URL set to a new PostgreSQL server, and removes the server afterwards.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { startPostgres } from './postgres-server.ts'

const [program, ...args] = process.argv.slice(2)
const postgres = await startPostgres({ fsync: 'off', full_page_writes: 'off' })
const child = spawn(program, args, { stdio: 'inherit', env: { ...process.env, DATABASE_URL: postgres.url } })
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal))
const [code] = await once(child, 'exit').finally(() => postgres.remove())
process.exitCode = code ?? 1
