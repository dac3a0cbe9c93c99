import { createSession, deleteSession, updateSession } from '../../sessions/sessions.js'
import { Visibility } from './enums.js'
import { deleteField, inputField, payloadOf, updateField } from './payloads.js'
import { SessionRef } from './refs.js'
import { about } from './sessions.js'
import { inputOf } from './types.js'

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

const CreateSessionInput = inputOf('CreateSessionInput', 'A new session.', (t) => ({
  agentId: t.id({ description: 'The agent to talk to.', required: true }),
  endUserId: t.string({
    description: 'For admins: the session belongs to this end user, with the settings given here.',
  }),
  title: t.string({ description: about.title }),
  visibility: t.field({ description: about.visibility, type: Visibility, defaultValue: 'PRIVATE' }),
  model: t.string({ description: about.model }),
  projectProfile: t.field({ description: about.projectProfile, type: 'JSON' }),
  immutableRules: t.stringList({ description: about.immutableRules }),
  metadata: t.field({ description: about.metadata, type: 'JSON' }),
  mcpEnv: t.field({ description: about.mcpEnv, type: [EnvVarInput] }),
  clientTools: t.field({ description: about.clientTools, type: [ClientToolInput] }),
}))

const UpdateSessionInput = inputOf('UpdateSessionInput', 'Changes to a session.', (t) => ({
  title: t.string({ description: about.title }),
  visibility: t.field({ description: about.visibility, type: Visibility }),
  model: t.string({ description: about.model }),
  projectProfile: t.field({ description: about.projectProfile, type: 'JSON' }),
  metadata: t.field({ description: about.metadata, type: 'JSON' }),
  mcpEnv: t.field({ description: about.mcpEnv, type: [EnvVarInput] }),
  clientTools: t.field({ description: about.clientTools, type: [ClientToolInput] }),
}))

export const SessionPayload = payloadOf(SessionRef, 'session')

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
