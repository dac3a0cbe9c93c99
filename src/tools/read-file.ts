import { sql } from 'kysely'
import { z } from 'zod'
import { mediaTypes } from '../documents/kinds.js'
import type { searchText } from '../knowledge/search-text.js'
import { citable } from '../search/passage.js'
import { longestQuery } from '../search/query.js'
import { offsetInput, outputOfStretch, type Stretch, stretchLength, stretchOf } from './read-on.js'
import { builtIn, ToolFault } from './tool.js'

/** It shows only what the session's own messages hold, so it needs no grant. */
export const readFile = builtIn({
  name: 'read_file',
  description: 'Reads on in a file that is attached to this conversation, or with `query` finds its best passages.',
  readOnly: true,
  grant: 'always',
  yields: true,
  appliesTo: ({ hasFiles }) => hasFiles,
  input: z.object({
    id: z.string().describe("The file's id."),
    offset: offsetInput,
    query: z.string().max(longestQuery).optional().describe('Key words to search the file for.'),
  }),
  async run({ id, offset = 0, query }, { core, actor, assignment }) {
    const [from, length] = query ? [0, core.limits.documentBytes.value] : [offset, stretchLength(core.limits)]
    const file = await core.db.first(sql<Stretch>`
      select null as key, name as title, null as url, chars, ${stretchOf('text', sql`media_type = ${mediaTypes.pdf}`, from, length)}
      from file_uses join files on id = file_id where session_id = ${assignment.task.sessionId} and file_id = ${id}`)
    if (!file?.chars) throw new ToolFault('No file with text and with that id is attached to this conversation.')
    if (!query) return outputOfStretch(file, offset + length)
    const input = {
      key: file.title,
      content: file.text,
      format: file.page ? ('pages' as const) : ('markdown' as const),
      query,
    }
    const hits = await core.apart.run<typeof searchText>(actor.userId, {
      module: 'knowledge/search-text',
      name: 'searchText',
      input,
    })
    const passages = hits.map((hit) => citable({ key: null, title: file.title, ...hit }))
    return hits.length > 0 ? { text: JSON.stringify(hits), passages } : 'Nothing in the file matches.'
  },
})
