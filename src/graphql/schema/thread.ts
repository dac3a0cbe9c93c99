import { exportThreads } from '../../recordings/thread/export.js'
import { importThread } from '../../recordings/thread/import.js'
import { builder } from '../builder.js'
import { SessionRef } from './refs.js'
import { SessionPayload } from './session-mutations.js'

builder.objectFields(SessionRef, (t) => ({
  thread: t.field({
    description: 'The conversation as a thread.json document. Null for an end user.',
    type: 'JSON',
    nullable: true,
    resolve: ({ id }, _args, context) =>
      context.forMembers(() => context.batch(exportThreads, id, (ids) => exportThreads(context.core.db, ids))),
  }),
}))

builder.mutationField('importThread', (t) =>
  t.field({
    description: 'Starts a session from a thread.json document. Not for end users.',
    type: SessionPayload,
    args: {
      agentId: t.arg.id({ description: 'The agent that carries the conversation on.', required: true }),
      thread: t.arg({ description: 'The document, or the text of its file.', type: 'JSON', required: true }),
    },
    resolve: (_root, { agentId, thread }, { core, actor }) => importThread(core, actor, agentId, thread),
  }),
)
