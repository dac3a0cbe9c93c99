-- Outgoing webhooks and their deliveries.

create table webhooks (
  id text collate "C" primary key,
  workspace_id text collate "C" not null references workspaces on delete cascade,
  url text not null,
  topics text[] not null,
  agent_ids text[],
  sealed_secret text not null,
  -- The one job that may send its deliveries, and whether that job is due or at work, rather than set for later.
  job_id uuid,
  sending boolean not null default false,
  created_at timestamptz(3) not null
);
create index webhooks_by_workspace on webhooks (workspace_id, created_at);

create table webhook_deliveries (
  id text collate "C" primary key,
  webhook_id text collate "C" not null references webhooks on delete cascade,
  workspace_id text collate "C" not null,
  notice_id uuid not null,
  task_id text collate "C" not null,
  topic text not null,
  -- Both are null once it is delivered or given up.
  body text,
  next_attempt_at timestamptz,
  attempts int not null default 0,
  last_status_code int,
  last_error text,
  delivered_at timestamptz(3),
  created_at timestamptz(3) not null default now(),
  unique (webhook_id, notice_id)
);
create index webhook_deliveries_by_webhook on webhook_deliveries (webhook_id, created_at, id);
create index webhook_deliveries_pending on webhook_deliveries (webhook_id, next_attempt_at)
  where next_attempt_at is not null;
create index webhook_deliveries_settled on webhook_deliveries (created_at) where next_attempt_at is null;
