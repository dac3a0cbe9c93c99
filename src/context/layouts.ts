import { sql } from 'kysely'
import type { Executor } from '../db/executor.js'
import { firstChars, lastChars } from '../lib/text.js'
import { searchedChars, wordsOfMessage } from '../memory/index-messages.js'
import { ofType } from '../sessions/messages/parts.js'
import type { Message } from '../sessions/messages/tables.js'
import { previewLength } from './sections.js'
import type { ContextBuild, ContextSection, Layout } from './tables.js'

// A turn's sections would repeat much that is stored already, so its layout points to that.

const mostQuoted = 12
const isHistory = ({ kind }: ContextSection) => kind === 'HISTORY'

/** The sections before the history, which seldom change from call to call. */
export const leadOf = (sections: readonly ContextSection[]) => sections.slice(0, sections.findIndex(isHistory))

/** What `wordsOfMessage` reads. */
function wordsOf(message: Message): string {
  if (message.kind !== 'USER' && message.kind !== 'ASSISTANT') return ''
  const texts = message.kind === 'USER' ? ofType(message.body.parts, 'text') : ofType(message.body.blocks, 'text')
  return texts.map(({ text }) => text).join(' ')
}

const openingOf = (texts: string[]) => firstChars(texts.join('\n'), previewLength)
const closingOf = (latestFirst: string[]) => lastChars(latestFirst.toReversed().join('\n'), previewLength)

/** The first few of the messages, if `cut` makes exactly this text of them. */
function sourcesOf(text: string | undefined, messages: Message[], cut: (texts: string[]) => string) {
  const texts: string[] = []
  for (const message of messages) {
    const words = wordsOf(message)
    if (words.length > searchedChars) break
    texts.push(words)
    if (cut(texts) === text) return messages.slice(0, texts.length).map(({ sequence }) => sequence)
  }
  return undefined
}

export function shortLayout(all: readonly ContextSection[], lead: string, history: readonly Message[]): Layout {
  const [section, ...extras] = all.slice(all.findIndex(isHistory)) as [ContextSection, ...ContextSection[]]
  const opening = sourcesOf(section.preview, history.slice(0, mostQuoted), openingOf)
  const closing = sourcesOf(section.ending, history.slice(-mostQuoted).reverse(), closingOf)
  const short = { ...section, ...(opening && { preview: '' }), ...(closing && { ending: undefined }) }
  return { lead, sections: [short, ...extras], opening, closing }
}

/** The whole sections of each of these builds, which the actor has reached. */
export async function readSections(db: Executor, ids: readonly string[]) {
  const textsAt = (list: string) => sql`array(
    select (select ${wordsOfMessage} from messages where session_id = build.session_id and sequence = place::int)
    from json_array_elements_text(places -> ${sql.lit(list)}) as place
  )`
  type Row = Pick<ContextBuild, 'id' | 'layout'> & Record<'opening' | 'closing', string[]>
  const rows = await db.all(sql<Row & { lead: Pick<Layout, 'sections'> | null }>`
    select id, layout, ${textsAt('opening')} as opening, ${textsAt('closing')} as closing, (
      select value from request_parts where hash = places ->> 'lead'
        and owner_id in (build.session_id, (select agent_id from sessions where id = build.session_id)) limit 1
    ) as lead
    from context_builds as build, lateral (select case when starts_with(layout::text, '{"lead"') then layout end as places) as short
    where id = any(${ids}::text[])`)
  return new Map(
    rows.map(({ id, layout, lead, opening, closing }) => {
      const [first, ...rest] = layout.sections
      const previews = {
        ...(layout.opening && { preview: openingOf(opening) }),
        ...(layout.closing && { ending: closingOf(closing) }),
      }
      return [id, [...(lead?.sections ?? []), ...(first ? [{ ...first, ...previews }] : []), ...rest]]
    }),
  )
}
