import { builder, enumOf } from '../builder.js'
import { type WorkspaceEvent, WorkspaceFeed } from '../workspace-feed.js'
import { workspaceArg } from './connection.js'
import { time, userLink } from './fields.js'
import { findNode, NodeRef } from './node.js'
import { objectOf } from './types.js'

const EntityType = enumOf('EntityType', 'What a workspace event is about.', {
  AGENT: 'An agent, its status included.',
  SKILL: 'A skill.',
  SESSION: 'A session. When one is deleted, its ended tasks go with it and get no event of their own.',
  TASK: 'A task, when its status changes.',
  KNOWLEDGE_DOC: 'A document.',
  RUNTIME: 'A runtime.',
  MEMBER: 'A member.',
  TOKEN: "A member's token.",
  TRIGGER: 'A trigger, also when it fires.',
  WEBHOOK: 'A webhook, or any of its deliveries.',
  WORKSPACE: "The workspace's name or budget.",
  HTTP_TOOL: 'An HTTP tool.',
  IDENTITY_PROVIDER: 'An identity provider.',
  APPROVAL_REQUEST: 'A call that has begun or ceased to wait for approval. `nodeId` is its `toolUseId`.',
})

const ChangeAction = enumOf('ChangeAction', 'What happened, as the subscriber sees it.', {
  CREATED: 'It is new, or has become visible.',
  UPDATED: 'It changed.',
  DELETED: 'It is gone, or has become hidden.',
})

const WorkspaceEventRef = objectOf<WorkspaceEvent>('WorkspaceEvent', 'A change in a workspace.', (t) => ({
  type: t.expose('type', { description: 'What kind of thing changed.', type: EntityType }),
  action: t.expose('action', { description: 'How.', type: ChangeAction }),
  nodeId: t.exposeID('id', { description: 'Which one.' }),
  node: t.field({
    description: 'As it is now. Null once deleted.',
    type: NodeRef,
    nullable: true,
    resolve: ({ id, action }, _args, context) => (action === 'DELETED' ? null : findNode(context, id)),
  }),
  actor: t.field(userLink('actorId', 'Who made the change. Null if the server did.')),
  createdAt: t.expose('createdAt', time('When this node learned of it.')),
}))

builder.subscriptionField('workspaceEvents', (t) =>
  t.field({
    description:
      'Live changes to what the caller can see, for keeping lists fresh. Nothing is replayed: where it may have ' +
      'missed something, it ends with RESYNC_REQUIRED.',
    type: WorkspaceEventRef,
    args: {
      ...workspaceArg,
      types: t.arg({
        description: 'Default: AGENT, SKILL, SESSION, TASK, KNOWLEDGE_DOC, RUNTIME and MEMBER.',
        type: [EntityType],
      }),
    },
    async subscribe(_root, { workspaceId, types }, context): Promise<AsyncIterable<WorkspaceEvent>> {
      const standing = await context.actor.enter(context.core.db, workspaceId)
      context.scope = { workspaceId: standing.workspaceId }
      return WorkspaceFeed.open(context, standing, types)
    },
    resolve: (event) => event,
  }),
)
