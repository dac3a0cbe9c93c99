import { workspaceEndUsers } from '../../access/end-users.js'
import { eraseEndUser } from '../../admin/erase-end-user.js'
import { exportEndUser } from '../../admin/export-end-user.js'
import { builder } from '../builder.js'
import { workspaceArg, workspaceListField } from './connection.js'
import { UserRef } from './refs.js'
import { objectOf } from './types.js'

workspaceListField('endUsers', 'For admins. By `endUserId`.', UserRef, workspaceEndUsers, (arg) => ({
  search: arg.string({ description: 'Only those whose id or name holds this, in any case.' }),
}))

const ExportPayload = objectOf<string>('ExportPayload', 'Where an export can be downloaded.', (t) => ({
  url: t.string({ description: 'Needs no token, and is good for an hour.', resolve: (url) => url }),
}))

const EraseEndUserPayload = objectOf<number>('EraseEndUserPayload', 'The result of an erasure.', (t) => ({
  sessions: t.int({ description: 'How many sessions were deleted.', resolve: (count) => count }),
}))

const args = builder.args((arg) => ({
  endUserId: arg.string({ description: 'Your own id for them, with any `idPrefix`.', required: true }),
  ...workspaceArg,
}))

builder.mutationFields((t) => ({
  exportEndUser: t.field({
    description: "For admins. An end user's own data as JSON: all that they said, and all that they could read.",
    type: ExportPayload,
    args,
    resolve: (_root, input, { core, actor }) => exportEndUser(core, actor, input),
  }),
  eraseEndUser: t.field({
    description:
      "For admins. Ends an end user's tokens and tasks, and deletes their sessions, files, memories, ratings, eval cases, grants, name and id. " +
      'Usage and the audit log keep anonymous rows. A JWT that was issued before is refused.',
    type: EraseEndUserPayload,
    args,
    resolve: (_root, input, { core, actor }) => eraseEndUser(core, actor, input),
  }),
}))
