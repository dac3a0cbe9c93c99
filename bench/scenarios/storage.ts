import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import { inTurn, together } from '../rounds.ts'
import { prose } from '../servers/prose.js'
import { startRunwire } from '../subjects/runwire.ts'
import { printTable } from '../table.ts'

const sizes = `select relname as name, pg_total_relation_size(oid)::float8 as bytes from pg_class
  where relnamespace = 'public'::regnamespace and relkind = 'r'`
const queued = 'select from message_search_queue union all select from task_search_queue limit 1'

/** A question of 100 characters, which gets an answer of 900. */
const question = () => `Write on. ${prose(90)}`

export async function storage(lab) {
  const { api, agentId, postgres, createSession } = await startRunwire(lab)
  const db = new pg.Client(postgres.url)
  await db.connect()
  lab.defer(() => db.end())
  const sessions = lab.scaled(100)

  async function weigh() {
    while ((await db.query(queued)).rowCount > 0) await sleep(200)
    await db.query('vacuum full')
    return new Map((await db.query(sizes)).rows.map(({ name, bytes }) => [name, bytes]))
  }
  async function measure(name, turns) {
    const before = await weigh()
    await together(sessions, async () => {
      const shared = turns > 1 ? await createSession() : undefined
      await inTurn(10, () => api.turn({ ...(shared ? { sessionId: shared } : { agentId }), text: question() }))
    })
    const grown = [...(await weigh())].map(([table, bytes]) => [
      table,
      (bytes - before.get(table)) / 1000 / (10 * sessions),
    ])
    return { name, ...Object.fromEntries(grown), all: grown.reduce((sum, [, kb]) => sum + kb, 0) }
  }

  // An index stores each word of the language once, which is no turn's cost.
  await measure('Warm-up', 10)
  const columns = [await measure('Ten turns to a session', 10), await measure('One turn to a session', 1)]
  const tables = Object.keys(columns[0]).filter((key) => columns.some((column) => column[key] > 0.1))
  printTable(
    'What a turn of 1 KB adds, with its indexes and after VACUUM FULL, in KB',
    columns,
    tables.map((key) => ({ label: key, key, ratio: false })),
  )
}
