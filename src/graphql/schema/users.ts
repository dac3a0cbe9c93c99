import { readNamedUsers, readUsers } from '../../access/users.js'
import { builder } from '../builder.js'
import { fetchable, NodeRef } from './node.js'
import { UserRef } from './refs.js'

fetchable('user', readUsers, 'User')

UserRef.implement({
  description: 'A person or a program that holds tokens.',
  interfaces: [NodeRef],
  fields: (t) => ({
    name: t.exposeString('name', { description: 'For display.' }),
    isOperator: t.boolean({
      description: 'Runs this installation: the user of the admin token.',
      resolve: (user, _args, { actor }) => user.isOperator && !actor.isEndUser,
    }),
  }),
})

builder.queryField('viewer', (t) =>
  t.field({
    description: 'The user whom the token acts as.',
    type: UserRef,
    resolve: (_root, _args, context) => context.get(readNamedUsers, context.actor.userId),
  }),
)
