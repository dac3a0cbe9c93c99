import {
  createIdentityProvider,
  deleteIdentityProvider,
  listIdentityProviders,
  providerDefaults,
  readIdentityProviders,
  updateIdentityProvider,
} from '../../access/jwt/identity-providers.js'
import type { IdentityProvider } from '../../access/tables.js'
import { builder } from '../builder.js'
import { workspaceArg, workspaceIdDescription } from './connection.js'
import { time } from './fields.js'
import { nodeOf } from './node.js'
import { deleteField, inputField, payloadOf, updateField } from './payloads.js'
import { inputOf } from './types.js'

const about = {
  issuer: 'The `iss` of its JWTs, to the letter.',
  audience: 'What their `aud` is, or holds. No other provider of the installation has the same pair.',
  jwksUrl: 'Where its public keys are.',
  agentIds: 'The agents that its users may talk to: 1 to 200.',
  canApprove: 'Lets its users approve their own calls, unless a policy asks for staff.',
  idClaim: "The claim that holds the user's id. Here and in the other claims, `a.b` reaches into an object.",
  idPrefix: "Put before that claim to make the `endUserId`. A workspace's different issuers need different ones.",
  nameClaim: "The claim that holds the user's name.",
  groupsClaim: 'A claim that holds a string or a list of strings, which become their groups.',
}

const ProviderRef = nodeOf<IdentityProvider>('IdentityProvider', 'identityProvider', readIdentityProviders, {
  description: "Your own sign-in, whose JWTs serve as end users' tokens. For admins.",
  fields: (t) => ({
    issuer: t.exposeString('issuer', { description: about.issuer }),
    audience: t.exposeString('audience', { description: about.audience }),
    jwksUrl: t.exposeString('jwksUrl', { description: about.jwksUrl }),
    keysError: t.exposeString('keysError', {
      description: 'Why the last try to read them failed, if it did.',
      nullable: true,
    }),
    agentIds: t.exposeIDList('agentIds', { description: about.agentIds }),
    canApprove: t.exposeBoolean('canApprove', { description: about.canApprove }),
    idClaim: t.exposeString('idClaim', { description: about.idClaim }),
    idPrefix: t.exposeString('idPrefix', { description: about.idPrefix }),
    nameClaim: t.exposeString('nameClaim', { description: about.nameClaim }),
    groupsClaim: t.exposeString('groupsClaim', { description: about.groupsClaim, nullable: true }),
    updatedAt: t.expose('updatedAt', time('When it was last changed.')),
  }),
})

builder.queryField('identityProviders', (t) =>
  t.field({
    description: 'For admins. Oldest first.',
    type: [ProviderRef],
    args: workspaceArg,
    resolve: (_root, { workspaceId }, { core, actor }) => listIdentityProviders(core.db, actor, workspaceId),
  }),
)

const discovered = `${about.jwksUrl} Null takes it from the issuer's OpenID configuration.`

const CreateInput = inputOf('CreateIdentityProviderInput', 'A new identity provider.', (t) => ({
  workspaceId: t.id({ description: workspaceIdDescription }),
  issuer: t.string({ description: about.issuer, required: true }),
  audience: t.string({ description: about.audience, required: true }),
  jwksUrl: t.string({ description: discovered }),
  agentIds: t.idList({ description: about.agentIds, required: true }),
  canApprove: t.boolean({ description: about.canApprove, defaultValue: providerDefaults.canApprove }),
  idClaim: t.string({ description: about.idClaim, defaultValue: providerDefaults.idClaim }),
  idPrefix: t.string({ description: about.idPrefix, defaultValue: providerDefaults.idPrefix }),
  nameClaim: t.string({ description: about.nameClaim, defaultValue: providerDefaults.nameClaim }),
  groupsClaim: t.string({ description: about.groupsClaim }),
}))

const UpdateInput = inputOf('UpdateIdentityProviderInput', 'Changes to an identity provider.', (t) => ({
  jwksUrl: t.string({ description: discovered }),
  agentIds: t.idList({ description: about.agentIds }),
  canApprove: t.boolean({ description: about.canApprove }),
  nameClaim: t.string({ description: about.nameClaim }),
  groupsClaim: t.string({ description: about.groupsClaim }),
  ifUpdatedAt: t.field({ description: "CONFLICT unless this is still the provider's `updatedAt`.", type: 'DateTime' }),
}))

const payload = payloadOf(ProviderRef, 'identityProvider')

inputField('createIdentityProvider', 'For admins.', { input: CreateInput, payload }, createIdentityProvider)
updateField(
  'updateIdentityProvider',
  'For admins. It holds at once, for open subscriptions too.',
  { input: UpdateInput, payload },
  updateIdentityProvider,
)
deleteField(
  'deleteIdentityProvider',
  'For admins. Revokes its JWTs. Its users and their sessions stay.',
  deleteIdentityProvider,
)
