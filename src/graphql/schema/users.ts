import { readTokensOfUsers } from '../../access/tokens.js'
import { readUsers, type User } from '../../access/users.js'
import { builder } from '../builder.js'
import type { Context } from '../context.js'
import { nodeOf } from './node.js'
import { TokenRef, UserRef } from './refs.js'

/** Of other users, an end user sees only the id and the name. */
const revealed = (user: User, { actor }: Context) => !actor.isEndUser || user.id === actor.userId

nodeOf(UserRef, 'user', readUsers, {
  description: 'A person or a program that holds tokens. Of other users, an end user sees only the id and the name.',
  fields: (t) => ({
    name: t.exposeString('name', { description: 'What this workspace calls them. Another may call them otherwise.' }),
    email: t.string({
      description: 'In lower case. Null for the operator and for end users.',
      nullable: true,
      resolve: (user, _args, context) => (revealed(user, context) ? user.email : null),
    }),
    endUserId: t.string({
      description: "Set for an end user: the id that the partner's own system knows them by.",
      nullable: true,
      resolve: (user, _args, context) => (revealed(user, context) ? user.endUserId : null),
    }),
    groups: t.stringList({
      description: "An end user's groups, as last given.",
      resolve: (user, _args, context) => (revealed(user, context) ? user.groups : []),
    }),
    isOperator: t.boolean({
      description: 'Runs this installation: the user of the admin token.',
      resolve: (user, _args, context) => revealed(user, context) && user.isOperator,
    }),
    tokens: t.field({
      description:
        'Only for the user themself, and not for an end user. A confined token lists those of its workspace.',
      type: [TokenRef],
      nullable: true,
      resolve: ({ id }, _args, context) =>
        id === context.actor.userId ? context.forMembers(() => context.many(readTokensOfUsers, 'userId', id)) : null,
    }),
  }),
})

builder.queryField('viewer', (t) =>
  t.field({
    description: 'The user whom the token acts as.',
    type: UserRef,
    resolve: (_root, _args, context) => context.get(readUsers, context.actor.userId),
  }),
)
