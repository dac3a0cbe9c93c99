import { rotateSecret } from '../../admin/rotate-secret.js'
import { builder } from '../builder.js'
import { objectOf } from './types.js'

export const aboutSecretKey =
  'For a day, a repeat by the same user makes nothing, and is a CONFLICT that names the first.'

const RotateSecretPayload = objectOf<string>('RotateSecretPayload', 'A new secret.', (t) => ({
  secret: t.string({ description: "Shown once. A trigger's is its URL.", resolve: (secret) => secret }),
}))

builder.mutationField('rotateSecret', (t) =>
  t.field({
    description:
      "For admins. Replaces a secret. A runtime's old token and a trigger's old URL end at once. " +
      "A webhook's deliveries and an HTTP tool's calls are signed with the old secret too, for a day.",
    type: RotateSecretPayload,
    args: {
      id: t.arg.id({ description: 'A webhook, an HTTP tool, a LOCAL runtime or a WEBHOOK trigger.', required: true }),
    },
    resolve: (_root, { id }, { core, actor }) => rotateSecret(core, actor, id),
  }),
)
