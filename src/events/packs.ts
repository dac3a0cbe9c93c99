// Once a response is a message, its deltas need no text of their own. Each unbroken stretch of them becomes one row at
// the stretch's last sequence, which says where in the message's text each delta ends and when it was stored.

import { createHash } from 'node:crypto'
import { sql } from 'kysely'
import type { Executor } from '../db/executor.js'
import { anyOf } from '../db/query.js'
import type { Transaction } from '../db/transaction.js'
import { unique } from '../lib/collections.js'
import type { SessionEvent } from './tables.js'

interface Pack {
  messageId: string
  /** Where the stretch starts in the message's text and in its thinking, in bytes of UTF-8. */
  from: [number, number]
  /** For each delta: `!` if it is thinking, its bytes, and the milliseconds since the one before, as `shortNumber`s. */
  steps: string
}

export const packType = 'PackedDeltas'
type PackRow = Omit<SessionEvent, 'type' | 'data'> & { type: typeof packType; data: Pack }
export type StoredEvent = SessionEvent | PackRow
type Block = { type: string; text?: string }

/** So that a page of the log never unpacks much more than it gives. */
const mostPerPack = 200

const joined = (blocks: readonly Block[], type: string) =>
  blocks.map((block) => (block.type === type ? block.text : '')).join('')
const md5 = (text: string) => createHash('md5').update(text).digest('hex')

/** For the holder of the session's lock. It changes nothing unless the deltas from `from` on are exactly the blocks' text. */
export function packDeltas(
  tx: Transaction,
  sessionId: string,
  from: number,
  messageId: string,
  blocks: readonly Block[],
): void {
  tx.writeRaw(packSql, [sessionId, from, messageId, md5(joined(blocks, 'text')), md5(joined(blocks, 'thinking'))])
}

/** One character from `0` on if it is small, and otherwise its digits in brackets. */
const shortNumber = (name: string) =>
  `case when ${name} between 0 and 78 then chr(48 + ${name}::int) else concat('(', ${name}, ')') end`
const numberOf = (short = '') => (short.length > 1 ? Number(short.slice(1, -1)) : short.charCodeAt(0) - 48)
const step = /(!?)(\(-?\d+\)|.)(\(-?\d+\)|.)/g

const packSql = `
  with delta as (
    select sequence, created_at, task_id, type = 'ThinkingDelta' as thinks, data ->> 'text' as text from events
    where session_id = $1 and sequence >= $2 and type in ('TextDelta', 'ThinkingDelta')
  ), gone as (
    delete from events where session_id = $1 and sequence >= $2 and type in ('TextDelta', 'ThinkingDelta') and (
      select count(*) > 1 and md5(coalesce(string_agg(text, '' order by sequence) filter (where not thinks), '')) = $4
        and md5(coalesce(string_agg(text, '' order by sequence) filter (where thinks), '')) = $5
      from delta
    )
    returning sequence
  ), placed as (
    select sequence, created_at, task_id, thinks, octet_length(text) as bytes,
      sequence - row_number() over so_far as stretch, (sequence - $2) / ${mostPerPack} as part,
      sum(case when thinks then 0 else octet_length(text) end) over so_far as text_end,
      sum(case when thinks then octet_length(text) else 0 end) over so_far as thinking_end,
      coalesce(round(extract(epoch from created_at - lag(created_at) over so_far) * 1000), 0) as ms
    from delta where (select count(*) > 0 from gone) window so_far as (order by sequence)
  )
  insert into events (session_id, sequence, created_at, task_id, type, data)
  select $1, max(sequence), (array_agg(created_at order by sequence))[1], min(task_id), '${packType}', json_build_object(
    'messageId', $3::text,
    'from', array[min(text_end - case when thinks then 0 else bytes end), min(thinking_end - case when thinks then bytes else 0 end)],
    'steps', string_agg(concat(case when thinks then '!' end, ${shortNumber('bytes')}, ${shortNumber('ms')}), '' order by sequence)
  )
  from placed group by stretch, part`

const stepsOf = ({ data }: PackRow) => [...data.steps.matchAll(step)]

function* deltasIn(row: PackRow, texts: [Buffer, Buffer]): Generator<SessionEvent> {
  const { sessionId, taskId, data } = row
  const [steps, offsets] = [stepsOf(row), [...data.from]]
  let time = row.createdAt.getTime()
  for (const [index, [, thinks, size, gap]] of steps.entries()) {
    const kind = thinks ? 1 : 0
    const [bytes, ms] = [numberOf(size), numberOf(gap)]
    const start = offsets[kind] ?? 0
    offsets[kind] = start + bytes
    if (index > 0) time += ms
    const delta = { messageId: data.messageId, text: texts[kind].toString('utf8', start, start + bytes) }
    const place = { sessionId, taskId, sequence: row.sequence - steps.length + 1 + index, createdAt: new Date(time) }
    yield { ...place, type: kind ? 'ThinkingDelta' : 'TextDelta', data: delta }
  }
}

/** For each list of rows, its first `limit` events after the cursor, as they were before packing. Undefined if its session has gone. */
export async function unpack(db: Executor, lists: readonly { rows: StoredEvent[]; after: number }[], limit: number) {
  const needed = lists.map(({ rows, after }) => {
    let count = 0
    return rows.filter((row) => {
      const isWithin = count < limit
      if (isWithin) count += row.type === packType ? Math.min(stepsOf(row).length, row.sequence - after) : 1
      return isWithin
    })
  })
  const ids = unique(needed.flat().flatMap((row) => (row.type === packType ? row.data.messageId : [])))
  const bodies =
    ids.length > 0
      ? await db.all(
          sql<{ id: string; body: { blocks: Block[] } }>`select id, body from messages where id = ${anyOf(ids)}`,
        )
      : []
  const texts = new Map(
    bodies.map(({ id, body: { blocks } }) => [
      id,
      ['text', 'thinking'].map((type) => Buffer.from(joined(blocks, type))) as [Buffer, Buffer],
    ]),
  )

  return needed.map((rows, index) => {
    if (rows.some((row) => row.type === packType && !texts.has(row.data.messageId))) return undefined
    const events = rows.flatMap((row) =>
      row.type === packType ? [...deltasIn(row, texts.get(row.data.messageId) as [Buffer, Buffer])] : row,
    )
    return events.filter(({ sequence }) => sequence > (lists[index]?.after ?? 0)).slice(0, limit)
  })
}
