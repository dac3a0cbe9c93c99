create table triggers (
  id text collate "C" primary key,
  workspace_id text collate "C" not null,
  agent_id text collate "C" not null references agents on delete cascade,
  name text not null,
  kind text not null check (kind in ('CRON', 'WEBHOOK')),
  prompt text not null,
  cron text,
  timezone text,
  -- The slot that its one valid job is for.
  next_run_at timestamptz(3),
  secret_hash text collate "C" unique,
  enabled boolean not null,
  -- The token that last changed it. The admin token keeps its id when it is replaced, so the hash is kept too.
  token_id text collate "C" not null,
  token_hash text collate "C" not null,
  created_at timestamptz(3) not null default now()
);
create unique index triggers_by_name on triggers (agent_id, lower(name));
create index triggers_by_workspace on triggers (workspace_id);

-- The tasks that triggers have created.
create table firings (
  task_id text collate "C" primary key references tasks on delete cascade,
  trigger_id text collate "C" not null references triggers on delete cascade,
  -- Of the key by which a webhook's sender marks repeats.
  key_hash text collate "C",
  created_at timestamptz(3) not null
);
create index firings_by_age on firings (trigger_id, created_at);
create unique index firings_by_key on firings (trigger_id, key_hash) where key_hash is not null;
