-- Every `sealed` column is encrypted with RUNWIRE_SECRET. `address` is a hash of the server's URL, so that nothing that
-- was issued for one address is sent to another that later takes its name.

-- What an authorization server issued when Runwire registered with it.
create table mcp_clients (
  -- A hash of the server's address, the issuer, the scope and the redirect URI.
  key text collate "C" primary key,
  sealed text not null,
  created_at timestamptz not null default now()
);

-- Consent that has been asked for, and not yet redeemed.
create table mcp_flows (
  state_hash text collate "C" primary key,
  workspace_id text collate "C" not null references workspaces on delete cascade,
  user_id text collate "C" not null references users on delete cascade,
  server text collate "C" not null,
  address text not null,
  sealed text not null,
  -- Of the one-time code, once the browser has come back.
  code_hash text collate "C" unique,
  expires_at timestamptz not null
);
create index mcp_flows_by_user on mcp_flows (user_id);

create table mcp_grants (
  id text collate "C" primary key,
  workspace_id text collate "C" not null references workspaces on delete cascade,
  -- Null: the workspace's.
  user_id text collate "C" references users on delete cascade,
  server text collate "C" not null,
  address text not null,
  sealed text not null,
  -- Rises with each refresh. One node at a time may make one, until `refreshing_until`.
  version integer not null default 1,
  refreshing_until timestamptz,
  -- What the server has asked for beyond the grant.
  wanted_scope text,
  constraint mcp_grants_once unique nulls not distinct (workspace_id, server, user_id)
);
create index mcp_grants_by_user on mcp_grants (user_id);

alter table tasks add column missing_servers json;
