import { createToken } from '../../access/create-token.js'
import type { Token } from '../../access/tables.js'
import { readFixedTokens, readTokens, revokeToken } from '../../access/tokens.js'
import { readWorkspaces } from '../../access/workspaces.js'
import { builder } from '../builder.js'
import { optionalLink, optionalTime, time } from './fields.js'
import { nodeOf } from './node.js'
import { deleteField, inputField } from './payloads.js'
import { TokenRef, WorkspaceRef } from './refs.js'
import { aboutSecretKey } from './secrets.js'
import { inputOf, objectOf } from './types.js'

const about = { name: 'What it is for.', readOnly: 'A read-only token calls no mutation.' }

nodeOf(TokenRef, 'token', readTokens, {
  description: 'A credential. A revoked one is no longer found.',
  fields: (t) => ({
    name: t.exposeString('name', { description: about.name }),
    readOnly: t.exposeBoolean('readOnly', { description: about.readOnly }),
    workspace: t.field(optionalLink(WorkspaceRef, readWorkspaces, 'workspaceId', 'The one that it is confined to.')),
    revocable: t.boolean({
      description: 'False for the admin token, which a setting replaces instead.',
      resolve: async ({ id }, _args, context) => !(await context.find(readFixedTokens, id)),
    }),
    expiresAt: t.expose('expiresAt', optionalTime('Null if it never expires.')),
    lastUsedAt: t.expose('usedAt', optionalTime('To the minute. Null if it was never used.')),
    createdAt: t.expose('createdAt', time('When it was made.')),
  }),
})

builder.queryField('viewerToken', (t) =>
  t.field({
    description: 'The token of this request. Null for an end user.',
    type: TokenRef,
    nullable: true,
    resolve: (_root, _args, context) => context.find(readTokens, context.actor.token.id),
  }),
)

const EndUserInput = inputOf(
  'EndUserInput',
  "A customer of the partner's product, created on first use. Not a member: sees only their own sessions.",
  (t) => ({
    id: t.string({ description: 'The id that your own system knows them by.', required: true }),
    name: t.string({ description: 'For display. Default: the name given last, or else the id.' }),
    agentIds: t.idList({ description: 'The agents that this token may talk to: 1 to 200.', required: true }),
    groups: t.stringList({
      description: "Such as the customer's company. Tools are told them. Default: those given last, or else none.",
    }),
    canApprove: t.boolean({
      description: "Lets it call `decideToolUse`. Otherwise approvals are for the workspace's admins.",
      defaultValue: false,
    }),
  }),
)

const CreateTokenInput = inputOf(
  'CreateTokenInput',
  "A new token. Without `memberId` or `endUser`, it acts as the caller's own user.",
  (t) => ({
    name: t.string({ description: about.name, required: true }),
    workspaceId: t.id({
      description: "Confines it to one workspace. A confined token's tokens are confined as it is.",
    }),
    memberId: t.id({
      description:
        "Acts as this member, in that member's workspace only. For admins, and not for a role above their own.",
    }),
    endUser: t.field({
      description: 'Acts as this end user. For admins. It expires in an hour by default.',
      type: EndUserInput,
    }),
    readOnly: t.boolean({ description: about.readOnly, defaultValue: false }),
    expiresAt: t.field({
      description: "Brought forward to the expiry of the caller's token, if that is sooner.",
      type: 'DateTime',
    }),
    idempotencyKey: t.string({ description: aboutSecretKey }),
  }),
)

const CreateTokenPayload = objectOf<{ token: Token; secret: string }>('CreateTokenPayload', 'A new token.', (t) => ({
  token: t.expose('token', { description: 'What is stored of it.', type: TokenRef }),
  secret: t.exposeString('secret', { description: 'Shown once; only its hash is stored.' }),
}))

inputField(
  'createToken',
  "Makes a token that is never wider or longer-lived than the caller's.",
  { input: CreateTokenInput, payload: CreateTokenPayload },
  createToken,
)

deleteField(
  'revokeToken',
  "For its user and its workspace's admins. Ends its subscriptions, and the end users' tokens that it made.",
  revokeToken,
)
