import { sql } from 'kysely'
import type { Database } from '../db/database.js'
import type { EmbedSome } from '../knowledge/embed.js'
import { firstChars } from '../lib/text.js'
import { monthlyBudgetSpent } from '../usage/budget.js'
import { wordsOfMessage } from './index-messages.js'

// There are many more messages than documents, so their vectors keep one byte of each value, and are compared here.

const [batchSize, longestText] = [32, 2000]

function packed(vector: readonly number[]): Buffer {
  const scale = 127 / vector.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE)
  return Buffer.from(Int8Array.from(vector, (value) => Math.round(value * scale)).buffer)
}

function similarity(asked: readonly number[], bytes: Uint8Array): number {
  const values = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length)
  let [dot, squares] = [0, 0]
  for (let index = 0; index < values.length; index++) {
    const value = values[index] as number
    dot += value * (asked[index] ?? 0)
    squares += value * value
  }
  return dot / Math.sqrt(squares || 1)
}

/** The nearest first. */
export const nearest = (asked: readonly number[], rows: readonly { id: string; vector: Uint8Array | null }[]) =>
  rows
    .flatMap(({ id, vector }) => (vector ? { id, score: similarity(asked, vector) } : []))
    .sort((a, b) => b.score - a.score)

const sources = {
  memories: sql`text`,
  message_search: sql`(select ${wordsOfMessage} from messages where id = own.id)`,
}

/** Embeds some of the memories and messages that ask for it. Gives false once none is left. */
export async function embedSomeOfMemory(db: Database, model: string, embed: EmbedSome): Promise<boolean> {
  for (const [table, text] of Object.entries(sources)) {
    const rows = await db.all(sql<{ id: string; workspaceId: string; text: string }>`
      select id, workspace_id, ${text} as text from ${sql.table(table)} own
      where embedded_with = '' and not ${monthlyBudgetSpent(sql`own.workspace_id`)} order by id desc limit ${batchSize}`)
    if (rows.length === 0) continue
    const vectors = await embed(rows.map((row) => ({ ...row, text: firstChars(row.text, longestText) })))
    await db.transaction(async (tx) => {
      for (const [index, row] of rows.entries()) {
        const vector = vectors[index]
        // A memory may have been given another text meanwhile.
        tx.write(sql`
          update ${sql.table(table)} own set embedded_with = ${model}, vector = ${vector ? packed(vector) : null}
          where id = ${row.id} and ${text} = ${row.text}`)
      }
    }, 'upkeep')
    return true
  }
  return false
}
