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

create table agents (
  id text collate "C" primary key,
  workspace_id text collate "C" not null references workspaces,
  owner_id text collate "C" not null references users,
  name text not null,
  description text not null,
  instructions text not null,
  avatar_url text,
  model text,
  runtime_id text collate "C" references runtimes on delete set null,
  runtime_config json not null,
  visibility text not null check (visibility in ('WORKSPACE', 'PRIVATE')),
  paused boolean not null default false,
  max_concurrent_tasks integer not null,
  max_iterations integer not null,
  max_cost_usd double precision,
  timeout_seconds integer not null,
  input_timeout_seconds integer not null,
  tools text[] not null,
  write_policy text not null check (write_policy in ('DENY', 'ASK', 'ALLOW')),
  created_at timestamptz(3) not null default now(),
  updated_at timestamptz(3) not null default now(),
  deleted_at timestamptz(3)
);
create unique index agents_by_name on agents (workspace_id, lower(name)) where deleted_at is null;
create index agents_by_age on agents (workspace_id, created_at, id) where deleted_at is null;
create index agents_by_runtime on agents (runtime_id) where runtime_id is not null;

create table skills (
  id text collate "C" primary key,
  workspace_id text collate "C" not null references workspaces,
  name text collate "C" not null,
  description text not null,
  -- Not jsonb, which would reorder the keys.
  front_matter json not null default '{}',
  content text not null,
  created_at timestamptz(3) not null default now(),
  updated_at timestamptz(3) not null default now(),
  constraint skills_by_name unique (workspace_id, name)
);

create table skill_files (
  skill_id text collate "C" not null references skills on delete cascade,
  path text collate "C" not null,
  content text not null,
  primary key (skill_id, path)
);

create table agent_skills (
  agent_id text collate "C" not null references agents on delete cascade,
  skill_id text collate "C" not null references skills on delete cascade,
  primary key (agent_id, skill_id)
);
create index agent_skills_by_skill on agent_skills (skill_id);
