-- The operator's file with its places unfilled, encrypted with RUNWIRE_SECRET. Every node uses this copy.
create table mcp_config (
  only_row boolean primary key default true check (only_row),
  version integer not null,
  sealed_servers text not null
);

-- What a server last offered. A list that may depend on a session's values stays within that session's workspace.
create table mcp_tool_lists (
  server text collate "C" not null,
  workspace_id text collate "C" references workspaces on delete cascade,
  -- Tells which definition of the server gave the list.
  stamp text not null,
  list json not null,
  constraint mcp_tool_lists_once unique nulls not distinct (server, workspace_id)
);

create table mcp_connections (
  session_id text collate "C" not null references sessions on delete cascade,
  server text collate "C" not null,
  node_id text collate "C" not null,
  -- Its node moves this on for as long as the connection is open.
  open_until timestamptz(3),
  tool_count integer not null,
  error text,
  recorded_at timestamptz(3) not null,
  primary key (session_id, server, node_id)
);
