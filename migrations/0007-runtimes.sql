-- LOCAL runtimes. A workspace's CLOUD runtime has no row: it is what a null runtime_id means.

create table runtimes (
  id text collate "C" primary key,
  workspace_id text collate "C" not null references workspaces on delete cascade,
  name text not null,
  token_hash text collate "C" not null unique,
  -- Set by its daemon's calls, and cleared by a job once they have stopped.
  online boolean not null default false,
  last_seen_at timestamptz(3),
  created_at timestamptz(3) not null default now()
);
create index runtimes_by_workspace on runtimes (workspace_id, created_at);

alter table agents add runtime_id text collate "C" references runtimes on delete set null;
create index agents_by_runtime on agents (runtime_id) where runtime_id is not null;

-- The runtime whose daemon claimed it.
alter table tasks add runtime_id text collate "C";
alter table runs add runtime_id text collate "C", add lease_until timestamptz(3);

-- What a daemon needs to carry a session on.
create table daemon_sessions (
  session_id text collate "C" not null,
  runtime_id text collate "C" not null,
  agent_session_id text,
  work_dir text,
  primary key (session_id, runtime_id)
);
