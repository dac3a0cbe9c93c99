import { importThread } from '../../recordings/thread/import.js'
import { forkSession } from '../../sessions/fork.js'
import { createSession, deleteSession, updateSession } from '../../sessions/sessions.js'
import { builder, enumOf } from '../builder.js'
import { Visibility } from './enums.js'
import { deleteField, inputField, payloadOf, updateField } from './payloads.js'
import { SessionRef } from './refs.js'
import { about } from './sessions.js'
import { type InputFields, inputOf } from './types.js'

const EnvVarInput = inputOf('EnvVarInput', 'A secret of one session.', (t) => ({
  name: t.string({ description: 'Letters, digits and `_`.', required: true }),
  value: t.string({ description: 'Stored encrypted, and never returned.', required: true }),
}))

const ClientToolInput = inputOf(
  'ClientToolInput',
  'A tool that the client runs: the task waits for `submitToolResult`. The write policy does not apply.',
  (t) => ({
    name: t.string({
      description: "1 to 64 letters, digits, `_` or `-`, and not the name of a server's tool.",
      required: true,
    }),
    description: t.string({ description: 'Tells the model what it is for.', required: true }),
    inputSchema: t.field({
      description: 'A JSON Schema of type object, which every call is checked against.',
      type: 'JSON',
      required: true,
    }),
  }),
)

const MessageRole = enumOf('MessageRole', 'Who said something.', { USER: 'The user.', ASSISTANT: 'The agent.' })

const MessageInput = inputOf('MessageInput', 'A message of a conversation that was held elsewhere.', (t) => ({
  role: t.field({ description: 'Who said it.', type: MessageRole, required: true }),
  text: t.string({ description: 'What they said.', required: true }),
  createdAt: t.field({ description: 'When. It defaults to now, and does not affect the order.', type: 'DateTime' }),
}))

const settingFields = (t: InputFields) => ({
  title: t.string({ description: about.title }),
  visibility: t.field({ description: about.visibility, type: Visibility }),
  model: t.string({ description: about.model }),
  projectProfile: t.field({ description: about.projectProfile, type: 'JSON' }),
  metadata: t.field({ description: about.metadata, type: 'JSON' }),
  mcpEnv: t.field({ description: about.mcpEnv, type: [EnvVarInput] }),
  clientTools: t.field({ description: about.clientTools, type: [ClientToolInput] }),
})

const CreateSessionInput = inputOf('CreateSessionInput', 'A new session.', (t) => ({
  ...settingFields(t),
  agentId: t.id({ description: 'The agent to talk to.', required: true }),
  endUserId: t.string({
    description: 'For admins: the session belongs to this end user, with the settings given here.',
  }),
  visibility: t.field({ description: about.visibility, type: Visibility, defaultValue: 'PRIVATE' }),
  immutableRules: t.stringList({ description: about.immutableRules }),
  messages: t.field({ description: 'A history to start from, the oldest first. No task runs.', type: [MessageInput] }),
  idempotencyKey: t.string({
    description: 'For a day, a repeat by the same user returns the first session. With other input it is a CONFLICT.',
  }),
}))

const UpdateSessionInput = inputOf('UpdateSessionInput', 'Changes to a session.', settingFields)

const SessionPayload = payloadOf(SessionRef, 'session')

inputField(
  'createSession',
  'Starts a session with settings of its own. Without any, `sendMessage` can start one.',
  { input: CreateSessionInput, payload: SessionPayload },
  createSession,
)
updateField(
  'updateSession',
  "For the session's owner and admins.",
  { input: UpdateSessionInput, payload: SessionPayload },
  updateSession,
)

deleteField(
  'deleteSession',
  "For the session's owner and admins. Cancels its tasks, ends its subscriptions with NOT_FOUND and erases its content.",
  deleteSession,
)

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

builder.mutationField('forkSession', (t) =>
  t.field({
    description:
      "Starts a private session of the caller's with another's settings and history, and without its `mcpEnv`. It outlives its source.",
    type: SessionPayload,
    args: {
      id: t.arg.id({ description: 'The session to copy.', required: true }),
      throughMessageId: t.arg.id({
        description: 'The last message to copy, with its calls and their results. Default: all.',
      }),
    },
    resolve: (_root, { id, throughMessageId }, { core, actor }) => forkSession(core, actor, id, throughMessageId),
  }),
)
