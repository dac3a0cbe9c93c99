import { deleteKnowledgeDoc, type Loaded, loadKnowledge } from '../../knowledge/load.js'
import { readDocContents, readDocs, workspaceDocs } from '../../knowledge/reads.js'
import { excerptOf, type Hit, longestQuery, mostHits, searchKnowledge } from '../../knowledge/search.js'
import type { KnowledgeDoc } from '../../knowledge/tables.js'
import { builder } from '../builder.js'
import { workspaceArg, workspaceIdDescription, workspaceListField } from './connection.js'
import { time } from './fields.js'
import { lookUpField, nodeOf } from './node.js'
import { deleteField, inputField } from './payloads.js'
import { TextFileInput } from './text-files.js'
import { inputOf, objectOf } from './types.js'

const DocRef = nodeOf<KnowledgeDoc>('KnowledgeDoc', 'knowledgeDoc', readDocs, {
  description: "A document that the workspace's agents can search and read.",
  fields: (t) => ({
    key: t.exposeString('key', {
      description: 'Its path without the extension: `guides/setup`. Unique in its workspace.',
    }),
    title: t.exposeString('title', {
      description: 'From the front matter, else the first heading, else the file name.',
    }),
    summary: t.exposeString('summary', { description: 'The first 500 characters of prose.' }),
    tags: t.exposeStringList('tags', {
      description: "The front matter's tags, then the level-2 headings: lower case, 30 characters each, 10 at most.",
    }),
    content: t.string({
      description: 'Its text, without a byte order mark and with line feeds for line ends.',
      resolve: async ({ id }, _args, context) => (await context.get(readDocContents, id)).content,
    }),
    chars: t.exposeInt('chars', { description: 'The length of its content, in Unicode characters.' }),
    embedded: t.boolean({
      description: 'Embeddings are made in the background. Without them, search goes by words alone.',
      resolve: ({ embeddedWith }, _args, { core }) => embeddedWith === core.meaning?.embedder.id,
    }),
    updatedAt: t.expose('updatedAt', time('When its content last changed.')),
  }),
})

lookUpField('knowledgeDoc', DocRef, readDocs)

const HitRef = objectOf<Hit>('KnowledgeHit', 'A document that a search found.', (t) => ({
  doc: t.expose('doc', { description: 'The document.', type: DocRef }),
  heading: t.exposeString('heading', { description: 'Of its best section. Null for its opening.', nullable: true }),
  excerpt: t.string({ description: "About 400 characters of that section's source.", resolve: excerptOf }),
  score: t.exposeFloat('score', { description: 'Higher is better. It compares only the hits of one search.' }),
}))

workspaceListField('knowledgeDocs', "A workspace's documents, by key.", DocRef, workspaceDocs, (arg) => ({
  tag: arg.string({ description: 'Only those with this tag.' }),
  keyPrefix: arg.string({ description: 'Only those whose key starts with this.' }),
}))

builder.queryField('searchKnowledge', (t) =>
  t.field({
    description: 'Best first, one hit for each document.',
    type: [HitRef],
    args: {
      ...workspaceArg,
      query: t.arg.string({
        description: `Plain text as a person would type it, up to ${longestQuery} characters. It has no operators.`,
        required: true,
      }),
      first: t.arg.int({ description: `How many hits: ${mostHits} at most.`, defaultValue: 10 }),
    },
    resolve: (_root, args, { core, actor }) => searchKnowledge(core, actor, args),
  }),
)

const LoadKnowledgeInput = inputOf('LoadKnowledgeInput', 'Documents to store.', (t) => ({
  workspaceId: t.id({ description: workspaceIdDescription }),
  files: t.field({
    description: 'A path that ends in `.txt` or `.text` is plain text, and any other is Markdown.',
    type: [TextFileInput],
    required: true,
  }),
}))

const LoadKnowledgePayload = objectOf<Loaded>('LoadKnowledgePayload', 'What a load did.', (t) => ({
  docs: t.expose('docs', { description: 'One for each file, in order.', type: [DocRef] }),
  created: t.exposeInt('created', { description: 'How many keys were new.' }),
  updated: t.exposeInt('updated', { description: 'How many documents were replaced. They keep their ids.' }),
  unchanged: t.exposeInt('unchanged', { description: 'How many were already stored as given.' }),
}))

inputField(
  'loadKnowledge',
  'For admins. Creates or replaces documents by key, all or none.',
  { input: LoadKnowledgeInput, payload: LoadKnowledgePayload },
  loadKnowledge,
)
deleteField('deleteKnowledgeDoc', 'For admins.', deleteKnowledgeDoc)
