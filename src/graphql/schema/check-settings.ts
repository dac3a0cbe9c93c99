import type { RefusedValue } from '../../admin/check-settings.js'
import { checkValues } from '../../admin/check-settings.js'
import { builder } from '../builder.js'
import { workspaceArg } from './connection.js'
import { objectOf } from './types.js'

const RefusedValueRef = objectOf<RefusedValue>('RefusedValue', 'A value that this server would refuse.', (t) => ({
  value: t.exposeString('value', { description: 'As it was given.' }),
  problem: t.exposeString('problem', { description: 'What is wrong with it.' }),
}))

builder.queryField('checkSettings', (t) =>
  t.field({
    description: 'For admins. Gives those of the values that this server would refuse, and changes nothing.',
    type: [RefusedValueRef],
    args: {
      ...workspaceArg,
      models: t.arg.stringList({ description: 'Models for agents.' }),
      toolUrls: t.arg.stringList({ description: 'URLs for HTTP tools.' }),
      toolNames: t.arg.stringList({ description: 'Names for new HTTP tools.' }),
    },
    resolve: (_root, args, { core, actor }) => checkValues(core, actor, args),
  }),
)
