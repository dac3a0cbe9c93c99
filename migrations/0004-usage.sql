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
