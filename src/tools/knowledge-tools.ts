import { z } from 'zod'
import { loadKnowledge } from '../knowledge/load.js'
import { readExcerptByKey } from '../knowledge/reads.js'
import { findPassages } from '../knowledge/search.js'
import { keyOfPath, normalizePath } from '../lib/file-path.js'
import { filledText } from '../lib/input.js'
import { builtIn, notForEndUsers, ToolFault } from './tool.js'

const hitCount = 5
const pageLength = 30_000

export const searchKnowledge = builtIn({
  name: 'search_knowledge',
  description: "Searches the workspace's documents, and gives the best passage of each of the best few.",
  readOnly: true,
  input: z.object({ query: filledText.describe('Key words, or a question in plain words.') }),
  async run({ query }, { core, assignment }) {
    const passages = await findPassages(core, assignment.task.workspaceId, query, hitCount)
    return passages.length > 0 ? JSON.stringify(passages) : 'No document matches.'
  },
})

export const readKnowledge = builtIn({
  name: 'read_knowledge',
  description: "Reads one of the workspace's documents.",
  readOnly: true,
  input: z.object({
    key: z.string().describe('As a search gives it.'),
    offset: z.int().min(0).max(1_000_000_000).optional().describe('The character to read on from, in a long document.'),
  }),
  async run({ key, offset = 0 }, { core: { db, limits }, assignment }) {
    const length = Math.min(pageLength, Math.ceil(limits.toolOutputChars.value * 0.9))
    const read = (name: string) => readExcerptByKey(db, assignment.task.workspaceId, name, offset, length)
    const doc = (await read(normalizePath(key))) ?? (await read(keyOfPath(normalizePath(key))))
    if (!doc) throw new ToolFault(`There is no document "${key}". Search for it to find its key.`)
    const end = offset + length
    return end < doc.chars ? `${doc.text}\n[Of ${doc.chars} characters. Read on with offset ${end}.]` : doc.text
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
    const input = {
      workspaceId: assignment.task.workspaceId,
      files: [{ path: `${key.replace(/\.md$/i, '')}.md`, content }],
    }
    const { docs, created } = await loadKnowledge(core, actor, input)
    return `${created ? 'Created' : 'Saved'} ${docs[0]?.key}.`
  },
})
