import { sql } from 'kysely'
import { lendBlobs } from '../blobs/blobs.js'
import { query } from '../db/query.js'
import type { LockedSession } from './locked-session.js'
import { stoodAt } from './messages/history.js'
import type { ToolUse } from './messages/tables.js'

export interface Stretch {
  /** The conversation is copied as it stood at this sequence. */
  asOf: number
  /** The sequence of the last message to copy. Its calls and their results come with it. */
  through: number
}

const isCopied = sql`starts_with(body::text, '{"copied":true')`
const noResult = { text: 'Outcome unknown: the conversation was copied before this call had ended.', isError: true }
/** The part of an id that stays in its copy. The random end is replaced, so references are rewritten without a look-up. */
const keptLength = 19

/** What a copy takes of a session. Its secrets, and the names that others find it by, are left behind. */
export async function readCopiedSettings({ tx, id }: LockedSession) {
  const settings = query
    .selectFrom('sessions')
    .select(['title', 'defaultTitle', 'model', 'modelByAdmin', 'projectProfile', 'immutableRules', 'metadata'])
    .select(['clientTools', 'usesMemory', sql<string | null>`coalesce(subject_id, owner_id)`.as('subjectId')])
  return tx.one(settings.where('id', '=', id))
}

/** The id that a message, a frame or a segment has in a copy of its session. */
export const idInCopy = (copy: LockedSession, id: string) => id.slice(0, keptLength) + copy.id.slice(keptLength)

/**
 * Fills a new session with another's conversation, files and recording. The rows never leave the database. The copies
 * belong to no task, and are numbered from 1.
 */
export async function copyConversation(source: LockedSession, copy: LockedSession, { asOf, through }: Stretch) {
  const { tx, core } = copy
  const inSource = sql`session_id = ${source.id} and ${stoodAt(asOf)}`
  const chosen = sql`
    with leading_to as (
      select id, result_id from messages where ${inSource} and (sequence <= ${through} or kind = 'TOOL_USE' and (task_id is not null or ${isCopied}) and not exists (
        select from (select sequence as next_at from messages where ${inSource} and sequence > ${through} and kind in ('USER', 'ASSISTANT') order by sequence limit 1) as next
        where next_at < messages.sequence
      ))
    )
    select *, row_number() over (order by sequence)::int as place from messages
    where session_id = ${source.id} and id in (select id from leading_to union all select result_id from leading_to)`
  const size = await tx.one(sql<Record<'messages' | 'bytes' | 'turns', number>>`
    select count(*)::int as messages, coalesce(sum(pg_column_size(body)), 0)::float8 as bytes,
      count(*) filter (where kind = 'USER')::int as turns
    from (${chosen}) as chosen`)
  core.limits.threadMessages.check(size.messages, 'The number of messages to copy')
  core.limits.requestBytes.check(size.bytes, 'The stored size of the messages to copy')

  const ending = copy.id.slice(keptLength)
  const anew = (column: string) => sql`left(${sql.ref(column)}, ${sql.lit(keptLength)}) || ${ending}::text`
  const reference = '(?<!"text":)"((?:msg|frm|seg)_[0-9a-v]{15})[0-9a-v]{9}"'
  const body = sql`regexp_replace(body::text, ${reference}::text, ${String.raw`"\1${ending}"`}::text, 'g')`
  const calls = await tx.all(sql<ToolUse>`
    with chosen as (${chosen}), copied as (
      insert into messages (id, session_id, sequence, kind, body, removed, left_out, status, approved, repeatable, result_id, created_at)
      select ${anew('id')}, ${copy.id}, place, kind,
        case when task_id is null then ${body} else '{"copied":true,' || substr(${body}, 2) end::json, false, left_out, status, approved,
        case when task_id is null or kind <> 'TOOL_USE' then repeatable else coalesce(repeatable, status <> 'DONE') end,
        ${anew('resultId')}, created_at
      from chosen returning id, sequence, kind, result_id
    ), logged as (
      insert into events (session_id, sequence, created_at, type, data)
      select ${copy.id}, sequence, ${copy.now}, 'MessageAdded', json_build_object('messageId', id) from copied
    ), summarised as (
      insert into compactions (session_id, sequence, summary, covers_through, pinned_message_id, shortened_through, basis, learned_budget)
      select ${copy.id}, 0, summary, (select count(*) from chosen where sequence <= covers_through), ${anew('pinnedMessageId')},
        (select count(*) from chosen where sequence <= shortened_through), basis, learned_budget
      from compactions where session_id = ${source.id} and sequence <= ${through} and covers_through <= ${through}
      order by compactions.sequence desc limit 1
    )
    select id from copied where kind = 'TOOL_USE' and result_id is null order by sequence`)
  copy.change({ lastSequence: size.messages, turnCount: size.turns })
  for (const call of calls) {
    const result = copy.addMessage(null, 'TOOL_RESULT', { copied: true, toolUseId: call.id, ...noResult })
    copy.changeCall(call, { status: 'ERROR', resultId: result.id })
  }

  lendBlobs(tx, source.id, copy.id)
  tx.write(sql`
    insert into file_uses (file_id, session_id) select id, ${copy.id} from files
    where id in (select file_id from file_uses where session_id = ${source.id}) for key share`)
  tx.write(sql`
    insert into frames (id, session_id, number, "timestamp", image)
    select ${anew('id')}, ${copy.id}, number, "timestamp", image from frames where session_id = ${source.id}`)
  tx.write(sql`
    insert into transcript_segments (id, session_id, number, start, "end", text, terms)
    select ${anew('id')}, ${copy.id}, number, start, "end", text, terms from transcript_segments where session_id = ${source.id}`)
}
