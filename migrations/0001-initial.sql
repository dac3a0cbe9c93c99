-- Ids compare byte by byte. Times are whole milliseconds, as a cursor carries them.
-- What is replayed to a model is json, because jsonb would reorder its keys.

create table installation (
  only_row boolean primary key default true check (only_row),
  secret_fingerprint text not null,
  operator_token_id text collate "C" not null,
  first_workspace_id text collate "C" not null
);

-- Access

create table workspaces (
  id text collate "C" primary key,
  name text not null,
  monthly_budget_usd double precision,
  created_at timestamptz(3) not null default now(),
  deleted_at timestamptz(3)
);

create table users (
  id text collate "C" primary key,
  name text not null,
  email text,
  is_operator boolean not null default false,
  -- An end user belongs to one workspace, and is no member of it.
  workspace_id text collate "C" references workspaces,
  end_user_id text,
  check ((workspace_id is null) = (end_user_id is null))
);
create unique index users_by_email on users (lower(email));
create unique index users_by_end_user_id on users (workspace_id, end_user_id);

-- What one workspace calls a user. It outlives the membership, as the user's messages do.
create table profiles (
  workspace_id text collate "C" not null references workspaces,
  user_id text collate "C" not null references users,
  name text not null,
  primary key (user_id, workspace_id)
);
create index profiles_by_workspace on profiles (workspace_id);

create table members (
  id text collate "C" primary key,
  workspace_id text collate "C" not null references workspaces,
  user_id text collate "C" not null references users,
  role text not null check (role in ('OWNER', 'ADMIN', 'MEMBER')),
  created_at timestamptz(3) not null default now(),
  constraint members_once unique (user_id, workspace_id)
);
create index members_by_user on members (user_id, created_at, id);
create index members_by_workspace on members (workspace_id, created_at, id);

create table tokens (
  id text collate "C" primary key,
  hash text collate "C" not null unique,
  name text not null,
  user_id text collate "C" not null references users,
  -- Null: every workspace of its user.
  workspace_id text collate "C" references workspaces,
  -- The users who made it, other than its own. It acts with the lowest of all their roles.
  capped_by text[] not null default '{}',
  -- For an end user: the token that made it, the agents it may talk to, and whether it may approve.
  parent_id text collate "C" references tokens,
  agent_ids text[],
  can_approve boolean not null default false,
  read_only boolean not null default false,
  expires_at timestamptz(3),
  last_used_at timestamptz(3),
  revoked_at timestamptz(3),
  created_at timestamptz(3) not null default now()
);
create index tokens_by_user on tokens (user_id) where revoked_at is null;
create index tokens_by_workspace on tokens (workspace_id) where revoked_at is null;
create index tokens_by_parent on tokens (parent_id) where parent_id is not null;
create index tokens_of_end_users on tokens (expires_at) where agent_ids is not null;

-- How many operations nodes have claimed for a token in its current minute. A crash may forget it.
create unlogged table rate_windows (
  token_id text collate "C" primary key,
  ends_at timestamptz not null,
  claimed bigint not null
);

create table audit_entries (
  id text collate "C" primary key,
  workspace_id text collate "C" not null,
  actor_id text collate "C" not null,
  action text not null,
  target_id text collate "C",
  details json not null,
  created_at timestamptz(3) not null default now()
);
create index audit_entries_by_age on audit_entries (workspace_id, created_at, id);

-- Agents and skills

create table agents (
  id text collate "C" primary key,
  workspace_id text collate "C" not null references workspaces,
  owner_id text collate "C" not null references users,
  name text not null,
  description text not null,
  instructions text not null,
  avatar_url text,
  model text,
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

create table skills (
  id text collate "C" primary key,
  workspace_id text collate "C" not null references workspaces,
  name text collate "C" not null,
  description text not null,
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

-- Sessions. Everything below a session is written under the lock on its row, which is what keeps those tables
-- consistent. They have no foreign keys to the rows that all sessions share, which every insert would have to lock.

create table sessions (
  id text collate "C" primary key,
  workspace_id text collate "C" not null,
  agent_id text collate "C" not null,
  owner_id text collate "C",
  issue_key text,
  title text,
  default_title text,
  visibility text not null check (visibility in ('WORKSPACE', 'PRIVATE')),
  model text,
  -- An admin chose the model, so a cap on cost lets it run even if it has no known price.
  model_by_admin boolean not null,
  project_profile json,
  immutable_rules text[] not null,
  metadata jsonb,
  client_tools json,
  mcp_env_names text[] not null,
  -- Their values, encrypted with RUNWIRE_SECRET.
  sealed_mcp_env text,
  turn_count integer not null,
  last_task_failed boolean not null,
  -- The head of the event log, and the one run that may append to it.
  last_sequence integer not null,
  current_run_id text collate "C",
  -- How many writes that run has made: a write that is sent twice is applied once.
  run_writes integer not null,
  -- The sequence of the open draft's first delta.
  draft_from integer,
  created_at timestamptz(3) not null,
  updated_at timestamptz(3) not null
) with (fillfactor = 70);
create index sessions_by_activity on sessions (workspace_id, updated_at, id);
create index sessions_by_agent on sessions (agent_id, updated_at, id);
create index sessions_by_owner on sessions (owner_id, updated_at, id);
create index sessions_by_metadata on sessions using gin (metadata jsonb_path_ops) where metadata is not null;
create unique index sessions_by_issue_key on sessions (agent_id, issue_key) where issue_key is not null;

create table tasks (
  id text collate "C" primary key,
  workspace_id text collate "C" not null,
  agent_id text collate "C" not null,
  session_id text collate "C" not null,
  source text not null,
  requester_id text collate "C" not null,
  -- Its tools act with the current rights of this token.
  token_id text collate "C" not null,
  prompt text not null,
  page_context text,
  output_schema json,
  retry_of_id text collate "C",
  -- For a delegated task: the call that it answers, and the tasks above it, its parent last.
  parent_call_id text collate "C",
  ancestor_ids text[] collate "C" not null,
  user_message_id text collate "C" not null,
  issue_key text,
  idempotency_key text,
  input_hash text,
  metadata jsonb,
  priority integer not null,
  status text not null
    check (status in ('QUEUED', 'DISPATCHED', 'RUNNING', 'WAITING', 'COMPLETED', 'FAILED', 'CANCELLED')),
  -- It is WAITING for a person or a client, and not only for delegated tasks.
  awaits_input boolean not null,
  -- It counts against its agent's max_concurrent_tasks.
  takes_slot boolean not null,
  -- It is first in its session, and only its agent holds it back.
  ready boolean not null,
  -- The job that carries it, and the last attempt of that job to open a run.
  job_id uuid,
  job_attempt integer,
  model text,
  iterations integer not null,
  run_count integer not null,
  lost_runs integer not null,
  result text,
  output_json text,
  stop_reason text,
  error_code text,
  error_message text,
  -- Its events lie between these two.
  queued_sequence integer not null,
  finished_sequence integer,
  deltas_pruned boolean not null,
  created_at timestamptz(3) not null,
  updated_at timestamptz(3) not null,
  dispatched_at timestamptz(3),
  started_at timestamptz(3),
  completed_at timestamptz(3)
);
create index tasks_by_session on tasks (session_id, queued_sequence);
create index tasks_by_age on tasks (workspace_id, created_at, id);
create index tasks_by_change on tasks (workspace_id, updated_at, id);
create index tasks_by_agent on tasks (agent_id, created_at, id);
create index tasks_unfinished_by_session on tasks (session_id, queued_sequence) where completed_at is null;
create index tasks_unfinished_by_agent on tasks (agent_id, status, takes_slot) where completed_at is null;
create index tasks_ready on tasks (agent_id, takes_slot, priority desc, created_at, id) where ready;
create index tasks_by_issue_key on tasks (workspace_id, issue_key, created_at, id) where issue_key is not null;
create index tasks_by_metadata on tasks using gin (metadata jsonb_path_ops) where metadata is not null;
create unique index tasks_by_parent_call on tasks (parent_call_id) where parent_call_id is not null;
create index tasks_to_prune on tasks (completed_at) where completed_at is not null and not deltas_pruned;
create unique index tasks_by_idempotency_key on tasks (workspace_id, requester_id, idempotency_key)
  where idempotency_key is not null;

create table runs (
  id text collate "C" primary key,
  session_id text collate "C" not null,
  task_id text collate "C" not null,
  number integer not null,
  started_at timestamptz(3) not null,
  ended_at timestamptz(3),
  lost boolean not null
);
create index runs_by_task on runs (task_id, number);

create table messages (
  id text collate "C" primary key,
  session_id text collate "C" not null,
  task_id text collate "C",
  sequence integer not null,
  kind text not null check (kind in ('USER', 'ASSISTANT', 'TOOL_USE', 'TOOL_RESULT')),
  -- What clients see of it never changes. Its shape follows from the kind.
  body json not null,
  -- An edit or a retry took it out of the conversation. Its event still points to it.
  removed boolean not null,
  -- The state of a tool call.
  status text,
  awaiting text,
  approved boolean,
  -- It was read-only when it started, so it may start again.
  repeatable boolean,
  result_id text collate "C",
  created_at timestamptz(3) not null
);
create unique index messages_by_session on messages (session_id, sequence);
create index messages_open_calls on messages (task_id, sequence) where kind = 'TOOL_USE' and result_id is null;

create table events (
  session_id text collate "C" not null,
  sequence integer not null,
  created_at timestamptz(3) not null,
  task_id text collate "C",
  type text not null,
  data json not null,
  primary key (session_id, sequence)
);

-- How a session's history is given to the model. The newest row holds.
create table compactions (
  session_id text collate "C" not null,
  -- That of its ContextCompacted event.
  sequence integer not null,
  -- It stands for the messages up to covers_through, of which the pinned one is given all the same.
  summary text not null,
  covers_through integer not null,
  pinned_message_id text collate "C",
  -- Tool results up to this sequence are shortened.
  shortened_through integer not null,
  -- The budget that refusals have shown to be needed, and the model and settings that it holds for.
  basis text not null,
  learned_budget integer,
  primary key (session_id, sequence)
);

create table context_builds (
  id text collate "C" primary key,
  session_id text collate "C" not null,
  task_id text collate "C" not null,
  iteration integer not null,
  model text not null,
  budget_tokens integer not null,
  estimated_tokens integer not null,
  actual_tokens integer,
  compacted boolean not null,
  layout json not null,
  created_at timestamptz(3) not null default clock_timestamp()
);
create index context_builds_by_session on context_builds (session_id, created_at, id);

-- One row for each model call, finished or not. It outlives its session.
create table usage_records (
  -- The id of the message that the call gave, or would have given.
  id text collate "C" primary key,
  workspace_id text collate "C" not null,
  agent_id text collate "C" not null,
  user_id text collate "C" not null,
  session_id text collate "C" not null,
  task_id text collate "C" not null,
  -- For a delegated task: the tasks above it and their sessions, which the call counts against as well.
  charged_above text[] collate "C",
  model text not null,
  input_tokens double precision not null,
  output_tokens double precision not null,
  cache_read_tokens double precision not null,
  cache_write_tokens double precision not null,
  cost_usd double precision,
  created_at timestamptz(3) not null default now()
);
create index usage_by_session on usage_records (session_id);
create index usage_by_task on usage_records (task_id);
create index usage_by_delegator on usage_records using gin (charged_above) where charged_above is not null;
create index usage_by_time on usage_records (workspace_id, created_at);

-- The known costs in usage_records, by calendar month (UTC). A month is spread over several rows, so that the
-- commits of one workspace do not queue for one.
create table monthly_spend (
  workspace_id text collate "C" not null,
  month date not null,
  part smallint not null,
  cost_usd double precision not null,
  primary key (workspace_id, month, part)
);
