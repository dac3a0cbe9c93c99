import { sql } from 'kysely'
import { z } from 'zod'
import { loadKnowledge } from '../knowledge/load.js'
import { allowsKey, docsIn } from '../knowledge/scope.js'
import { findPassages } from '../knowledge/search.js'
import { keyOfPath, normalizePath } from '../lib/file-path.js'
import { filledText } from '../lib/input.js'
import { offsetInput, outputOfStretch, type Stretch, stretchLength, stretchOf } from './read-on.js'
import { builtIn, notForEndUsers, ToolFault } from './tool.js'

const hitCount = 5

export const searchKnowledge = builtIn({
  name: 'search_knowledge',
  description: "Searches the workspace's documents, and gives the best passage of each of the best few.",
  readOnly: true,
  input: z.object({ query: filledText.describe('Key words, or a question in plain words.') }),
  async run({ query }, { core, assignment }) {
    const passages = await findPassages(core, assignment.agent.knowledge, query, hitCount)
    const text = JSON.stringify(passages.map(({ ref: _ref, ...shown }) => shown))
    return passages.length > 0 ? { text, passages, onlyPassages: true } : 'No document matches.'
  },
})

export const readKnowledge = builtIn({
  name: 'read_knowledge',
  description: "Reads one of the workspace's documents.",
  readOnly: true,
  input: z.object({
    key: z.string().describe('As a search gives it.'),
    offset: offsetInput,
  }),
  async run({ key, offset = 0 }, { core: { db, limits }, assignment }) {
    const length = stretchLength(limits)
    const read = (name: string) =>
      db.first(sql<Stretch>`
        select key, title, url, chars, ${stretchOf('content', sql`format = 'pages'`, offset, length)}
        from knowledge_docs where key = ${name} and ${docsIn(assignment.agent.knowledge)}`)
    const doc = (await read(normalizePath(key))) ?? (await read(keyOfPath(normalizePath(key))))
    if (!doc) throw new ToolFault(`There is no document "${key}". Search for it to find its key.`)
    return outputOfStretch(doc, offset + length)
  },
})

export const saveKnowledge = builtIn({
  name: 'save_knowledge',
  description: 'Creates or replaces a document, which everyone in the workspace can then find.',
  readOnly: false,
  appliesTo: notForEndUsers,
  input: z.object({
    key: filledText.describe('A path without an extension, such as notes/release-steps.'),
    content: z.string().describe('The whole document, in Markdown.'),
  }),
  async run({ key, content }, { core, actor, assignment }) {
    if (!allowsKey(assignment.agent.knowledge, normalizePath(key)))
      throw new ToolFault(
        `Not run: this agent's keys must start with one of: ${assignment.agent.knowledge.prefixes[0]?.join(', ')}.`,
      )
    const input = {
      workspaceId: assignment.task.workspaceId,
      files: [{ path: `${key.replace(/\.md$/i, '')}.md`, content }],
    }
    const { docs, created } = await loadKnowledge(core, actor, input)
    return `${created ? 'Created' : 'Saved'} ${docs[0]?.key}.`
  },
})
