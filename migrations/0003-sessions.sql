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
  -- The frames and segments of its message.
  attached json,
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
  -- The runtime whose daemon claimed it.
  runtime_id text collate "C",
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
  -- For a daemon's run.
  runtime_id text collate "C",
  lease_until timestamptz(3),
  started_at timestamptz(3) not null,
  ended_at timestamptz(3),
  lost boolean not null
);
create index runs_by_task on runs (task_id, number);

-- What a daemon needs to carry a session on.
create table daemon_sessions (
  session_id text collate "C" not null,
  runtime_id text collate "C" not null,
  agent_session_id text,
  work_dir text,
  primary key (session_id, runtime_id)
);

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
