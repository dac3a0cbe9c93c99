import { searchedChars } from '../../memory/index-messages.js'
import { createMemory, deleteMemory, listMemories, readMemories } from '../../memory/memories.js'
import { type MessageHit, searchMessages } from '../../memory/search-messages.js'
import type { Memory } from '../../memory/tables.js'
import { longestQuery, mostHits } from '../../search/query.js'
import { readMessages } from '../../sessions/messages/reads.js'
import { readSessions } from '../../sessions/session-reads.js'
import { builder } from '../builder.js'
import { workspaceArg, workspaceIdDescription, workspaceListField } from './connection.js'
import { link, time } from './fields.js'
import { nodeOf } from './node.js'
import { deleteField, inputField, payloadOf } from './payloads.js'
import { MessageRef, SessionRef } from './refs.js'
import { inputOf, objectOf } from './types.js'

export const MemoryRef = nodeOf<Memory>('Memory', 'memory', readMemories, {
  description: 'Something that agents keep about one user, across sessions.',
  fields: (t) => ({
    text: t.exposeString('text', { description: 'What is kept.' }),
    createdAt: t.expose('createdAt', time('When it was first kept.')),
    updatedAt: t.expose('updatedAt', time('When its text last changed.')),
  }),
})

workspaceListField('memories', "The caller's own, the newest first.", MemoryRef, listMemories, (arg) => ({
  endUserId: arg.string({ description: "For admins: this end user's." }),
}))

const CreateMemoryInput = inputOf('CreateMemoryInput', 'Something to keep about a user.', (t) => ({
  workspaceId: t.id({ description: workspaceIdDescription }),
  endUserId: t.string({ description: 'For admins. By default it is about the caller.' }),
  text: t.string({ description: 'Up to 1,000 characters. The same text is kept once.', required: true }),
}))

inputField(
  'createMemory',
  'Adds a memory.',
  { input: CreateMemoryInput, payload: payloadOf(MemoryRef, 'memory') },
  createMemory,
)
deleteField(
  'deleteMemory',
  'For its user, and for admins if that is an end user. No later request to a model holds it.',
  deleteMemory,
)

const MessageHitRef = objectOf<MessageHit>(
  'MessageHit',
  'A message that a search found, by its own words or those of its neighbours.',
  (t) => ({
    message: t.field(link(MessageRef, readMessages, 'id', "A user's message, or an answer.")),
    session: t.field(link(SessionRef, readSessions, 'sessionId', 'The session that holds it.')),
    excerpt: t.exposeString('excerpt', { description: 'About 400 characters of its text.' }),
    score: t.exposeFloat('score', { description: 'Higher is better. It compares only the hits of one search.' }),
  }),
)

builder.queryField('searchMessages', (t) =>
  t.field({
    description: `Searches the sessions that the caller sees, best first. The first ${searchedChars} characters of a message are searched.`,
    type: [MessageHitRef],
    args: {
      query: t.arg.string({
        description: `Plain text with no operators, up to ${longestQuery} characters.`,
        required: true,
      }),
      ...workspaceArg,
      agentId: t.arg.id({ description: "Only this agent's." }),
      endUserId: t.arg.string({ description: "Only this end user's." }),
      first: t.arg.int({ description: `How many hits: ${mostHits} at most.`, defaultValue: 10 }),
    },
    resolve: (_root, args, { core, actor }) => searchMessages(core, actor, args),
  }),
)
