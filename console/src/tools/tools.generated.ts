/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
import type { TypedDocumentNode as DocumentNode } from '@graphql-typed-document-node/core';
/** A new HTTP tool. */
export type CreateHttpToolInput = {
  /** What the model is told of it. */
  description: string;
  /** The endpoint acts once for each Idempotency-Key, so a call that fails or is cut off is sent again. */
  idempotent?: boolean | null | undefined;
  /** A JSON Schema of type object. Arguments are checked against it before the call. */
  inputSchema: unknown;
  /** As the model calls it, and as an agent's `tools` names it: 1 to 64 letters, digits, _ or -. */
  name: string;
  /** It changes nothing, so it needs no approval, and a call that fails is sent again. */
  readOnly?: boolean | null | undefined;
  /** For each try, 600 at most. Longer work answers 202, and calls back. */
  timeoutSeconds?: number | null | undefined;
  /** Where a call is posted. A private address must be in RUNWIRE_ALLOWED_HOSTS. */
  url: string;
  /** Default: the token's workspace, else the one that the caller joined first. */
  workspaceId?: string | null | undefined;
};

/** Changes to an HTTP tool. */
export type UpdateHttpToolInput = {
  /** What the model is told of it. */
  description?: string | null | undefined;
  /** The endpoint acts once for each Idempotency-Key, so a call that fails or is cut off is sent again. */
  idempotent?: boolean | null | undefined;
  /** CONFLICT unless this is still the tool's `updatedAt`. */
  ifUpdatedAt?: string | null | undefined;
  /** A JSON Schema of type object. Arguments are checked against it before the call. */
  inputSchema?: unknown;
  /** It changes nothing, so it needs no approval, and a call that fails is sent again. */
  readOnly?: boolean | null | undefined;
  /** For each try, 600 at most. Longer work answers 202, and calls back. */
  timeoutSeconds?: number | null | undefined;
  /** Where a call is posted. A private address must be in RUNWIRE_ALLOWED_HOSTS. */
  url?: string | null | undefined;
};

export type HttpToolsQueryVariables = Exact<{
  workspaceId: string;
}>;


export type HttpToolsQuery = { httpTools: Array<{ id: string, name: string, description: string, inputSchema: unknown, url: string, readOnly: boolean, idempotent: boolean, timeoutSeconds: number, updatedAt: string }> };

export type HttpToolRowFragment = { id: string, name: string, description: string, inputSchema: unknown, url: string, readOnly: boolean, idempotent: boolean, timeoutSeconds: number, updatedAt: string };

export type CreateHttpToolMutationVariables = Exact<{
  input: CreateHttpToolInput;
}>;


export type CreateHttpToolMutation = { createHttpTool: { secret: string } };

export type UpdateHttpToolMutationVariables = Exact<{
  id: string;
  input: UpdateHttpToolInput;
}>;


export type UpdateHttpToolMutation = { updateHttpTool: { httpTool: { id: string } } };

export type DeleteHttpToolMutationVariables = Exact<{
  id: string;
}>;


export type DeleteHttpToolMutation = { deleteHttpTool: { deletedId: string } };

export type McpAuthorizationsQueryVariables = Exact<{
  workspaceId: string;
}>;


export type McpAuthorizationsQuery = { mcpAuthorizations: Array<{ authorized: boolean, forWorkspace: boolean, id: string }> };

export type AuthorizeMcpServerMutationVariables = Exact<{
  server: string;
  returnUrl: string;
  workspaceId: string;
}>;


export type AuthorizeMcpServerMutation = { authorizeMcpServer: { url: string } };

export type CompleteMcpAuthorizationMutationVariables = Exact<{
  code: string;
}>;


export type CompleteMcpAuthorizationMutation = { completeMcpAuthorization: { server: string } };

export type DisconnectMcpServerMutationVariables = Exact<{
  server: string;
  workspaceId: string;
}>;


export type DisconnectMcpServerMutation = { disconnectMcpServer: { server: string } };

export const HttpToolRowFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"HttpToolRow"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"HttpTool"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"inputSchema"}},{"kind":"Field","name":{"kind":"Name","value":"url"}},{"kind":"Field","name":{"kind":"Name","value":"readOnly"}},{"kind":"Field","name":{"kind":"Name","value":"idempotent"}},{"kind":"Field","name":{"kind":"Name","value":"timeoutSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"updatedAt"}}]}}]} as unknown as DocumentNode<HttpToolRowFragment, unknown>;
export const HttpToolsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"HttpTools"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"httpTools"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"HttpToolRow"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"HttpToolRow"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"HttpTool"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"inputSchema"}},{"kind":"Field","name":{"kind":"Name","value":"url"}},{"kind":"Field","name":{"kind":"Name","value":"readOnly"}},{"kind":"Field","name":{"kind":"Name","value":"idempotent"}},{"kind":"Field","name":{"kind":"Name","value":"timeoutSeconds"}},{"kind":"Field","name":{"kind":"Name","value":"updatedAt"}}]}}]} as unknown as DocumentNode<HttpToolsQuery, HttpToolsQueryVariables>;
export const CreateHttpToolDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"CreateHttpTool"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"CreateHttpToolInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"createHttpTool"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"secret"}}]}}]}}]} as unknown as DocumentNode<CreateHttpToolMutation, CreateHttpToolMutationVariables>;
export const UpdateHttpToolDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"UpdateHttpTool"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"UpdateHttpToolInput"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"updateHttpTool"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}},{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"httpTool"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]} as unknown as DocumentNode<UpdateHttpToolMutation, UpdateHttpToolMutationVariables>;
export const DeleteHttpToolDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"DeleteHttpTool"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deleteHttpTool"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"deletedId"}}]}}]}}]} as unknown as DocumentNode<DeleteHttpToolMutation, DeleteHttpToolMutationVariables>;
export const McpAuthorizationsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"McpAuthorizations"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"mcpAuthorizations"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","alias":{"kind":"Name","value":"id"},"name":{"kind":"Name","value":"server"}},{"kind":"Field","name":{"kind":"Name","value":"authorized"}},{"kind":"Field","name":{"kind":"Name","value":"forWorkspace"}}]}}]}}]} as unknown as DocumentNode<McpAuthorizationsQuery, McpAuthorizationsQueryVariables>;
export const AuthorizeMcpServerDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"AuthorizeMcpServer"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"server"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"returnUrl"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"authorizeMcpServer"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"server"},"value":{"kind":"Variable","name":{"kind":"Name","value":"server"}}},{"kind":"Argument","name":{"kind":"Name","value":"returnUrl"},"value":{"kind":"Variable","name":{"kind":"Name","value":"returnUrl"}}},{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"url"}}]}}]}}]} as unknown as DocumentNode<AuthorizeMcpServerMutation, AuthorizeMcpServerMutationVariables>;
export const CompleteMcpAuthorizationDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"CompleteMcpAuthorization"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"code"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"completeMcpAuthorization"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"code"},"value":{"kind":"Variable","name":{"kind":"Name","value":"code"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"server"}}]}}]}}]} as unknown as DocumentNode<CompleteMcpAuthorizationMutation, CompleteMcpAuthorizationMutationVariables>;
export const DisconnectMcpServerDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"DisconnectMcpServer"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"server"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"disconnectMcpServer"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"server"},"value":{"kind":"Variable","name":{"kind":"Name","value":"server"}}},{"kind":"Argument","name":{"kind":"Name","value":"workspaceId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"workspaceId"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"server"}}]}}]}}]} as unknown as DocumentNode<DisconnectMcpServerMutation, DisconnectMcpServerMutationVariables>;