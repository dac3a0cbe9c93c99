import { sql } from 'kysely'
import type { Actor } from '../access/actor.js'
import { audit } from '../access/audit.js'
import { endUserBy } from '../access/end-users.js'
import { authorize } from '../access/rules.js'
import { readBlobs } from '../blobs/blobs.js'
import { signLinkForAnHour } from '../blobs/links.js'
import type { Database } from '../db/database.js'
import type { Statement } from '../db/executor.js'
import { query } from '../db/query.js'
import { found } from '../lib/errors.js'
import { parseInput } from '../lib/input.js'
import type { SessionCore } from '../sessions/core.js'
import { contentOf } from '../sessions/messages/content.js'
import { ofType } from '../sessions/messages/parts.js'
import type { Message } from '../sessions/messages/tables.js'
import { toolFailed } from '../sessions/redaction.js'
import { endUserArgs } from './erase-end-user.js'

// An export is for the user to read, so it holds what they could read through the API and nothing that is kept from them.

/** A row may be of a megabyte. */
const rowsPerRead = 20

export function exportEndUser(core: SessionCore, actor: Actor, input: object): Promise<string> {
  const { endUserId, workspaceId } = parseInput(endUserArgs, input)
  return core.db.transaction(async (tx) => {
    const standing = await actor.enter(tx, workspaceId)
    authorize(standing, 'administer')
    const { id } = found(await tx.first(endUserBy(standing.workspaceId, endUserId)), 'End user')
    audit(tx, standing, 'exportEndUser', id)
    return `${core.publicUrl()}/exports/${id}?${signLinkForAnHour(core.vault, 'export', id)}`
  })
}

/** The rows as a JSON list. `after` gives those that follow a place, in its order. */
async function* listOf<Row, Place>(
  db: Database,
  start: Place,
  after: (place: Place) => Statement<Row & { place: Place }>,
  write: (row: Row) => AsyncIterable<string> | string = (row) => JSON.stringify({ ...row, place: undefined }),
): AsyncGenerator<string> {
  let separator = ''
  yield '['
  for (
    let rows = await db.all(after(start));
    rows.length > 0;
    rows = await db.all(after(rows.at(-1)?.place as Place))
  ) {
    for (const row of rows) {
      const text = write(row)
      yield separator
      yield* typeof text === 'string' ? [text] : text
      separator = ',\n'
    }
  }
  yield ']'
}

const opened = (fields: object) => JSON.stringify(fields).slice(0, -1)

function saidIn(message: Message): object {
  switch (message.kind) {
    case 'USER':
      return { content: contentOf(message), pageContext: ofType(message.body.parts, 'pageContext')[0]?.text }
    case 'ASSISTANT':
      return { content: contentOf(message), citations: message.body.citations }
    case 'TOOL_USE':
      return { toolName: message.body.toolName, input: message.body.input }
    case 'TOOL_RESULT': {
      const { toolUseId, isError, thrown, text } = message.body
      return { toolUseId, [isError ? 'error' : 'output']: thrown ? toolFailed : text }
    }
  }
}

async function* sessionAsJson(db: Database, session: { id: string }): AsyncGenerator<string> {
  const ofSession =
    <Row>(columns: string, table: string, key: string) =>
    (place: number) =>
      sql<Row & { place: number }>`
      select ${sql.raw(columns)}, ${sql.ref(key)} as place from ${sql.table(table)}
      where session_id = ${session.id} and ${sql.ref(key)} > ${place} order by place limit ${rowsPerRead}`
  yield `${opened({ ...session, place: undefined })},\n"tasks":`
  yield* listOf(db, 0, ofSession('id, prompt, metadata, status, created_at', 'tasks', 'queued_sequence'))
  yield ',\n"messages":'
  yield* listOf(db, 0, ofSession<Message>('*', 'messages', 'sequence'), (message) => {
    const { id, taskId, kind, createdAt, removed } = message
    return JSON.stringify({ id, taskId, kind, createdAt, removed, ...saidIn(message) })
  })
  yield ',\n"transcript":'
  yield* listOf(db, 0, ofSession('start, "end", text', 'transcript_segments', 'number'))
  yield ',\n"frames":'
  type Frame = { timestamp: number; image: { id: string; mediaType: string } }
  yield* listOf(
    db,
    0,
    ofSession<Frame>('"timestamp", image', 'frames', 'number'),
    async function* ({ timestamp, image }) {
      const [file] = await readBlobs(db, session.id, [image.id])
      yield JSON.stringify({ imageId: image.id, timestamp, mediaType: image.mediaType, base64: file?.base64 })
    },
  )
  yield '}'
}

/** An end user's data as JSON, a little at a time. Undefined once they have been erased. */
export async function openExport(db: Database, userId: string): Promise<AsyncIterable<string> | undefined> {
  const endUser = await db.first(sql`
    select end_user_id as id, coalesce(profiles.name, users.name) as name, groups,
      array(select server from mcp_grants where user_id = users.id order by server) as authorized_mcp_servers
    from users left join profiles on profiles.user_id = users.id where users.id = ${userId}`)
  const sessions = query
    .selectFrom('sessions')
    .innerJoin('agents', 'agents.id', 'sessions.agentId')
    .select(['sessions.id', 'sessions.id as place', 'agents.name as agent', 'sessions.createdAt'])
    .select(sql<string | null>`coalesce(title, default_title)`.as('title'))
    .where('sessions.ownerId', '=', userId)
    .orderBy('sessions.id')
    .limit(1000)
  async function* write() {
    yield `${opened({ exportedAt: new Date(), endUser })},\n"sessions":`
    const after = (id: string) => sessions.where('sessions.id', '>', id)
    yield* listOf(db, '', after, (session: { id: string }) => sessionAsJson(db, session))
    const own =
      <Row>(columns: string, table: string, owner: string, most: number) =>
      (id: string) =>
        sql<Row & { place: string }>`
        select ${sql.raw(columns)}, id as place from ${sql.table(table)}
        where ${sql.ref(owner)} = ${userId} and id > ${id} order by id limit ${most}`
    yield ',\n"memories":'
    yield* listOf(db, '', own('id, text, created_at', 'memories', 'user_id', 100))
    yield ',\n"feedback":'
    yield* listOf(db, '', own('message_id, rating, comment, created_at', 'feedback', 'author_id', 100))
    yield ',\n"files":'
    yield* listOf(
      db,
      '',
      own<{ id: string; blobId: string }>('id, name, media_type, blob_id', 'files', 'uploader_id', 100),
      async function* ({ blobId, ...file }) {
        yield JSON.stringify({ ...file, place: undefined, base64: (await readBlobs(db, file.id, [blobId]))[0]?.base64 })
      },
    )
    yield '}\n'
  }
  return endUser ? write() : undefined
}
