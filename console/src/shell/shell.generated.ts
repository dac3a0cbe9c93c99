/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
import type { TypedDocumentNode as DocumentNode } from '@graphql-typed-document-node/core';
/** What happened, as the subscriber sees it. */
export type ChangeAction =
  /** It is new, or has become visible. */
  | 'CREATED'
  /** It is gone, or has become hidden. */
  | 'DELETED'
  /** It changed. */
  | 'UPDATED';

/** What a workspace event is about. */
export type EntityType =
  /** An agent, its status included. */
  | 'AGENT'
  /** A call that has begun or ceased to wait for approval. `nodeId` is its `toolUseId`. */
  | 'APPROVAL_REQUEST'
  /** An HTTP tool. */
  | 'HTTP_TOOL'
  /** An identity provider. */
  | 'IDENTITY_PROVIDER'
  /** A document. */
  | 'KNOWLEDGE_DOC'
  /** A member. */
  | 'MEMBER'
  /** A runtime. */
  | 'RUNTIME'
  /** A session. When one is deleted, its ended tasks go with it and get no event of their own. */
  | 'SESSION'
  /** A skill. */
  | 'SKILL'
  /** A task, when its status changes. */
  | 'TASK'
  /** A member's token. */
  | 'TOKEN'
  /** A trigger, also when it fires. */
  | 'TRIGGER'
  /** A webhook, or any of its deliveries. */
  | 'WEBHOOK'
  /** The workspace's name or budget. */
  | 'WORKSPACE';

/** What a member may do in a workspace. */
export type Role =
  /** Sees everything, and changes agents, skills and members. */
  | 'ADMIN'
  /** Talks to agents, and sees their own sessions and shared ones. */
  | 'MEMBER'
  /** An admin who also manages owners and the budget, and may delete the workspace. */
  | 'OWNER';

export type ViewerQueryVariables = Exact<{ [key: string]: never; }>;


export type ViewerQuery = { viewer: { id: string, name: string }, viewerToken: { readOnly: boolean } | null, workspaces: Array<{ id: string, name: string, viewerRole: Role }> };

export type ChangesSubscriptionVariables = Exact<{
  workspaceId: string;
}>;


export type ChangesSubscription = { workspaceEvents: { type: EntityType, action: ChangeAction, nodeId: string } };


export const ViewerDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"Viewer"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"viewer"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"viewerToken"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"readOnly"}}]}},{"kind":"Field","name":{"kind":"Name","value":"workspaces"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"viewerRole"}}]}}]}}]} as unknown as DocumentNode<ViewerQuery, ViewerQueryVariables>;
export const ChangesDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"subscription","name":{"kind":"Name","value":"Changes"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"workspaceEvents"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}},{"kind":"Argument","name":{"kind":"Name","value":"types"},"value":{"kind":"ListValue","values":[{"kind":"EnumValue","value":"AGENT"},{"kind":"EnumValue","value":"SKILL"},{"kind":"EnumValue","value":"SESSION"},{"kind":"EnumValue","value":"TASK"},{"kind":"EnumValue","value":"KNOWLEDGE_DOC"},{"kind":"EnumValue","value":"RUNTIME"},{"kind":"EnumValue","value":"MEMBER"},{"kind":"EnumValue","value":"TOKEN"},{"kind":"EnumValue","value":"TRIGGER"},{"kind":"EnumValue","value":"WEBHOOK"},{"kind":"EnumValue","value":"WORKSPACE"},{"kind":"EnumValue","value":"HTTP_TOOL"},{"kind":"EnumValue","value":"IDENTITY_PROVIDER"},{"kind":"EnumValue","value":"APPROVAL_REQUEST"}]}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"type"}},{"kind":"Field","name":{"kind":"Name","value":"action"}},{"kind":"Field","name":{"kind":"Name","value":"nodeId"}}]}}]}}]} as unknown as DocumentNode<ChangesSubscription, ChangesSubscriptionVariables>;