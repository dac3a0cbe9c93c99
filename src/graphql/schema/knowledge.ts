import { readFiles } from '../../documents/files.js'
import { addKnowledgeFile, deleteKnowledgeDoc, loadKnowledge } from '../../knowledge/load.js'
import { readDocContents, readDocDigests, readDocs, workspaceDocs } from '../../knowledge/reads.js'
import { type Hit, searchKnowledge } from '../../knowledge/search.js'
import type { Loaded } from '../../knowledge/store.js'
import type { KnowledgeDoc } from '../../knowledge/tables.js'
import { longestQuery, mostHits } from '../../search/query.js'
import { excerptOf } from '../../search/ranking.js'
import { builder } from '../builder.js'
import { workspaceArg, workspaceIdDescription, workspaceListField } from './connection.js'
import { optionalLink, time } from './fields.js'
import { FileRef } from './files.js'
import { lookUpField, nodeOf } from './node.js'
import { deleteField, inputField, payloadOf } from './payloads.js'
import { TextFileInput } from './text-files.js'
import { inputOf, objectOf } from './types.js'

const about = {
  url: 'Where a reader finds the original. Citations carry it.',
  groups: "With any, an end user's agent finds it only if they are in one of them.",
  language: 'BCP 47. By default it is detected.',
}
const keptGroups = `${about.groups} A document that is replaced keeps its own unless these are given.`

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
    sha256: t.string({
      description: 'Of its content as UTF-8, in hexadecimal.',
      resolve: async ({ id }, _args, context) => (await context.get(readDocDigests, id)).sha256,
    }),
    plainText: t.boolean({
      description: 'Its content is read as plain text, and not as Markdown.',
      resolve: async ({ id }, _args, context) => (await context.get(readDocDigests, id)).isPlain,
    }),
    chars: t.exposeInt('chars', { description: 'The length of its content, in Unicode characters.' }),
    url: t.exposeString('url', { description: about.url, nullable: true }),
    groups: t.exposeStringList('groups', { description: about.groups }),
    language: t.string({
      description: 'BCP 47. Null if it could not be told.',
      nullable: true,
      resolve: ({ language }) => language || null,
    }),
    file: t.field(optionalLink(FileRef, readFiles, 'fileId', 'The file that it was made from.')),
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
  excerpt: t.string({
    description: "About 400 characters of that section's source.",
    resolve: ({ text, terms, doc }) => excerptOf(text, terms) || doc.title,
  }),
  page: t.exposeInt('page', { description: 'From 1, where the source has pages.', nullable: true }),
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
    description:
      'A path that ends in `.txt` or `.text` is plain text, one in `.html` or `.htm` is a web page, and any other is Markdown.',
    type: [TextFileInput],
    required: true,
  }),
  groups: t.stringList({ description: keptGroups }),
  language: t.string({ description: about.language }),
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

const AddKnowledgeFileInput = inputOf('AddKnowledgeFileInput', 'An uploaded file to make a document of.', (t) => ({
  fileId: t.id({ description: "The document goes into this file's workspace.", required: true }),
  key: t.string({ description: "By default, the file's name without its extension." }),
  url: t.string({ description: about.url }),
  tags: t.stringList({ description: 'By default, its level-2 headings.' }),
  groups: t.stringList({ description: keptGroups }),
  language: t.string({ description: about.language }),
}))

inputField(
  'addKnowledgeFile',
  'For admins. Creates or replaces a document, and returns when it can be searched.',
  { input: AddKnowledgeFileInput, payload: payloadOf(DocRef, 'doc') },
  addKnowledgeFile,
)
deleteField('deleteKnowledgeDoc', 'For admins.', deleteKnowledgeDoc)
